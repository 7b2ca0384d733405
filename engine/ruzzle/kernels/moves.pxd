from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef class Moves:
    cdef uint64_t state
    cdef int rows, columns, cells
    cdef uint32_t running_weight[32]
    cdef uint32_t total_weight

    cdef int below(self, int bound) noexcept nogil
    cdef double fraction(self) noexcept nogil
    cdef uint8_t letter(self) noexcept nogil
    cdef void deal(self, uint8_t* tiles) noexcept nogil
    cdef void change(self, uint8_t* tiles) noexcept nogil
    cdef void shift_line(self, uint8_t* tiles) noexcept nogil
