cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from engine.ruzzle.kernels.proof.arena cimport Arena
from engine.ruzzle.kernels.proof.runs cimport Runs
from engine.ruzzle.kernels.proof.term_sorter cimport TermSorter
from engine.ruzzle.kernels.proof.terms cimport MOST_OPEN, TermLayout
from engine.ruzzle.kernels.proof.tree cimport BUILT, Branch, ChoiceNode
from engine.ruzzle.kernels.proof.arena cimport TreeAllocator

# A SumNode in the making, whose choices arrive from the last rank to the first.
cdef struct OpenSum:
    int32_t bound
    uint32_t ranks
    int count
    ChoiceNode choices[MOST_OPEN]


@cython.final
cdef class TreeBuilder:
    cdef Arena arena
    cdef TermLayout layout
    cdef TermSorter sorter
    cdef TreeAllocator tree
    cdef Runs runs

    cdef Branch build_prefix(self, uint32_t prefix, int rank) noexcept nogil
    cdef Branch build(self, uint32_t offset, uint32_t count, int depth, int rank) noexcept nogil
    cdef inline Branch _branch(self, uint32_t offset, uint32_t count, int depth, int rank) noexcept nogil
    cdef void _add_terms(self, OpenSum* node, uint32_t offset, uint32_t count, int depth, int rank) noexcept nogil
    cdef inline uint32_t _alike(self, const uint64_t* keys, uint32_t count, uint64_t mask) noexcept nogil
    cdef inline void _add_choice(self, OpenSum* node, int rank, uint32_t letters, const Branch* branches, int depth) noexcept nogil
    cdef inline Branch _close(self, const OpenSum* node, int depth) noexcept nogil

    cdef inline Branch with_node(self, const Branch* branch, int depth, int rank) noexcept nogil:
        # A built branch as it is, or a run with its first choices as nodes.
        return branch[0] if branch.other == BUILT else self.build(branch.one, -branch.other, depth, rank)
