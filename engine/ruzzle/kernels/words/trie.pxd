cimport cython
from libc.stdint cimport uint8_t, uint32_t

from engine.ruzzle.kernels.limits cimport MAX_WORD_LENGTH

cdef enum:
    END_OF_WORD = 128  # above every letter's code
    LINK_BYTES = 8  # for each node
    MOST_CODES = 4  # for one letter
    LEFT_OUT = 255  # in place of a letter's first code

# A node while words still arrive: its children are a linked list in the order of their letters.
cdef struct LinkedNode:
    unsigned int child, sibling
    unsigned char letter, size


@cython.final
cdef class TrieBuilder:
    cdef LinkedNode* nodes
    cdef unsigned int* order  # the nodes, breadth first
    cdef unsigned int count, room

    cdef bint resize(self, unsigned int room) noexcept nogil
    cdef bint add_words(self, unsigned char* codes, Py_ssize_t length, unsigned int most) noexcept nogil
    cdef unsigned int child(self, unsigned int node, unsigned char letter) noexcept nogil
    cdef void flatten(self, unsigned int* links, unsigned char* sizes) noexcept nogil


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
