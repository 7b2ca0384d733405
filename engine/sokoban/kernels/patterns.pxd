cimport cython
from libc.stdint cimport uint64_t

from engine.sokoban.kernels.layout cimport Layout
from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.state cimport State

cdef enum:
    SHELF_ROOM = 512

cdef struct Shelf:
    uint64_t* digests
    uint64_t* patterns  # each is a set of boxes, then the set of cells that the player may be on
    int filed


@cython.final
cdef class Patterns:
    cdef Memory memory
    cdef Layout layout
    cdef Shelf* shelves  # by cell
    cdef readonly int count

    cdef void learn(self, State state) noexcept nogil
    cdef const uint64_t* match(self, State state, int player) noexcept nogil
    cdef uint64_t _digest(self, const uint64_t* boxes) noexcept nogil
