cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.ruzzle.kernels.limits cimport MAX_WORD_LENGTH

cdef enum:
    MOST_CODES = 4  # for one letter
    LEFT_OUT = 255  # in place of a letter's first code


@cython.final
cdef class Speller:
    cdef const uint32_t* links
    cdef const uint8_t* sizes
    cdef const uint8_t* codes  # by letter: MOST_CODES bytes
    cdef uint32_t first_letter  # codes are read as digits after a leading 1; this is where a letter is whole
    cdef size_t width  # of a letter that is written
    cdef uint8_t* out  # NULL while it only measures
    cdef size_t length
    cdef uint8_t prefix[MOST_CODES * (MAX_WORD_LENGTH + 1)]

    cdef void spell_below(self, size_t node, size_t depth, uint32_t letter) noexcept nogil
