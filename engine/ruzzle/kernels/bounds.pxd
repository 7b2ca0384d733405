cimport cython
from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.spellings cimport Spelling
from engine.ruzzle.kernels.workspace cimport Workspace

# What one letter in one cell leads to: some points at once, and choices in later cells, which add up.
cdef struct Sum:
    int32_t points
    int32_t bound  # the points, and the best of each choice
    uint32_t first  # a place in the workspace, like `next` and `sums`

# One cell, of which only one letter counts. Choices are chained in the order of their cells' ranks.
cdef struct Choice:
    uint32_t letters  # by place in the cell, from 1
    uint32_t sums  # one for each of those
    uint32_t next
    int32_t bound  # of this choice and of those after it
    int32_t rank


@cython.final
cdef class Bounds:
    cdef Workspace space
    cdef bint overflowed

    cdef Sum build(self, Spelling* spellings, Spelling* scratch, size_t count) noexcept nogil
    cdef Sum _chain(self, Spelling spelling) noexcept nogil
    cdef uint32_t _deal(self, const Spelling* spellings, Spelling* dealt, size_t count, int rank, size_t* ends) noexcept nogil
    cdef uint32_t merge(self, uint32_t one, uint32_t other) noexcept nogil
    cdef uint32_t _merge_sums(self, const Choice* one, const Choice* other, int32_t* best) noexcept nogil
    cdef uint32_t _link(self, uint32_t letters, uint32_t sums, int rank, int32_t best, uint32_t next) noexcept nogil

    cdef inline Choice* choice(self, uint32_t place) noexcept nogil:
        return <Choice*>self.space.at(place)

    cdef inline Sum* sums_of(self, const Choice* choice) noexcept nogil:
        return <Sum*>self.space.at(choice.sums)
