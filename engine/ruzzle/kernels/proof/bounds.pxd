cimport cython
from libc.stdint cimport int32_t, uint32_t

from engine.ruzzle.kernels.proof.tree_allocator cimport TreeAllocator
from engine.ruzzle.kernels.proof.path_sorter cimport PathSorter
from engine.ruzzle.kernels.proof.tree cimport Branch, ChoiceNode, SumNode
from engine.ruzzle.kernels.proof.arena cimport Arena

# Two choices of one rank, and the one that they become.
cdef struct ChoiceMerge:
    const ChoiceNode* one
    const ChoiceNode* other
    ChoiceNode* merged


@cython.final
cdef class Bounds:
    cdef Arena arena
    cdef TreeAllocator tree
    cdef PathSorter sorter

    cdef void build(self, Branch* branch, int depth, int32_t floor) noexcept nogil
    cdef inline void _build_group(self, Branch* branch, int depth) noexcept nogil
    cdef inline void _build_total(self, Branch* branch, int depth, int32_t floor) noexcept nogil
    cdef int32_t merge(self, int depth, uint32_t ranks, const ChoiceNode* choices, SumNode* other, SumNode* merged, uint32_t loose) noexcept nogil
    cdef inline void _merge_choices(self, int depth, const ChoiceNode* one, const ChoiceNode* other, ChoiceNode* merged) noexcept nogil
    cdef inline void _copy_branches(self, Branch* branches, uint32_t letters, const ChoiceNode* choice) noexcept nogil
    cdef void _tighten(self, int depth, ChoiceNode* choice, int32_t best) noexcept nogil
