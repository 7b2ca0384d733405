cimport cython
from libc.stdint cimport uint32_t, uint64_t

from engine.sokoban.kernels.core.memory cimport Memory

cdef struct OpenEntry:
    uint64_t rank  # lowest first
    uint32_t node
    uint32_t detail

cdef struct Heap:
    OpenEntry* entries
    size_t count
    size_t room
    uint64_t label

cdef enum:
    MOST_HEAPS = 4096


@cython.final
cdef class OpenList:
    cdef Memory memory
    cdef Heap* heaps
    cdef int heap_count
    cdef int* lookup  # open addressing from a label to its heap's index, plus one
    cdef int turn
    cdef size_t count

    cdef int heap_for(self, uint64_t label) noexcept nogil
    cdef bint add(self, int heap, uint64_t rank, uint32_t node, uint32_t detail) noexcept nogil
    cdef int next_heap(self) noexcept nogil
    cdef int next_in_haste(self, int haste, uint64_t* random) noexcept nogil
    cdef OpenEntry pop(self, int heap) noexcept nogil
    cdef void release(self) noexcept nogil
    cdef bint _grow(self, Heap* heap) noexcept nogil
