"""Works out as much of the tree as a bound needs.

A branch starts as a plain total, which is sound but loose. Only the highest branch of a choice sets the
bound, so most are never built. Once the workspace has trouble, no bound may be used.
"""

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.engine.native import popcount, prefetch
from cython.cimports.engine.ruzzle.kernels.pages import Pages
from cython.cimports.engine.ruzzle.kernels.sorter import Sorter
from cython.cimports.engine.ruzzle.kernels.spellings import MOST_OPEN
from cython.cimports.engine.ruzzle.kernels.tree import (
    BRANCH_PLACES,
    BUILT,
    LONE,
    NOTHING,
    Branch,
    Choice,
    Sum,
    sum_size,
)
from cython.cimports.engine.ruzzle.kernels.workspace import Workspace
from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

# Two choices of one rank, and the one that they become.
Meeting = cython.struct(
    one=pointer[cython.const[Choice]], other=pointer[cython.const[Choice]], merged=pointer[Choice]
)


class Bounds:
    def __init__(self, space: Workspace, pages: Pages, sorter: Sorter) -> None:
        self.space, self.pages, self.sorter = space, pages, sorter

    def build(self, branch: pointer[Branch], level: cython.int, floor: int32_t) -> cython.void:
        """Builds an unbuilt branch in its own level's pages, unless its bound first falls to `floor`."""
        if branch.other == LONE:
            self.sorter.step(branch, level)
        elif branch.other < 0:
            self._build_group(branch, level)
        else:
            self._build_total(branch, level, floor)

    def _build_group(self, branch: pointer[Branch], level: cython.int) -> cython.void:
        self.sorter.sort(branch, level)
        node = self.pages.sum(branch.one)
        for index in range(popcount(node.ranks)):
            self._tighten(level, node.choices + index, 0)
            branch.bound += node.choices[index].best

    def _build_total(self, branch: pointer[Branch], level: cython.int, floor: int32_t) -> cython.void:
        left, right = self.pages.branch(branch.one), self.pages.branch(branch.other)
        if left.other != BUILT and left.bound + right.bound > floor:
            self.build(left, self.pages.owner(branch.one), floor - right.bound)
        if right.other != BUILT and left.bound + right.bound > floor:
            self.build(right, self.pages.owner(branch.other), floor - left.bound)
        bound: int32_t = left.bound + right.bound
        both_built: cython.bint = left.other == BUILT and right.other == BUILT
        if both_built and not (left.one and right.one):
            branch[0] = Branch(bound=bound, one=left.one | right.one, other=BUILT)
        elif both_built and bound > floor:
            one, other = self.pages.sum(left.one), self.pages.sum(right.one)
            place = self.pages.grab(level, sum_size(popcount(one.ranks | other.ranks)))
            if place:
                bound -= self.merge(level, one.ranks, one.choices, other, self.pages.sum(place), 0)
                branch[0] = Branch(bound=bound, one=place, other=BUILT)
        else:
            branch.bound = min(branch.bound, bound)

    def merge(
        self,
        level: cython.int,
        ranks: uint32_t,
        choices: pointer[cython.const[Choice]],
        other: pointer[Sum],
        merged: pointer[Sum],
        loose: uint32_t,
    ) -> int32_t:
        """Adds two sums, and returns how far below their total the bound falls.

        `loose` is the bit of the first rank if its choice is not to be tightened, or 0.
        """
        meetings = cython.declare(Meeting[MOST_OPEN])
        at = cython.declare(Meeting)
        at.one, at.other, at.merged = choices, address(other.choices[0]), address(merged.choices[0])
        theirs: uint32_t = other.ranks
        pending: uint32_t = ranks | theirs
        merged.ranks = pending
        count: cython.int = 0
        while pending:
            rank: uint32_t = pending & -pending
            pending ^= rank
            meetings[count] = at
            count += ranks & theirs & rank != 0
            at.merged[0] = (at.one if ranks & rank else at.other)[0]
            at.one += cast(cython.int, ranks & rank != 0)
            at.other += cast(cython.int, theirs & rank != 0)
            at.merged += 1
        # Pass by pass, so that the cache misses overlap.
        for index in range(count):
            prefetch(self.pages.branch(meetings[index].one.branches))
            prefetch(self.pages.branch(meetings[index].other.branches))
        for index in range(count):
            self._pair(level, meetings[index].one, meetings[index].other, meetings[index].merged)
        loss: int32_t = 0
        for index in range(count):
            at = meetings[index]
            least: int32_t = max(at.one.best, at.other.best)
            if at.merged.best > least and (index or not loose & ranks & theirs):
                self._tighten(level, at.merged, least)
            loss += at.one.best + at.other.best - at.merged.best
        return loss

    def _pair(
        self,
        level: cython.int,
        one: pointer[cython.const[Choice]],
        other: pointer[cython.const[Choice]],
        merged: pointer[Choice],
    ) -> cython.void:
        """Merges two choices into one whose branches are unbuilt totals."""
        mine: uint32_t = one.letters
        theirs: uint32_t = other.letters
        letters: uint32_t = mine | theirs
        place = self.pages.grab(level, sizeof(Branch) * popcount(letters))
        if not place:
            return
        branches = self.pages.branch(place)
        self._refer(branches, letters, one)
        self._refer(branches, letters, other)
        best: int32_t = max(one.best, other.best)
        least: int32_t = best
        common: uint32_t = mine & theirs
        while common:
            below: uint32_t = (common & -common) - 1
            common &= common - 1
            left: uint32_t = one.branches + BRANCH_PLACES * popcount(mine & below)
            right: uint32_t = other.branches + BRANCH_PLACES * popcount(theirs & below)
            bound: int32_t = self.pages.branch(left).bound + self.pages.branch(right).bound
            branches[popcount(letters & below)] = Branch(bound=bound, one=left, other=right)
            best = max(best, bound)
            prefetch(self.pages.sum(self.pages.branch(left).one if bound > least else 0))
            prefetch(self.pages.sum(self.pages.branch(right).one if bound > least else 0))
        merged[0] = Choice(letters=letters, branches=place, best=best)

    def _refer(
        self, branches: pointer[Branch], letters: uint32_t, choice: pointer[cython.const[Choice]]
    ) -> cython.void:
        """Copies a choice's branches. An unbuilt one is totalled with NOTHING, so that it is built once."""
        pending: uint32_t = choice.letters
        place: uint32_t = choice.branches
        while pending:
            source = self.pages.branch(place)
            unbuilt: cython.int = -cast(cython.int, (source.other != BUILT) & (source.other != NOTHING))
            branches[popcount(letters & ((pending & -pending) - 1))] = Branch(
                bound=source.bound,
                one=source.one & ~unbuilt | place & unbuilt,
                other=source.other & ~unbuilt | NOTHING & unbuilt,
            )
            pending &= pending - 1
            place += BRANCH_PLACES

    def _tighten(self, level: cython.int, choice: pointer[Choice], best: int32_t) -> cython.void:
        """Builds the highest branch until that is a built one, or is no higher than `best`."""
        branches, count = self.pages.branch(choice.branches), popcount(choice.letters)
        while not self.space.trouble:
            ranking: int64_t = 0  # a bound above its index, so that the search needs no jump
            for index in range(count):
                ranking = max(ranking, cast(int64_t, branches[index].bound) << 5 | index)
            top = branches + (ranking & 31)
            highest: int32_t = ranking >> 5
            if highest <= best or top.other == BUILT or top.other == LONE:
                best = max(best, highest)
                break
            self.build(top, level, best)
            if top.other == BUILT:
                best = max(best, top.bound)
                if best == highest:
                    break
        choice.best = best
