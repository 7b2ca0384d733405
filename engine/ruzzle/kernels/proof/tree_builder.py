"""Turns sorted terms into nodes, down to the branches that are small enough to stay runs."""

import cython
from cython import address, pointer, sizeof
from cython.cimports.engine.native import bit, highest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.proof.arena import UNIT_BYTES
from cython.cimports.engine.ruzzle.kernels.proof.runs import LONGEST_LISTED, LONGEST_MERGED, Runs
from cython.cimports.engine.ruzzle.kernels.proof.term_sorter import TermSorter
from cython.cimports.engine.ruzzle.kernels.proof.terms import MOST_CHOICES, VALUE_MASK, value_of, with_value
from cython.cimports.engine.ruzzle.kernels.proof.tree import BUILT, Branch, ChoiceNode, sum_size
from cython.cimports.engine.ruzzle.kernels.proof.tree_builder import OpenSum
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t

_KEY_UNITS = cython.declare(cython.uint, sizeof(uint64_t) // UNIT_BYTES)


class TreeBuilder:
    def __init__(self, sorter: TermSorter, runs: Runs) -> None:
        self.arena, self.sorter, self.runs = sorter.arena, sorter, runs
        self.layout, self.tree = runs.layout, runs.tree

    def build_prefix(self, prefix: uint32_t, rank: cython.int) -> Branch:
        """The branch of the terms with this prefix's digits before this rank. 0 and 0 give the root."""
        node = cython.declare(OpenSum)
        branches = cython.declare(Branch[MOST_CHOICES])
        node.bound = node.ranks = node.count = 0
        start: uint32_t = self.sorter.starts[prefix]
        offset: uint32_t = self.sorter.terms.offset + _KEY_UNITS * start
        self._add_terms(
            address(node), offset, self.sorter.starts[prefix + 1] - start, 0, self.layout.prefix_ranks
        )
        for chosen in range(self.layout.prefix_ranks - 1, rank - 1, -1):
            for index in range(self.layout.choices[chosen]):
                branches[index] = self.build_prefix(
                    prefix | (index + 1) << self.layout.shifts[chosen], chosen + 1
                )
            self._add_choice(address(node), chosen, bit(self.layout.choices[chosen] + 1) - 2, branches, 0)
        return self._close(address(node), 0)

    def build(self, offset: uint32_t, count: uint32_t, depth: cython.int, rank: cython.int) -> Branch:
        """The branch of keys that differ only from this rank on."""
        node = cython.declare(OpenSum)
        node.bound = node.ranks = node.count = 0
        self._add_terms(address(node), offset, count, depth, rank)
        return self._close(address(node), depth)

    def _branch(self, offset: uint32_t, count: uint32_t, depth: cython.int, rank: cython.int) -> Branch:
        if count > LONGEST_LISTED:
            return self.build(offset, count, depth, rank)
        key: uint64_t = self.tree.keys(offset)[0]
        if count == 1 and key & self.layout.from_rank[rank] <= VALUE_MASK:
            return Branch(bound=value_of(key), one=0, other=BUILT)
        return self.runs.branch_of(offset, count)

    def _add_terms(
        self, node: pointer[OpenSum], offset: uint32_t, count: uint32_t, depth: cython.int, rank: cython.int
    ) -> cython.void:
        branches = cython.declare(Branch[MOST_CHOICES])
        keys, from_rank = self.tree.keys(offset), address(self.layout.from_rank[0])
        digits: uint64_t = with_value(from_rank[rank], 0)
        at: uint32_t = 0
        self.arena.add_work(min(count, LONGEST_MERGED))
        while at < count and not keys[at] & digits:
            node.bound += value_of(keys[at])
            at += 1
        while at < count and not self.arena.aborted:
            chosen: cython.int = (
                self.layout.prefix_ranks + self.layout.rank_at[highest_bit(keys[at] & digits)]
            )
            leading: uint64_t = digits & ~from_rank[chosen + 1]
            letters: uint32_t = 0
            while at < count and not keys[at] & digits & ~from_rank[chosen]:
                alike: uint32_t = self._alike(keys + at, count - at, leading)
                branches[popcount(letters)] = self._branch(offset + _KEY_UNITS * at, alike, depth, chosen + 1)
                letters |= bit((keys[at] & leading) >> self.layout.shifts[chosen])
                at += alike
            self._add_choice(node, chosen, letters, branches, depth)

    def _alike(self, keys: pointer[cython.const[uint64_t]], count: uint32_t, mask: uint64_t) -> uint32_t:
        """How many keys have the first one's bits under the mask."""
        low: uint32_t = 1
        while count - low > LONGEST_MERGED:
            middle: uint32_t = low + (count - low) // 2
            if (keys[middle] ^ keys[0]) & mask:
                count = middle
            else:
                low = middle + 1
        while low < count and not (keys[low] ^ keys[0]) & mask:
            low += 1
        return low

    def _add_choice(
        self,
        node: pointer[OpenSum],
        rank: cython.int,
        letters: uint32_t,
        branches: pointer[cython.const[Branch]],
        depth: cython.int,
    ) -> cython.void:
        offset = self.tree.allocate(depth, sizeof(Branch) * popcount(letters))
        if not offset:
            return
        best: int32_t = 0
        for index in range(popcount(letters)):
            self.tree.branch(offset)[index] = branches[index]
            best = max(best, branches[index].bound)
        node.choices[node.count] = ChoiceNode(letters=letters, branches=offset, best=best, least=best)
        node.count += 1
        node.ranks |= bit(rank)
        node.bound += best

    def _close(self, node: pointer[cython.const[OpenSum]], depth: cython.int) -> Branch:
        offset: uint32_t = self.tree.allocate(depth, sum_size(node.count)) if node.count else 0
        if offset:
            self.tree.sum(offset).ranks = node.ranks
            for index in range(node.count):
                self.tree.sum(offset).choices[index] = node.choices[node.count - 1 - index]
        return Branch(bound=node.bound, one=offset, other=BUILT)
