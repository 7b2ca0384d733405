from libc.stdint cimport int64_t, uint8_t

cdef enum:
    PLACES = 10

cdef struct Place:
    int64_t value
    int64_t hits
    uint8_t tiles[64]

cdef class Podium:
    cdef Place places[PLACES]
    cdef int count
    cdef int cells
    cdef int order_count
    cdef uint8_t orders[8][64]

    cdef void offer(self, const uint8_t* tiles, int64_t value, int hits) noexcept nogil
    cdef void canonical(self, const uint8_t* tiles, uint8_t* first) noexcept nogil
