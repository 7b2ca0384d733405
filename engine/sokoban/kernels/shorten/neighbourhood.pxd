cimport cython
from libc.stdint cimport uint8_t, uint16_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.routes cimport Routes
from engine.sokoban.kernels.shorten.push_list cimport ListedPush, PushList
from engine.sokoban.kernels.core.maze cimport Maze

cdef enum:
    MOST_FREE = 8


@cython.final
cdef class Neighbourhood:
    cdef Memory memory
    cdef PushList push_list
    cdef Maze maze  # without the free boxes
    cdef Routes routes
    cdef int first, last  # the stretch of the push list
    cdef int free_count
    cdef int free[MOST_FREE]  # boxes, each of which moves in the stretch
    cdef int starts[MOST_FREE]  # their spots
    cdef int ends[MOST_FREE]  # their cells
    cdef int free_pushes, moves  # in the push list as it is
    cdef ListedPush* fixed
    cdef uint8_t* pauses  # by fixed push: whether another box moves next
    cdef int fixed_count, made
    cdef uint8_t* role  # by box
    cdef uint8_t* groups  # by spot: the sides within a walk, or none if the spot leads to no end
    cdef uint16_t* distances  # by spot and end

    cdef void prepare(self) noexcept nogil
    cdef void _split(self) noexcept nogil
    cdef void _measure(self, int end) noexcept nogil
    cdef int spot(self, int cell, int side) noexcept nogil
    cdef void seek(self, int index) noexcept nogil

    cdef inline const uint16_t* row(self, int spot) noexcept nogil:
        return self.distances + <size_t>spot * self.free_count
