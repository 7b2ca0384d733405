cimport cython
from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.proof.arena cimport TreeAllocator
from engine.ruzzle.kernels.proof.runs cimport Runs
from engine.ruzzle.kernels.proof.tree_builder cimport TreeBuilder
from engine.ruzzle.kernels.proof.tree cimport Branch, ChoiceNode, SumNode
from engine.ruzzle.kernels.proof.arena cimport CACHE_LINE, UNIT_BYTES, Arena

cdef enum:
    INDEX_BITS = 5  # enough for the index of any Branch in its choice
    INDEX_MASK = (1 << INDEX_BITS) - 1
    LINE_UNITS = CACHE_LINE // UNIT_BYTES

# Two choices of one rank, and the one that they become.
cdef struct ChoiceMerge:
    const ChoiceNode* one
    const ChoiceNode* other
    ChoiceNode* merged


@cython.final
cdef class Tightener:
    cdef Arena arena
    cdef TreeAllocator tree
    cdef Runs runs
    cdef TreeBuilder builder

    cdef void build(self, Branch* branch, int depth, int rank, int32_t floor) noexcept nogil
    cdef inline void _add_nodes(self, const Branch* left, const Branch* right, Branch* total, int depth, int rank) noexcept nogil
    cdef int32_t merge(self, int depth, uint32_t ranks, const ChoiceNode* choices, SumNode* other, SumNode* merged) noexcept nogil
    cdef inline void _merge_choices(self, int depth, const ChoiceNode* one, const ChoiceNode* other, ChoiceNode* merged) noexcept nogil
    cdef inline void _copy_branches(self, Branch* branches, uint32_t letters, const ChoiceNode* choice) noexcept nogil
    cdef int32_t tighten(self, int depth, SumNode* node, uint32_t ranks, int32_t enough) noexcept nogil
    cdef inline void _tighten_choice(self, int depth, int rank, ChoiceNode* choice, int32_t floor) noexcept nogil
    cdef inline void _add(self, Branch* branch, int depth, int rank, int32_t floor) noexcept nogil
    cdef inline void _prefetch_content(self, const Branch* branch) noexcept nogil
    cdef inline void _prefetch_branches(self, const ChoiceNode* choice) noexcept nogil
