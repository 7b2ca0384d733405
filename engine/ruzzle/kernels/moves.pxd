from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum:
    FREE = 255  # in a layout: any letter


cdef class Moves:
    cdef uint64_t state
    cdef int rows, columns, cells
    cdef uint32_t running_weight[32]
    cdef uint32_t total_weight
    cdef uint8_t free[64]  # the cells that are not locked
    cdef int free_count
    cdef uint64_t locked
    cdef bytes layouts
    cdef const uint8_t* layout_tiles
    cdef int layout_count

    cdef int below(self, int bound) noexcept nogil
    cdef double fraction(self) noexcept nogil
    cdef uint8_t letter(self) noexcept nogil
    cdef void deal(self, uint8_t* tiles) noexcept nogil
    cdef void change(self, uint8_t* tiles) noexcept nogil
    cdef void swap(self, uint8_t* tiles, int cell, int other) noexcept nogil
    cdef void shift_line(self, uint8_t* tiles) noexcept nogil
    cdef void shake(self, uint8_t* tiles) noexcept nogil
