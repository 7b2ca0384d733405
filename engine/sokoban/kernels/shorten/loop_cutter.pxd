cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.shorten.move_buffer cimport MoveBuffer

cdef struct Visited:  # a position after a push
    uint64_t low, high  # its hash
    int end  # the letters that lead to it
    int older  # the entry before it in its bucket


@cython.final
cdef class LoopCutter:
    cdef MoveBuffer buffer
    cdef Memory memory
    cdef Visited* entries  # a stack, from index 1
    cdef int* buckets  # the newest entry of each, or 0
    cdef int count
    cdef int room
    cdef int player
    cdef uint64_t low  # the hash of the boxes, in two halves
    cdef uint64_t high

    cdef int _read_push(self) noexcept nogil
    cdef void _note_position(self) noexcept nogil
    cdef void _go_back(self, int entry) noexcept nogil
    cdef int* _bucket(self, uint64_t low) noexcept nogil
