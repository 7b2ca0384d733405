# Small portable helpers that the kernels of both puzzles inline.

from libc.stdint cimport uint32_t, uint64_t

cdef extern from *:
    """
    #include <stdint.h>
    #if defined(__GNUC__) || defined(__clang__)
    #define pt_popcount(x) __builtin_popcountll(x)
    #define pt_lowest_bit(x) __builtin_ctzll(x)
    #define pt_highest_bit(x) (63 - __builtin_clzll(x))
    #define pt_prefetch(p) __builtin_prefetch(p)
    #else
    static inline int pt_popcount(uint64_t x) {
        x -= (x >> 1) & 0x5555555555555555ULL;
        x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
        return (int)((((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
    }
    static inline int pt_lowest_bit(uint64_t x) { return pt_popcount(~x & (x - 1)); }
    static inline int pt_highest_bit(uint64_t x) { int at = 0; while (x >>= 1) at++; return at; }
    #define pt_prefetch(p) ((void)(p))
    #endif
    """
    int popcount "pt_popcount"(uint64_t bits) noexcept nogil
    # Index of the lowest or highest set bit; `bits` must not be zero.
    int lowest_bit "pt_lowest_bit"(uint64_t bits) noexcept nogil
    int highest_bit "pt_highest_bit"(uint64_t bits) noexcept nogil
    void prefetch "pt_prefetch"(const void* address) noexcept nogil


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline uint64_t scramble(uint64_t value) noexcept nogil:
    # The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    return scramble(state[0])


cdef inline uint32_t random_below(uint64_t* state, uint32_t bound) noexcept nogil:
    return <uint32_t>(((next_random(state) >> 32) * bound) >> 32)
