cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.local.bitboards cimport Bitboards
from engine.sokoban.kernels.local.differences cimport Differences
from engine.sokoban.kernels.local.window cimport Window
from engine.sokoban.kernels.local.window_search cimport WindowCost
from engine.sokoban.kernels.local.window_search cimport WindowSearch

cdef enum:
    MOST_ENDS = 1 << 12  # of each line, that are compared

cdef struct LineEnd:
    uint64_t boxes, cells, ring  # the last two are in the player's reach
    int node, cost


@cython.final
cdef class WindowRepair:
    cdef Bitboards board
    cdef Window window
    cdef WindowCost cost
    cdef WindowSearch pushing, pulling
    cdef uint64_t random
    cdef LineEnd* ends[2]  # by whether the line pulls
    cdef int end_count[2]
    cdef int chosen[2]
    cdef int repairs
    cdef uint64_t position_count

    cdef bint run(self, int centre, int cells, Differences differences) noexcept nogil
    cdef int _below(self, int bound) noexcept nogil
    cdef bint _divide(self, WindowSearch search) noexcept nogil
    cdef void _search_both(self, WindowSearch first, WindowSearch second, int positions) noexcept nogil
    cdef uint64_t _list_ends(self, WindowSearch search, uint64_t target) noexcept nogil
    cdef void _choose_ends(self) noexcept nogil
