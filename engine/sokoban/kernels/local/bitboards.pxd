cimport cython
from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from engine.sokoban.kernels.core.memory cimport Memory

ctypedef uint64_t* Bits

cdef enum:
    SPARE_ROWS = 3


@cython.final
cdef class Bitboards:
    cdef Memory memory
    cdef int width  # the maze's
    cdef int strips, pitch, pitch_shift  # words and cells in a row; the latter is a power of two
    cdef int words, size
    cdef int step[4]  # up, right, down, left
    cdef Bits floor
    cdef int low, high  # the band: the words that every method looks at
    cdef int top, bottom  # the first and last word that the last flood reached
    cdef uint64_t work
    cdef int* pending_words
    cdef uint64_t* pending_seeds
    cdef Bits scratch
    cdef uint8_t arcs_of[512]  # by the free cells of a 3x3 square

    cdef Bits new(self) except NULL
    cdef int from_maze(self, int cell) noexcept nogil
    cdef int to_maze(self, int cell) noexcept nogil
    cdef void widen(self) noexcept nogil
    cdef void narrow(self, int cell, int rows) noexcept nogil
    cdef void flood(self, Bits free, Bits reach, int start) noexcept nogil
    cdef void spread(self, Bits free, Bits reach, int start) noexcept nogil
    cdef int region_name(self, Bits reach) noexcept nogil
    cdef int groups(self, Bits free, Bits reach, int box) noexcept nogil
    cdef void add_square(self, Bits bits, int cell, int radius) noexcept nogil
    cdef bint meet(self, Bits one, Bits other) noexcept nogil
    cdef int count(self, Bits bits) noexcept nogil

    cdef inline uint64_t west(self, Bits bits, int word) noexcept nogil:
        # The cells whose left neighbour is in the set.
        return bits[word] << 1 | bits[word - 1] >> 63

    cdef inline uint64_t east(self, Bits bits, int word) noexcept nogil:
        return bits[word] >> 1 | bits[word + 1] << 63

    cdef inline uint64_t beside(self, Bits bits, int word) noexcept nogil:
        # The cells that have a neighbour in the set.
        return self.west(bits, word) | self.east(bits, word) | bits[word - self.strips] | bits[word + self.strips]

    cdef inline int apart(self, int one, int other) noexcept nogil:
        cdef int rows = (one >> self.pitch_shift) - (other >> self.pitch_shift)
        cdef int columns = (one & (self.pitch - 1)) - (other & (self.pitch - 1))
        return abs(rows) + abs(columns)

    cdef inline int three(self, Bits bits, int first) noexcept nogil:
        # The bits of three cells in a row, which may lie in two words.
        return (bits[first >> 6] >> (first & 63) | bits[(first >> 6) + 1] << 1 << (63 - (first & 63))) & 7

    cdef inline int arcs(self, Bits free, int cell) noexcept nogil:
        # Into how many groups a box here parts its sides, if the player may only walk round it closely.
        cdef int above = self.three(free, cell - self.pitch - 1), below = self.three(free, cell + self.pitch - 1)
        return self.arcs_of[above | self.three(free, cell - 1) << 3 | below << 6]

    cdef inline void clear(self, Bits bits) noexcept nogil:
        memset(bits + self.low, 0, (self.high - self.low) * sizeof(uint64_t))

    cdef inline void copy(self, Bits target, Bits source) noexcept nogil:
        memcpy(target + self.low, source + self.low, (self.high - self.low) * sizeof(uint64_t))
