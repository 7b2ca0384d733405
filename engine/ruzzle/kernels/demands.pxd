from libc.stdint cimport uint8_t, uint64_t


cdef class Demands:
    cdef bytes words
    cdef const uint8_t* letters
    cdef int length, cells, patience
    cdef uint64_t touching[64]
    cdef uint64_t holding[33]

    cdef bint met_by(self, const uint8_t* tiles) noexcept nogil
    cdef bint _spells(self, const uint8_t* rest, uint64_t cells, uint64_t used) noexcept nogil
