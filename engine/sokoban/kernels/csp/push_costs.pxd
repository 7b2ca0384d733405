cimport cython
from libc.stdint cimport uint16_t

from engine.sokoban.kernels.core.min_cost_matching cimport MinCostMatching
from engine.sokoban.kernels.core.memory cimport Memory


@cython.final
cdef class PushCosts:
    cdef Memory memory
    cdef MinCostMatching matching
    cdef int size
    cdef int* goals
    cdef uint16_t* table
