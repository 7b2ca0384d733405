cimport cython
from libc.stdint cimport uint64_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS, MAX_WORD_LENGTH

cdef enum:
    MOST_BONUSES = 12  # each one doubles the table of bounds
    DEAD_END = -1  # the bound where the word cannot be finished
    FIRST_ALLOWANCE = 100  # extensions from each starting cell; it doubles in every round
    STEPS_PER_EXTENSION = 8  # a step is one bound, and an extension looks at up to eight neighbours' bounds


@cython.final
cdef class BestPathSearch:
    cdef readonly long long steps  # those left; below 0, no answer can be trusted
    cdef long long allowance  # extensions left for this starting cell
    cdef uint64_t touching[MAX_CELLS]
    cdef unsigned int flags[MAX_CELLS]  # a bonus tile's bit in a set of them
    cdef int bonuses
    cdef double extras[MOST_BONUSES]
    cdef double factors[MOST_BONUSES]
    cdef double* bounds  # by `bound_index`; 0 until worked out
    cdef uint64_t places[MAX_WORD_LENGTH]  # for each tile of the word, the cells that have it
    cdef int length
    cdef double base, best
    cdef unsigned char path[MAX_CELLS]
    cdef unsigned char best_path[MAX_CELLS]

    cdef void search(self) noexcept nogil
    cdef double worth(self, unsigned int covered) noexcept nogil
    cdef double bound(self, int depth, int cell, unsigned int covered) noexcept nogil
    cdef void extend(self, int depth, int cell, unsigned int covered, uint64_t unused) noexcept nogil
    cdef int most_promising(self, int depth, uint64_t choices, unsigned int covered, uint64_t unused) noexcept nogil

    cdef inline unsigned int bound_index(self, int depth, int cell, unsigned int covered) noexcept nogil:
        # The set of bonuses covered is in the low bits.
        return ((MAX_CELLS * depth + cell) << self.bonuses) + covered
