cimport cython
from libc.stdint cimport uint64_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS

cdef struct FoundWord:
    double worth  # word factors can multiply past any integer, and this only ranks paths
    unsigned int node
    unsigned char length
    unsigned char cells[MAX_CELLS]


@cython.final
cdef class PathWalker:
    cdef object tables  # keeps `links` and `sizes` alive
    cdef unsigned int* links
    cdef unsigned char* sizes
    cdef unsigned int* slots  # by node: 1 + its word's index in `found`
    cdef FoundWord* found
    cdef unsigned int count, room
    cdef long long steps  # those left
    cdef bint out_of_memory
    cdef uint64_t cells
    cdef unsigned char first[MAX_CELLS]  # by cell: its first code
    cdef uint64_t rest[MAX_CELLS]  # by cell: a byte for each further code, plus one, lowest first
    cdef double values[MAX_CELLS]
    cdef double factors[MAX_CELLS]
    cdef uint64_t touching[MAX_CELLS]
    cdef unsigned char path[MAX_CELLS]

    cdef unsigned int child(self, unsigned int node, int code) noexcept nogil
    cdef void extend(self, unsigned int parent, uint64_t choices, uint64_t unused, unsigned int depth,
                     double total, double factor) noexcept nogil
    cdef void keep(self, unsigned int node, unsigned int length, double worth) noexcept nogil
    cdef bint grow(self) noexcept nogil
