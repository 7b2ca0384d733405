cimport cython
from libc.stdint cimport uint8_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class Freeze:
    cdef Memory memory
    cdef Maze maze
    cdef bint pulling
    cdef uint8_t* dead
    cdef uint8_t* held  # by cell: a box not yet shown to be able to move
    cdef int* frozen
    cdef int* pending
    cdef int count

    cdef int around(self, int box) noexcept nogil
    cdef int everywhere(self) noexcept nogil
    cdef int _thaw(self) noexcept nogil
    cdef bint _can_move(self, int cell, const uint8_t* solid) noexcept nogil
