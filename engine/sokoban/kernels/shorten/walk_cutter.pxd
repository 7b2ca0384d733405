cimport cython

from engine.sokoban.kernels.core.walks cimport Walks
from engine.sokoban.kernels.shorten.move_buffer cimport MoveBuffer
from engine.sokoban.kernels.core.maze cimport Maze


@cython.final
cdef class WalkCutter:
    cdef MoveBuffer buffer
    cdef Maze maze
    cdef Walks walks
    cdef int player

    cdef void _cut_walk(self) noexcept nogil
    cdef void _push(self) noexcept nogil
