"""Works out as much of the tree as a bound needs.

A branch starts as a plain total, which is sound but loose. Only the highest branch of a choice sets the
bound, so most are never built. Once the search is aborted, no bound may be used.
"""

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.engine.native import popcount, prefetch
from cython.cimports.engine.ruzzle.kernels.bit_sets import only_lowest, without_lowest
from cython.cimports.engine.ruzzle.kernels.proof.arena import Arena
from cython.cimports.engine.ruzzle.kernels.proof.bounds import ChoiceMerge
from cython.cimports.engine.ruzzle.kernels.proof.path_sorter import PathSorter
from cython.cimports.engine.ruzzle.kernels.proof.tree import (
    BRANCH_UNITS,
    BUILT,
    ONE_PATH,
    ZERO_BRANCH,
    Branch,
    ChoiceNode,
    SumNode,
    sum_size,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree_allocator import TreeAllocator
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import DIGIT_BITS, DIGIT_MASK, MOST_OPEN
from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Bounds:
    def __init__(self, arena: Arena, tree: TreeAllocator, sorter: PathSorter) -> None:
        self.arena, self.tree, self.sorter = arena, tree, sorter

    def build(self, branch: pointer[Branch], depth: cython.int, floor: int32_t) -> cython.void:
        """Builds an unbuilt branch in its own depth's pages, unless its bound first falls to `floor`."""
        if branch.other == ONE_PATH:
            self.sorter.step(branch, depth)
        elif branch.other < 0:
            self._build_group(branch, depth)
        else:
            self._build_total(branch, depth, floor)

    def _build_group(self, branch: pointer[Branch], depth: cython.int) -> cython.void:
        self.sorter.sort(branch, depth)
        node = self.tree.sum(branch.one)
        for index in range(popcount(node.ranks)):
            self._tighten(depth, node.choices + index, 0)
            branch.bound += node.choices[index].best

    def _build_total(self, branch: pointer[Branch], depth: cython.int, floor: int32_t) -> cython.void:
        left, right = self.tree.branch(branch.one), self.tree.branch(branch.other)
        if left.other != BUILT and left.bound + right.bound > floor:
            self.build(left, self.tree.depth_of(branch.one), floor - right.bound)
        if right.other != BUILT and left.bound + right.bound > floor:
            self.build(right, self.tree.depth_of(branch.other), floor - left.bound)
        bound: int32_t = left.bound + right.bound
        both_built: cython.bint = left.other == BUILT and right.other == BUILT
        if both_built and not (left.one and right.one):
            branch[0] = Branch(bound=bound, one=left.one | right.one, other=BUILT)  # one of them is 0
        elif both_built and bound > floor:
            one, other = self.tree.sum(left.one), self.tree.sum(right.one)
            offset = self.tree.allocate(depth, sum_size(popcount(one.ranks | other.ranks)))
            if offset:
                bound -= self.merge(depth, one.ranks, one.choices, other, self.tree.sum(offset), 0)
                branch[0] = Branch(bound=bound, one=offset, other=BUILT)
        else:
            branch.bound = min(branch.bound, bound)

    def merge(
        self,
        depth: cython.int,
        ranks: uint32_t,
        choices: pointer[cython.const[ChoiceNode]],
        other: pointer[SumNode],
        merged: pointer[SumNode],
        loose: uint32_t,
    ) -> int32_t:
        """Adds two sums, and returns how far below their total the bound falls.

        `loose` is the bit of the first rank if its choice is not to be tightened, or 0.
        """
        merges = cython.declare(ChoiceMerge[MOST_OPEN])
        at = cython.declare(ChoiceMerge)
        at.one, at.other, at.merged = choices, address(other.choices[0]), address(merged.choices[0])
        theirs: uint32_t = other.ranks
        pending: uint32_t = ranks | theirs
        merged.ranks = pending
        count: cython.int = 0
        # It copies every choice and lists those that both sums have. To need no jump, each turn writes to
        # the list, and the count moves on only where both have the rank.
        while pending:
            rank: uint32_t = only_lowest(pending)
            pending ^= rank
            merges[count] = at
            count += (ranks & theirs & rank) != 0
            at.merged[0] = (at.one if ranks & rank else at.other)[0]
            at.one += cast(cython.int, (ranks & rank) != 0)
            at.other += cast(cython.int, (theirs & rank) != 0)
            at.merged += 1
        # Pass by pass, so that the cache misses overlap.
        for index in range(count):
            prefetch(self.tree.branch(merges[index].one.branches))
            prefetch(self.tree.branch(merges[index].other.branches))
        for index in range(count):
            self._merge_choices(depth, merges[index].one, merges[index].other, merges[index].merged)
        loss: int32_t = 0
        for index in range(count):
            at = merges[index]
            least: int32_t = max(at.one.best, at.other.best)
            stays_loose: cython.bint = index == 0 and (loose & ranks & theirs) != 0
            if at.merged.best > least and not stays_loose:
                self._tighten(depth, at.merged, least)
            loss += at.one.best + at.other.best - at.merged.best
        return loss

    def _merge_choices(
        self,
        depth: cython.int,
        one: pointer[cython.const[ChoiceNode]],
        other: pointer[cython.const[ChoiceNode]],
        merged: pointer[ChoiceNode],
    ) -> cython.void:
        """Merges two choices into one whose branches are unbuilt totals."""
        mine: uint32_t = one.letters
        theirs: uint32_t = other.letters
        letters: uint32_t = mine | theirs
        offset = self.tree.allocate(depth, sizeof(Branch) * popcount(letters))
        if not offset:
            return
        branches = self.tree.branch(offset)
        self._copy_branches(branches, letters, one)
        self._copy_branches(branches, letters, other)
        best: int32_t = max(one.best, other.best)
        least: int32_t = best
        common: uint32_t = mine & theirs
        while common:
            below: uint32_t = only_lowest(common) - 1
            common = without_lowest(common)
            left: uint32_t = one.branches + BRANCH_UNITS * popcount(mine & below)
            right: uint32_t = other.branches + BRANCH_UNITS * popcount(theirs & below)
            bound: int32_t = self.tree.branch(left).bound + self.tree.branch(right).bound
            branches[popcount(letters & below)] = Branch(bound=bound, one=left, other=right)
            best = max(best, bound)
            prefetch(self.tree.sum(self.tree.branch(left).one if bound > least else 0))
            prefetch(self.tree.sum(self.tree.branch(right).one if bound > least else 0))
        merged[0] = ChoiceNode(letters=letters, branches=offset, best=best)

    def _copy_branches(
        self, branches: pointer[Branch], letters: uint32_t, choice: pointer[cython.const[ChoiceNode]]
    ) -> cython.void:
        """Copies a choice's branches. An unbuilt one is added to ZERO_BRANCH, so that it is built once."""
        pending: uint32_t = choice.letters
        offset: uint32_t = choice.branches
        while pending:
            source = self.tree.branch(offset)
            # All ones or 0, to choose between the two forms without a jump.
            unbuilt: cython.int = -cast(cython.int, (source.other != BUILT) & (source.other != ZERO_BRANCH))
            branches[popcount(letters & (only_lowest(pending) - 1))] = Branch(
                bound=source.bound,
                one=source.one & ~unbuilt | offset & unbuilt,
                other=source.other & ~unbuilt | ZERO_BRANCH & unbuilt,
            )
            pending = without_lowest(pending)
            offset += BRANCH_UNITS

    def _tighten(self, depth: cython.int, choice: pointer[ChoiceNode], best: int32_t) -> cython.void:
        """Builds the highest branch until that is a built one, or is no higher than `best`."""
        branches, count = self.tree.branch(choice.branches), popcount(choice.letters)
        while not self.arena.aborted:
            ranking: int64_t = 0  # a bound above its index, so that the search needs no jump
            for index in range(count):
                ranking = max(ranking, cast(int64_t, branches[index].bound) << DIGIT_BITS | index)
            top = branches + (ranking & DIGIT_MASK)
            highest: int32_t = ranking >> DIGIT_BITS
            if highest <= best or top.other == BUILT or top.other == ONE_PATH:
                best = max(best, highest)
                break
            self.build(top, depth, best)
            if top.other == BUILT:
                best = max(best, top.bound)
                if best == highest:
                    break
        choice.best = best
