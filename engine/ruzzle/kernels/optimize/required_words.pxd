cimport cython
from libc.stdint cimport uint8_t, uint64_t

from engine.ruzzle.kernels.limits cimport MAX_CELLS, LETTER_CODES

cdef enum:
    END_OF_WORD = 255
    MOST_STEPS = 100000  # for one word: more would accept more boards of repeated letters, slowly


@cython.final
cdef class RequiredWords:
    cdef bytes words  # the required ones, and then the forbidden
    cdef const uint8_t* letters
    cdef int length, required_length, cells, steps_left
    cdef uint64_t steps_taken  # for all words and boards so far
    cdef uint64_t touching[MAX_CELLS]
    cdef uint64_t holding[LETTER_CODES]  # by letter: its cells

    cdef bint all_on(self, const uint8_t* tiles) noexcept nogil
    cdef void look_at(self, const uint8_t* tiles) noexcept nogil
    cdef bint may_spell(self, const uint8_t* letters) noexcept nogil
    cdef bint spells(self, const uint8_t* letters) noexcept nogil
    cdef bint _spells(self, const uint8_t* rest, uint64_t cells, uint64_t used) noexcept nogil
