cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from engine.ruzzle.kernels.scorer cimport Scorer
from engine.ruzzle.kernels.workspace cimport Workspace

cdef enum:
    MOST_OPEN = 20  # cells with more than one letter
    MOST_CHOICES = 31  # letters in one cell
    HIGH_RANKS = 12
    VALUE_BITS = 24

# Five bits for each open cell, by rank: 0 if unused, else the letter's place in the cell, from 1.
# The first HIGH_RANKS fill `high` upwards. In `low`, the rest lie above the word's value.
cdef struct Spelling:
    uint64_t high
    uint64_t low

cdef struct Trail:
    Spelling spelling
    uint64_t used
    uint64_t onward


@cython.final
cdef class Spellings:
    cdef Workspace space
    cdef Scorer scorer
    cdef bytearray depth_memory
    cdef uint8_t* shortest_rest  # by trie node: letters to the nearest word
    cdef uint64_t holders[32]  # by letter: the cells that may have it
    cdef Spelling marks[64][32]  # by cell and letter
    cdef bint any_fixed
    cdef Trail* trails_end
    cdef Spelling* found
    cdef size_t count, room
    cdef int64_t total_value

    cdef void list_all(self, const uint32_t* letters, const int* cells, int open_count) noexcept nogil
    cdef void _visit(self, uint32_t node, Trail* trails, size_t count, uint32_t spelled, bint repeats, int room) noexcept nogil
    cdef size_t _extend(self, const Trail* trails, size_t count, int letter, Trail* longer) noexcept nogil
    cdef void _keep(self, Trail* trails, size_t count, uint32_t value, bint repeats) noexcept nogil
    cdef size_t _without_repeats(self, Trail* trails, size_t count, Spelling* kept) noexcept nogil
    cdef size_t _without_supersets(self, Spelling* kept, size_t count) noexcept nogil


cdef inline uint64_t digits_used(uint64_t digits) noexcept nogil:
    # All five bits of each digit that is not 0.
    return ((digits | digits >> 1 | digits >> 2 | digits >> 3 | digits >> 4) & 0x0084210842108421ULL) * 31


cdef inline bint part_of(const Spelling* part, const Spelling* whole) noexcept nogil:
    return not (
        (part.high ^ whole.high) & digits_used(part.high)
        | (part.low ^ whole.low) >> VALUE_BITS & digits_used(part.low >> VALUE_BITS)
    )
