cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.layout cimport Layout
from engine.sokoban.kernels.core.memory cimport Memory
from engine.sokoban.kernels.core.state cimport SearchState


@cython.final
cdef class Novelty:
    cdef Memory memory
    cdef Layout layout
    cdef SearchState state
    cdef uint64_t* tables
    cdef size_t table_words, table_count
    cdef uint64_t* table  # by floor number and side: the boxes seen while the player could get to that side

    cdef int note(self, uint64_t group, const int* sides) noexcept nogil
    cdef int width(self, uint32_t move) noexcept nogil
