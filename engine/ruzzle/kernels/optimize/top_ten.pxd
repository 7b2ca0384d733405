cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS

cdef enum:
    KEPT = 10
    MOST_SYMMETRIES = 8

cdef struct RankedTiles:
    int64_t value
    int64_t hits
    uint8_t tiles[MAX_CELLS]


@cython.final
cdef class TopTen:
    cdef RankedTiles boards[KEPT]
    cdef int count
    cdef int cells
    cdef int order_count
    cdef uint8_t orders[MOST_SYMMETRIES][MAX_CELLS]  # the cells in reading order, under each symmetry

    cdef uint64_t locked  # cells that a turn must leave with the same letters
    cdef bint ranged
    cdef int64_t least, most

    cdef double merit(self, int64_t value) noexcept nogil
    cdef void offer(self, const uint8_t* tiles, int64_t value, int hits) noexcept nogil
    cdef void canonical(self, const uint8_t* tiles, uint8_t* first) noexcept nogil
