cimport cython
from libc.stdint cimport uint8_t

from engine.sokoban.kernels.core.memory cimport Memory

cdef enum:  # the bits of a cell
    WALL = 1
    GOAL = 2
    BOX = 4
    IN_PLAY = 8  # the player may get there some day
    IN_REACH = 16  # the player can walk there now


@cython.final
cdef class BareBoard:
    cdef Memory memory
    cdef uint8_t* cells  # with a ring of wall
    cdef int* queue
    cdef int stride, size, player, queued
    cdef int step[4]
    cdef readonly int top, left, height, width  # of what is not decoration

    cdef void _read(self, bytes board, int width)
    cdef void _enter(self, int cell) noexcept nogil
    cdef void _mark_reach(self) noexcept nogil
    cdef void _mark_play(self) noexcept nogil
    cdef bint _blocks(self, int cell) noexcept nogil
    cdef bint _can_be_pushed(self, int box) noexcept nogil
    cdef void _draw(self) noexcept nogil
    cdef void _crop(self) noexcept nogil
