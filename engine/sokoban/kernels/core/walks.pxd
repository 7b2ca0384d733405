cimport cython

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class Walks:
    cdef Memory memory
    cdef Maze maze
    cdef int* steps  # by cell that the maze has reached

    cdef char _letter(self, int step, const char* letters) noexcept nogil
    cdef void measure(self, int start, int until) noexcept nogil
    cdef int between(self, int start, int end) noexcept nogil
    cdef int step_nearer(self, int cell, int distance) noexcept nogil
