cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from engine.ruzzle.kernels.proof.tree_allocator cimport TreeAllocator
from engine.ruzzle.kernels.proof.word_paths cimport ENDED, MOST_OPEN, WordPath
from engine.ruzzle.kernels.proof.tree cimport Branch, ChoiceNode
from engine.ruzzle.kernels.proof.arena cimport Arena

cdef enum:
    COUNT_SHIFT = 32  # a tally is the paths' count above so many bits of their total value: one addition does both
    PREFETCH_AHEAD = 8  # paths, which is two cache lines


@cython.final
cdef class PathSorter:
    cdef Arena arena
    cdef TreeAllocator tree
    cdef WordPath* paths  # two halves: each sort moves a group to the same stretch of the other
    cdef uint32_t half
    cdef uint16_t* keys  # of the group being sorted
    cdef uint32_t digits[MOST_OPEN + 1]  # by rank: those seen in the group
    cdef uint64_t tallies[ENDED + 1]  # by key
    cdef uint32_t targets[ENDED + 1]  # by key: where its next path goes

    cdef void begin(self, WordPath* paths, size_t count) noexcept nogil
    cdef void step(self, Branch* branch, int depth) noexcept nogil
    cdef void sort(self, Branch* branch, int depth) noexcept nogil
    cdef inline uint32_t _take_keys(self, WordPath* group, uint32_t count) noexcept nogil
    cdef inline void _tally(self, const WordPath* group, uint32_t count) noexcept nogil
    cdef inline uint32_t _open_choice(self, ChoiceNode* choice, int rank, uint32_t start, int depth) noexcept nogil
    cdef inline void _scatter(self, const WordPath* group, uint32_t count) noexcept nogil
