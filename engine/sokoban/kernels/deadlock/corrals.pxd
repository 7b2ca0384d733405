cimport cython
from libc.stdint cimport uint8_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.targets cimport Targets
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class Corrals:
    cdef Memory memory
    cdef Maze maze
    cdef Targets targets
    cdef uint8_t* inside  # by cell, for the corral being grown
    cdef uint8_t* tried  # by cell
    cdef int* members  # its free cells and boxes
    cdef int member_count
    cdef int* pushes  # of the chosen corral, each as 4 * box + the player's side
    cdef int* trial
    cdef int push_count

    cdef bint narrow(self, const uint8_t* dead, bint all_boxes) noexcept nogil
    cdef void list_pushes(self, const uint8_t* dead, bint all_boxes) noexcept nogil
    cdef int _grow(self, int seed, const uint8_t* dead, bint all_boxes) noexcept nogil
    cdef void _take(self, int cell) noexcept nogil
