cimport cython
from libc.stdint cimport uint8_t, uint16_t

from engine.sokoban.kernels.core.memory cimport Memory


@cython.final
cdef class MinCostMatching:
    cdef Memory memory
    cdef int size
    cdef const uint16_t** rows  # for each box, its cost to each goal
    cdef int* price  # by goal
    cdef int* goal_of  # by box, or -1
    cdef int* box_of  # by goal, or -1
    cdef int* saved
    cdef int* slack
    cdef int* came_from
    cdef int* order  # goals; the first `settled` of them are in the search tree
    cdef int settled

    cdef void clear(self) noexcept nogil
    cdef void unassign(self, int box) noexcept nogil
    cdef bint assign(self, int box) noexcept nogil
    cdef int _relax(self, int box, int base) noexcept nogil
    cdef void _flip_path(self, int goal) noexcept nogil
    cdef int total(self) noexcept nogil
    cdef void save(self) noexcept nogil
    cdef void restore(self) noexcept nogil
