"""A small branch is a run: its sorted terms, with no nodes.

Most of the tree is small branches. Two runs are added by merging, and one pass gives the very bound that
their nodes would, without the nodes' cache misses and mispredicted jumps.
"""

import cython
from cython import address, cast, pointer
from cython.cimports.engine.native import highest_bit
from cython.cimports.engine.ruzzle.kernels.proof.arena import TreeAllocator
from cython.cimports.engine.ruzzle.kernels.proof.runs import (
    VECTOR_CEILING,
    has_vector_bound,
    has_vector_merge,
    vector_bound,
    vector_merge,
)
from cython.cimports.engine.ruzzle.kernels.proof.terms import (
    MOST_OPEN,
    VALUE_MASK,
    TermLayout,
    value_of,
    with_value,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree import BUILT, Branch
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t


class Runs:
    def __init__(self, layout: TermLayout, tree: TreeAllocator, vectors: bool) -> None:
        self.layout, self.tree = layout, tree
        self.uses_vectors = vectors and has_vector_bound()
        self.merges_vectors = vectors and has_vector_merge()

    def branch_of(self, offset: uint32_t, count: cython.int) -> Branch:
        """The branch for so many keys, at least one."""
        keys = self.tree.keys(offset)
        bound: int32_t = VECTOR_CEILING
        if self.uses_vectors:
            bound = vector_bound(keys, count, self.layout.rank_at, self.layout.digit_at)
        if bound == VECTOR_CEILING:
            bound = self._stack_bound(keys, count)
        return Branch(bound=bound, one=offset, other=-count)

    def _stack_bound(self, keys: pointer[cython.const[uint64_t]], count: cython.int) -> int32_t:
        """The best total of terms that the tree would add up. A negative term counts as 0.

        Where two terms part, the second adds to the first if that does not need the cell, and otherwise
        replaces it. The stack has the ranks where the present term parted from others: for each, the total
        on entering its choice, and the best on leaving it so far.
        """
        ranks = cython.declare(cython.int[MOST_OPEN])
        entries = cython.declare(int32_t[MOST_OPEN])
        exits = cython.declare(int32_t[MOST_OPEN])
        top: cython.int = 0
        ranks[0], entries[0], exits[0] = -1, 0, 0
        total: int32_t = max(value_of(keys[0]), 0)
        best: int32_t = total
        for index in range(1, count):
            parting: cython.int = highest_bit(keys[index] ^ keys[index - 1] | 1)
            rank: cython.int = self.layout.rank_at[parting]
            rival: cython.bint = keys[index - 1] & self.layout.digit_at[parting] != 0
            entry: int32_t = entries[top]
            while ranks[top] >= rank:
                total = max(total, exits[top])
                top -= 1
                entry = entries[top] if ranks[top + 1] > rank else entry
            entry = entry if rival else total
            top += 1
            ranks[top], entries[top], exits[top] = rank, entry, total
            total = entry + max(value_of(keys[index]), 0)
            best = max(best, total)
        return best

    def add(
        self,
        left: pointer[cython.const[Branch]],
        right: pointer[cython.const[Branch]],
        total: pointer[Branch],
        depth: cython.int,
        rank: cython.int,
    ) -> cython.void:
        """Only if `can_add`. The branches have no choice before this rank."""
        values = cython.declare(uint64_t[2])  # a plain value is a term that needs no cell
        values[0], values[1] = with_value(0, left.bound), with_value(0, right.bound)
        ones: cython.int = max(-left.other, 1)
        others: cython.int = max(-right.other, 1)
        offset = self.tree.allocate_keys(depth, ones + others)
        if not offset:
            return
        one: pointer[uint64_t] = self.tree.keys(left.one) if left.one else address(values[0])
        other: pointer[uint64_t] = self.tree.keys(right.one) if right.one else address(values[1])
        mask: uint64_t = self.layout.from_rank[rank]
        count: cython.int
        if self.merges_vectors and not self.has_repeats:
            count = vector_merge(one, ones, other, others, mask, VALUE_MASK, self.tree.keys(offset))
        else:
            count = self._merge(one, ones, other, others, mask, self.tree.keys(offset))
        total[0] = self.branch_of(offset, count) if count else Branch(bound=0, one=0, other=BUILT)

    def _merge(
        self,
        one: pointer[cython.const[uint64_t]],
        ones: cython.int,
        other: pointer[cython.const[uint64_t]],
        others: cython.int,
        mask: uint64_t,
        merged: pointer[uint64_t],
    ) -> cython.int:
        """Terms that cancel are dropped. A total too far below 0 wraps upwards, which is sound."""
        one_end, other_end, end = one + ones, other + others, merged
        while one < one_end and other < other_end:
            mine: uint64_t = one[0] & mask
            theirs: uint64_t = other[0] & mask
            # It takes the lower key, or both, by masks rather than by a jump.
            take_mine: uint64_t = mine <= theirs | VALUE_MASK
            take_theirs: uint64_t = theirs <= mine | VALUE_MASK
            mine, theirs = mine & -take_mine, theirs & -take_theirs
            end[0] = with_value(mine | theirs, mine + theirs)
            end += cast(cython.int, (mine + theirs) & VALUE_MASK != 0)
            one, other = one + take_mine, other + take_theirs
        if other < other_end:
            one, one_end = other, other_end
        for index in range(one_end - one):
            end[0] = one[index] & mask
            end += cast(cython.int, one[index] & VALUE_MASK != 0)
        return end - merged
