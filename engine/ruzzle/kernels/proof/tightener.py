"""Works out as much of the tree as a bound needs.

A branch starts as a plain total, which is sound but loose. Only the highest branch of a choice sets the
bound, so most are never built. The rest are built only until they fall to the *floor*, below which they no
longer matter, as in an alpha-beta search; a later call with a lower floor goes on from there.
Once the search is aborted, no bound may be used.
"""

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.engine.native import bit, highest_bit, popcount, prefetch
from cython.cimports.engine.ruzzle.kernels.bit_sets import only_lowest, without_lowest
from cython.cimports.engine.ruzzle.kernels.proof.terms import MOST_OPEN
from cython.cimports.engine.ruzzle.kernels.proof.tightener import (
    INDEX_BITS,
    INDEX_MASK,
    LINE_UNITS,
    ChoiceMerge,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree import (
    BRANCH_UNITS,
    BUILT,
    LOOSE,
    ZERO_BRANCH,
    Branch,
    ChoiceNode,
    SumNode,
    sum_size,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree_builder import TreeBuilder
from cython.cimports.libc.stdint import int32_t, int64_t, uint32_t


class Tightener:
    def __init__(self, builder: TreeBuilder) -> None:
        self.arena, self.tree, self.runs, self.builder = builder.arena, builder.tree, builder.runs, builder

    def build(
        self, branch: pointer[Branch], depth: cython.int, rank: cython.int, floor: int32_t
    ) -> cython.void:
        """Works out a total in its own depth's pages, unless its bound first falls to `floor`.

        The branch has no choice before this rank.
        """
        if branch.other != LOOSE:
            self._add(branch, depth, rank, floor)
        if branch.other == LOOSE:
            node = self.tree.sum(branch.one)
            branch.bound -= self.tighten(depth, node, node.ranks, branch.bound - floor)
            if branch.bound > floor:
                branch.other = BUILT

    def _add(
        self, branch: pointer[Branch], depth: cython.int, rank: cython.int, floor: int32_t
    ) -> cython.void:
        left, right = self.tree.branch(branch.one), self.tree.branch(branch.other)
        self._prefetch_content(left)
        self._prefetch_content(right)
        if left.other > BUILT and left.bound + right.bound > floor:
            self.build(left, self.tree.depth_of(branch.one), rank, floor - right.bound)
        if right.other > BUILT and left.bound + right.bound > floor:
            self.build(right, self.tree.depth_of(branch.other), rank, floor - left.bound)
        bound: int32_t = left.bound + right.bound
        ready: cython.bint = left.other <= BUILT and right.other <= BUILT and not self.arena.aborted
        if ready and not right.one and (left.other == BUILT or not right.bound):
            branch[0] = Branch(bound=bound, one=left.one, other=left.other)
        elif ready and not left.one and (right.other == BUILT or not left.bound):
            branch[0] = Branch(bound=bound, one=right.one, other=right.other)
        elif not ready or bound <= floor:
            branch.bound = min(branch.bound, bound)
        elif self.runs.can_add(left, right):
            self.runs.add(left, right, branch, depth, rank)
        else:
            self._add_nodes(left, right, branch, depth, rank)

    def _prefetch_content(self, branch: pointer[cython.const[Branch]]) -> cython.void:
        """Three cache lines of its node or run, or the parts of its total."""
        prefetch(self.tree.branch(branch.one))
        prefetch(self.tree.branch(branch.one + LINE_UNITS))
        prefetch(self.tree.branch(branch.other if branch.other > LOOSE else branch.one + 2 * LINE_UNITS))

    def _add_nodes(
        self,
        left: pointer[cython.const[Branch]],
        right: pointer[cython.const[Branch]],
        total: pointer[Branch],
        depth: cython.int,
        rank: cython.int,
    ) -> cython.void:
        first, second = self.builder.with_node(left, depth, rank), self.builder.with_node(right, depth, rank)
        bound: int32_t = first.bound + second.bound
        offset: uint32_t = first.one | second.one  # if one of them is 0
        if first.one and second.one:
            one, other = self.tree.sum(first.one), self.tree.sum(second.one)
            offset = self.tree.allocate(depth, sum_size(popcount(one.ranks | other.ranks)))
            if offset:
                bound -= self.merge(depth, one.ranks, one.choices, other, self.tree.sum(offset))
        total[0] = Branch(bound=bound, one=offset, other=LOOSE if first.one and second.one else BUILT)

    def merge(
        self,
        depth: cython.int,
        ranks: uint32_t,
        choices: pointer[cython.const[ChoiceNode]],
        other: pointer[SumNode],
        merged: pointer[SumNode],
    ) -> int32_t:
        """Adds two tight sums, and returns how far below their total the bound falls before tightening."""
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
            self._prefetch_branches(merges[index].one)
            self._prefetch_branches(merges[index].other)
        loss: int32_t = 0
        for index in range(count):
            at = merges[index]
            self._merge_choices(depth, at.one, at.other, at.merged)
            loss += at.one.best + at.other.best - at.merged.best
        return loss

    def tighten(self, depth: cython.int, node: pointer[SumNode], ranks: uint32_t, enough: int32_t) -> int32_t:
        """Lowers the choices of these, the node's last ranks, until they have lost `enough` or are tight.

        It returns their loss. The last rank goes first, since its small branches give way most cheaply.
        """
        loss: int32_t = 0
        choice: pointer[ChoiceNode] = address(node.choices[0]) + popcount(node.ranks)
        while ranks and loss < enough:
            rank: cython.int = highest_bit(ranks)
            ranks ^= bit(rank)
            choice -= 1
            before: int32_t = choice.best
            if before > choice.least:
                self._tighten_choice(depth, rank + 1, choice, max(choice.least, before - (enough - loss)))
                loss += before - choice.best
        return loss

    def _prefetch_branches(self, choice: pointer[cython.const[ChoiceNode]]) -> cython.void:
        prefetch(self.tree.branch(choice.branches))
        prefetch(self.tree.branch(choice.branches + LINE_UNITS))
        prefetch(self.tree.branch(choice.branches + BRANCH_UNITS * popcount(choice.letters) - 1))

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
        merged[0] = ChoiceNode(letters=letters, branches=offset, best=best, least=least)

    def _copy_branches(
        self, branches: pointer[Branch], letters: uint32_t, choice: pointer[cython.const[ChoiceNode]]
    ) -> cython.void:
        """Copies a choice's branches. A total is added to ZERO_BRANCH, so that it is built only once."""
        pending: uint32_t = choice.letters
        offset: uint32_t = choice.branches
        while pending:
            source = self.tree.branch(offset)
            # All ones or 0, to choose between the two forms without a jump.
            unbuilt: cython.int = -cast(cython.int, source.other > ZERO_BRANCH)
            branches[popcount(letters & (only_lowest(pending) - 1))] = Branch(
                bound=source.bound,
                one=source.one & ~unbuilt | offset & unbuilt,
                other=source.other & ~unbuilt | ZERO_BRANCH & unbuilt,
            )
            pending = without_lowest(pending)
            offset += BRANCH_UNITS

    def _tighten_choice(
        self, depth: cython.int, rank: cython.int, choice: pointer[ChoiceNode], floor: int32_t
    ) -> cython.void:
        """Builds the highest branch until that is a built one, or is no higher than `floor`."""
        branches, count = self.tree.branch(choice.branches), popcount(choice.letters)
        while not self.arena.aborted:
            ranking: int64_t = 0  # a bound above its index, so that the search needs no jump
            for index in range(count):
                ranking = max(ranking, cast(int64_t, branches[index].bound) * (INDEX_MASK + 1) + index)
            top = branches + (ranking & INDEX_MASK)
            highest: int32_t = ranking >> INDEX_BITS
            choice.best = max(highest, choice.least)
            if highest > floor and top.other > BUILT:
                self.build(top, depth, rank, floor)
            if top.other <= BUILT and top.bound > choice.least:
                choice.least = top.bound
                floor = max(floor, top.bound)
            if highest <= floor:
                return
