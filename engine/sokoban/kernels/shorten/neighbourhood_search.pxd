cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.shorten.neighbourhood cimport Neighbourhood
from engine.sokoban.kernels.shorten.rerouter cimport Rerouter
from engine.sokoban.kernels.shorten.push_list cimport PushList


@cython.final
cdef class NeighbourhoodSearch:
    cdef PushList push_list
    cdef Neighbourhood neighbourhood
    cdef Rerouter rerouter
    cdef uint64_t random
    cdef int* turns  # the pushes with which a box sets off
    cdef int turn_count
    cdef public long long failures  # attempts since the last gain

    cdef int _below(self, int bound) noexcept nogil
    cdef int _heads(self) noexcept nogil
    cdef void _find_turns(self) noexcept nogil
    cdef bint _attempt(self, int room) noexcept nogil
    cdef int _free_another(self, int anchor, int first, int last) noexcept nogil
    cdef bint _is_free(self, int box) noexcept nogil
