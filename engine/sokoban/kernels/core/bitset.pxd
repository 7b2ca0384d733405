# Sets of small numbers as arrays of 64-bit words.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from engine.native cimport bit, lowest_bit, popcount


cdef inline bint has(const uint64_t* bits, int member) noexcept nogil:
    return bits[member >> 6] >> (member & 63) & 1


cdef inline void put(uint64_t* bits, int member) noexcept nogil:
    bits[member >> 6] |= bit(member & 63)


cdef inline void flip(uint64_t* bits, int member) noexcept nogil:
    bits[member >> 6] ^= bit(member & 63)


cdef inline void empty(uint64_t* bits, size_t words) noexcept nogil:
    memset(bits, 0, words * sizeof(uint64_t))


cdef inline void copy(uint64_t* target, const uint64_t* source, int words) noexcept nogil:
    memcpy(target, source, words * sizeof(uint64_t))


cdef inline void unite(uint64_t* target, const uint64_t* source, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        target[word] |= source[word]


cdef inline bint within(const uint64_t* part, const uint64_t* whole, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        if part[word] & ~whole[word]:
            return False
    return True


cdef inline bint same(const uint64_t* one, const uint64_t* other, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        if one[word] != other[word]:
            return False
    return True


cdef inline int common(const uint64_t* one, const uint64_t* other, int words) noexcept nogil:
    cdef int word, count = 0
    for word in range(words):
        count += popcount(one[word] & other[word])
    return count


cdef inline int first_outside(const uint64_t* bits, const uint64_t* excluded, int words) noexcept nogil:
    # The lowest member of `bits` that is not in `excluded`, or -1.
    cdef int word
    for word in range(words):
        if bits[word] & ~excluded[word]:
            return 64 * word + lowest_bit(bits[word] & ~excluded[word])
    return -1
