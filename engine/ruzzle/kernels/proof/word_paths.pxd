cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from engine.native cimport bit, lowest_bit
from engine.ruzzle.kernels.limits cimport MAX_CELLS, MAX_LETTERS
from engine.ruzzle.kernels.words.scorer cimport Scorer
from engine.ruzzle.kernels.proof.arena cimport Arena

cdef enum:
    MOST_OPEN = 20  # cells with more than one letter
    MOST_CHOICES = 31  # letters in one cell
    MOST_COMPARED = 256  # with each path, to find one that it includes; dropping fewer is still sound

# A word's path, as the letters that it needs on the open cells. Each open cell has a digit: 0 if the path
# does not use the cell, or else the place of its letter among the cell's letters, from 1.
#   high  bits 0-59   the digits of ranks 0 to 11, upwards
#   low   bits 0-23   the word's value
#         bits 24-63  the digits of ranks 12 to 19, upwards
cdef struct WordPath:
    uint64_t high
    uint64_t low

cdef enum:
    DIGIT_BITS = 5
    DIGIT_MASK = (1 << DIGIT_BITS) - 1
    HIGH_RANKS = 12
    VALUE_BITS = 24
    VALUE_MASK = (1 << VALUE_BITS) - 1
    # A path's key is the rank of its first open cell, above DIGIT_BITS for that cell's digit.
    ENDED = MOST_OPEN << DIGIT_BITS  # the key of a path with no cell left

# A path that spells a prefix.
cdef struct PartialPath:
    WordPath path
    uint64_t used  # cells
    uint64_t onward  # cells that it can go on to


@cython.final
cdef class PathLister:
    cdef Arena arena
    cdef Scorer scorer
    cdef bytearray rest_memory
    cdef uint8_t* shortest_rest  # by trie node: letters to the nearest word
    cdef uint64_t holders[MAX_LETTERS]  # by letter: the cells that may have it
    cdef WordPath steps[MAX_CELLS][MAX_LETTERS]  # by cell and letter: a path with only that digit
    cdef bint any_fixed
    cdef PartialPath* partial_end
    cdef WordPath* found
    cdef size_t count, room
    cdef int64_t total_value

    cdef void list_all(self, const uint32_t* letters, const int* cells, int open_count) noexcept nogil
    cdef void _visit(self, uint32_t node, PartialPath* partial, size_t count, uint32_t spelled, bint repeats, int room) noexcept nogil
    cdef size_t _extend(self, const PartialPath* partial, size_t count, int letter, PartialPath* longer) noexcept nogil
    cdef void _keep(self, PartialPath* partial, size_t count, uint32_t value, bint repeats) noexcept nogil
    cdef size_t _without_repeats(self, PartialPath* partial, size_t count, WordPath* kept) noexcept nogil
    cdef size_t _without_supersets(self, WordPath* kept, size_t count) noexcept nogil


cdef inline unsigned int first_digit(uint64_t digits) noexcept nogil:
    # The index of the lowest digit that is not 0. Below 64, n * 52 >> 8 equals n // DIGIT_BITS, and is cheaper.
    return <unsigned int>lowest_bit(digits) * 52 >> 8


cdef inline unsigned int make_key(unsigned int rank, unsigned int digit) noexcept nogil:
    return (rank << DIGIT_BITS) + digit


cdef inline unsigned int take_key(WordPath* path) noexcept nogil:
    # It clears the key's digit.
    cdef uint64_t digits = path.high, digit
    cdef unsigned int index
    if digits:
        index = first_digit(digits)
        digit = (digits >> DIGIT_BITS * index) & DIGIT_MASK
        path.high = digits ^ (digit << DIGIT_BITS * index)
        return make_key(index, digit)
    digits = path.low >> VALUE_BITS
    # With a bit set just past the last digit, a path that has none left gets the key ENDED.
    index = first_digit(digits | bit(DIGIT_BITS * (MOST_OPEN - HIGH_RANKS)))
    digit = (digits >> DIGIT_BITS * index) & DIGIT_MASK
    path.low ^= digit << DIGIT_BITS * index << VALUE_BITS
    return make_key(HIGH_RANKS + index, digit)


cdef inline uint64_t digits_used(uint64_t digits) noexcept nogil:
    # All the bits of each digit that is not 0: they are gathered in its lowest bit, and then spread again.
    cdef uint64_t lowest_bits = 0x0084210842108421ULL  # every fifth bit
    return ((digits | digits >> 1 | digits >> 2 | digits >> 3 | digits >> 4) & lowest_bits) * DIGIT_MASK


cdef inline bint differ(WordPath one, WordPath other) noexcept nogil:
    return ((one.high ^ other.high) | (one.low ^ other.low)) != 0


cdef inline bint part_of(const WordPath* part, const WordPath* whole) noexcept nogil:
    # Whether `whole` has the same letter on every cell that `part` uses.
    return not (
        (part.high ^ whole.high) & digits_used(part.high)
        | (part.low ^ whole.low) >> VALUE_BITS & digits_used(part.low >> VALUE_BITS)
    )
