cimport cython
from libc.stdint cimport uint8_t

from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.walks cimport Walks

cdef enum:
    LOWER_CASE = 32  # the bit that tells a step's letter from a push's


@cython.final
cdef class MoveBuffer:
    cdef Memory memory
    cdef uint8_t* letters
    cdef int length, capacity
    cdef int written, read  # the letters between these two are void
    cdef int steps[128]  # by letter, the change of cell
    cdef int player  # the cell before the first move

    cdef void rewind(self) noexcept nogil
    cdef int next_walk(self) noexcept nogil
    cdef int end_of_walk(self, int cell, int walk) noexcept nogil
    cdef void keep(self, int count) noexcept nogil
    cdef bint make_room(self, int start, int old, int new) noexcept nogil
    cdef uint8_t letter(self, int step) noexcept nogil
    cdef void write_walk(self, Walks walks, int cell, int walk, bint outward) noexcept nogil
