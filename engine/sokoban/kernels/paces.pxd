cimport cython

from engine.sokoban.kernels.memory cimport Memory
from engine.sokoban.kernels.yard cimport Yard


@cython.final
cdef class Paces:
    cdef Memory memory
    cdef Yard yard
    cdef int* steps  # by cell that the yard has reached

    cdef void measure(self, int start, int until) noexcept nogil
    cdef int between(self, int start, int end) noexcept nogil
    cdef int step_nearer(self, int cell, int distance) noexcept nogil
