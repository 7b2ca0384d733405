cimport cython
from libc.stdint cimport uint16_t

from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.local.bitboards cimport Bitboards, Bits
from engine.sokoban.kernels.local.distances cimport PushDistances

cdef enum:
    MOST_ASSIGNED = 200  # at once; the cost grows with the cube

cdef struct Difference:
    int cell[2]  # by whether the line pulls


@cython.final
cdef class Differences:
    cdef Bitboards board
    cdef PushDistances pushes
    cdef MinCostMatching matching
    cdef uint16_t* costs
    cdef Difference* pairs
    cdef int count
    cdef Bits paired
    cdef int* unpaired[2]

    cdef void become(self, Differences other) noexcept nogil
    cdef int distance(self) noexcept nogil
    cdef int bring_forward(self, int cell, int wanted) noexcept nogil
    cdef void pair_anew(self, Bits forward, Bits backward, int dropped) noexcept nogil
    cdef int _list_unpaired(self, Bits free, Bits taken, int* cells) noexcept nogil
    cdef void _pair_nearest(self, int last) noexcept nogil
    cdef void _assign(self, int count) noexcept nogil
    cdef void _add(self, int box, int target) noexcept nogil
