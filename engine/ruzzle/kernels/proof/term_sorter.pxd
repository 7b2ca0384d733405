cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from engine.ruzzle.kernels.proof.arena cimport OUT_OF_MEMORY, Arena
from engine.ruzzle.kernels.proof.terms cimport MOST_VALUE, PREFIXES, with_value

@cython.final
cdef class TermList:
    cdef Arena arena
    cdef uint32_t offset  # of the keys
    cdef uint64_t* keys
    cdef uint16_t* prefixes
    cdef size_t count, room
    cdef int64_t total  # of the values, without their signs

    cdef char* begin(self) noexcept nogil

    cdef inline void add(self, uint64_t key, uint32_t prefix, int64_t value) noexcept nogil:
        # A value that is too large for one term takes several.
        cdef int64_t share
        self.total += value if value > 0 else -value
        while value:
            if self.count == self.room:
                self.arena.aborted = OUT_OF_MEMORY
                return
            share = max(min(value, MOST_VALUE), -MOST_VALUE)
            self.keys[self.count], self.prefixes[self.count] = with_value(key, share), prefix
            self.count += 1
            value -= share


cdef enum:
    FEW_TERMS = 24  # up to so many are sorted by insertion
    MOST_RADIX_BITS = 11  # more would make a pass write to more places than the cache holds
    RADIX_COUNTS = (1 << MOST_RADIX_BITS) + 1


@cython.final
cdef class TermSorter:
    cdef Arena arena
    cdef TermList terms
    cdef bint kept_repeats  # whether some terms with the same letters stayed apart
    cdef uint32_t starts[PREFIXES + 1]  # by prefix: the index of its first key
    cdef uint32_t targets[PREFIXES]  # by prefix: where its next key goes

    cdef void sort(self, int prefix_bits) noexcept nogil
    cdef void _count_prefixes(self, uint32_t prefixes) noexcept nogil
    cdef void _gather(self, uint32_t prefix) noexcept nogil
    cdef void _sort_keys(self, uint64_t* keys, uint64_t* spare, uint32_t count) noexcept nogil
    cdef inline void _insert_keys(self, uint64_t* keys, uint32_t count) noexcept nogil
    cdef uint32_t _add_up(self, const uint64_t* keys, uint32_t count, uint64_t* added) noexcept nogil
