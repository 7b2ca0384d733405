"""Makes one layer of the tree from a group of paths, by a counting sort on their first open cells."""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, prefetch
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.proof.arena import OUT_OF_MEMORY, UNIT_BYTES, Arena
from cython.cimports.engine.ruzzle.kernels.proof.path_sorter import COUNT_SHIFT, PREFETCH_AHEAD
from cython.cimports.engine.ruzzle.kernels.proof.tree import BUILT, Branch, ChoiceNode, sum_size
from cython.cimports.engine.ruzzle.kernels.proof.tree_allocator import TreeAllocator
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import (
    DIGIT_BITS,
    DIGIT_MASK,
    ENDED,
    MOST_OPEN,
    VALUE_MASK,
    WordPath,
    make_key,
    take_key,
)
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class PathSorter:
    def __init__(self, arena: Arena, tree: TreeAllocator) -> None:
        self.arena, self.tree = arena, tree

    def begin(self, paths: pointer[WordPath], count: cython.size_t) -> cython.void:
        """The paths must be the last thing that was taken from the arena."""
        self.paths, self.half = paths, count
        room = self.arena.allocate(count * (sizeof(WordPath) + sizeof(uint16_t)))
        if room:
            self.keys = cast(pointer[uint16_t], paths + 2 * count)
        else:
            self.arena.aborted = OUT_OF_MEMORY
        memset(self.tallies, 0, sizeof(self.tallies))
        memset(self.digits, 0, sizeof(self.digits))

    def step(self, branch: pointer[Branch], depth: cython.int) -> cython.void:
        """Builds a branch of one path, whose bound is exact already."""
        key = take_key(self.paths + branch.one)
        offset: uint32_t = 0 if key == ENDED else self.tree.allocate(depth, sum_size(1) + sizeof(Branch))
        if offset:
            onward: uint32_t = offset + sum_size(1) // UNIT_BYTES
            self.tree.sum(offset).ranks = bit(key >> DIGIT_BITS)
            self.tree.sum(offset).choices[0] = ChoiceNode(
                letters=bit(key & DIGIT_MASK), branches=onward, best=branch.bound
            )
            self.tree.branch(onward)[0] = branch[0]
        branch.one, branch.other = offset, BUILT

    def sort(self, branch: pointer[Branch], depth: cython.int) -> cython.void:
        """It leaves only the ended paths' value in `bound`, and the choices without their `best`."""
        group, count = self.paths + branch.one, cast(uint32_t, -branch.other)
        start: uint32_t = branch.one + self.half if branch.one < self.half else branch.one - self.half
        ranks: uint32_t = self._take_keys(group, count) & (bit(MOST_OPEN) - 1)  # without ENDED's
        self.arena.add_work(count)
        offset: uint32_t = self.tree.allocate(depth, sum_size(popcount(ranks))) if ranks else 0
        branch.one, branch.other = 0, BUILT
        if not offset or self.arena.aborted:
            return
        self._tally(group, count)
        self.tree.sum(offset).ranks = ranks
        choice: pointer[ChoiceNode] = self.tree.sum(offset).choices
        while ranks:
            start = self._open_choice(choice, lowest_bit(ranks), start, depth)
            ranks = without_lowest(ranks)
            choice += 1
        if not self.arena.aborted:
            self.targets[ENDED] = start
            self._scatter(group, count)
            branch.one, branch.bound, self.tallies[ENDED] = offset, cast(int32_t, self.tallies[ENDED]), 0

    def _take_keys(self, group: pointer[WordPath], count: uint32_t) -> uint32_t:
        """Leaves each path's key in `keys`, and returns a bit for each rank met."""
        keys, ranks = self.keys, cast(uint32_t, 0)
        for index in range(count):
            key = take_key(group + index)
            keys[index] = key
            ranks |= bit(key >> DIGIT_BITS)
        return ranks

    def _tally(self, group: pointer[cython.const[WordPath]], count: uint32_t) -> cython.void:
        keys = self.keys
        for index in range(count):
            key: cython.uint = keys[index]
            self.tallies[key] += bit(COUNT_SHIFT) | (group[index].low & VALUE_MASK)
            self.digits[key >> DIGIT_BITS] |= bit(key & DIGIT_MASK)

    def _open_choice(
        self, choice: pointer[ChoiceNode], rank: cython.int, start: uint32_t, depth: cython.int
    ) -> uint32_t:
        """Gives each digit a branch, and its paths a stretch from `start`. It returns their end."""
        digits: uint32_t = self.digits[rank]
        self.digits[rank] = 0
        choice.letters, choice.branches = digits, self.tree.allocate(depth, sizeof(Branch) * popcount(digits))
        if not choice.branches:
            return start
        branch = self.tree.branch(choice.branches)
        while digits:
            key: cython.int = make_key(rank, lowest_bit(digits))
            digits = without_lowest(digits)
            count: int32_t = self.tallies[key] >> COUNT_SHIFT
            branch[0] = Branch(bound=cast(int32_t, self.tallies[key]), one=start, other=-count)
            self.tallies[key], self.targets[key] = 0, start
            start += count
            branch += 1
        return start

    def _scatter(self, group: pointer[cython.const[WordPath]], count: uint32_t) -> cython.void:
        keys, paths = self.keys, self.paths
        for index in range(count):
            key: cython.uint = keys[index]
            target: uint32_t = self.targets[key]
            self.targets[key] = target + 1
            paths[target] = group[index]
            prefetch(paths + target + PREFETCH_AHEAD)
