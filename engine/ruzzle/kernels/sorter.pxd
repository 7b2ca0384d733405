cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from engine.ruzzle.kernels.pages cimport Pages
from engine.ruzzle.kernels.spellings cimport MOST_OPEN, Spelling
from engine.ruzzle.kernels.tree cimport Branch, Choice
from engine.ruzzle.kernels.workspace cimport Workspace

# A spelling's key is 32 times the rank of its first open cell, plus that cell's digit.
cdef enum:
    ENDED = 32 * MOST_OPEN  # the key of a spelling with no cell left


@cython.final
cdef class Sorter:
    cdef Workspace space
    cdef Pages pages
    cdef Spelling* spellings  # two halves: each sort moves a group to the same stretch of the other
    cdef uint32_t half
    cdef uint16_t* keys  # of the group being sorted
    cdef uint32_t digits[MOST_OPEN + 1]  # by rank: those seen in the group
    cdef uint64_t tallies[ENDED + 1]  # by key: the spellings' count above their total value
    cdef uint32_t targets[ENDED + 1]  # by key: where its next spelling goes

    cdef void begin(self, Spelling* spellings, size_t count) noexcept nogil
    cdef void step(self, Branch* branch, int level) noexcept nogil
    cdef void sort(self, Branch* branch, int level) noexcept nogil
    cdef inline uint32_t _take_keys(self, Spelling* group, uint32_t count) noexcept nogil
    cdef inline void _tally(self, const Spelling* group, uint32_t count) noexcept nogil
    cdef inline uint32_t _open_choice(self, Choice* choice, int rank, uint32_t start, int level) noexcept nogil
    cdef inline void _scatter(self, const Spelling* group, uint32_t count) noexcept nogil
