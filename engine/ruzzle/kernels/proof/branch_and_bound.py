"""Closes one class: finds its boards that reach a threshold, and rules out all the others.

It fixes the open cells one by one, merges each letter's branch into the rest of the tree, and drops the
letter if the bound is then too low.
"""

from collections.abc import Callable, Mapping, Sequence

import cython
from cython import cast, nogil, pointer
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS, MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.proof.arena import (
    NOT_ABORTED,
    OUT_OF_MEMORY,
    WORK_PER_CELL_PAIR,
    WORK_PER_FIX,
    Arena,
    TreeAllocator,
)
from cython.cimports.engine.ruzzle.kernels.proof.branch_and_bound import MOST_BOARDS
from cython.cimports.engine.ruzzle.kernels.proof.runs import Runs
from cython.cimports.engine.ruzzle.kernels.proof.term_sorter import TermList, TermSorter
from cython.cimports.engine.ruzzle.kernels.proof.terms import MOST_CHOICES, MOST_OPEN, TermLayout
from cython.cimports.engine.ruzzle.kernels.proof.tightener import Tightener
from cython.cimports.engine.ruzzle.kernels.proof.tree import (
    BRANCH_UNITS,
    BUILT,
    ZERO_BRANCH,
    Branch,
    ChoiceNode,
    SumNode,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree_builder import TreeBuilder
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import Corrections, PathLister
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import INT32_MAX, int32_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy


class BranchAndBound:
    def __init__(self, scorer: Scorer, memory_bytes: int, vectors: bool = True) -> None:
        """The scorer must have its shape."""
        self.scorer, self.arena, self.layout = scorer, Arena(memory_bytes), TermLayout()
        self.tree, terms = TreeAllocator(self.arena), TermList(self.arena)
        self.lister = PathLister(scorer, terms, Corrections(self.layout, terms, scorer))
        self.builder = TreeBuilder(TermSorter(terms), Runs(self.layout, self.tree, vectors))
        self.tightener = Tightener(self.builder)
        self.best_boards = cast(pointer[uint8_t], calloc(MOST_BOARDS, MAX_CELLS))
        if not self.best_boards:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.best_boards)

    def close(
        self,
        letters: Sequence[int],
        order: Sequence[int],
        stand_ins: Sequence[Mapping[int, int]],
        mirrors: Sequence[int],
        threshold: int,
        cancelled: Callable[[], bool],
    ) -> bool:
        """False if it was cancelled, or the class must be split.

        `letters` is a bit set for each cell, empty if it is blocked. `order` is the cells with more than one,
        and `stand_ins` is for each of those, as `Corrections` takes it. So is `mirrors`: a cell that is fixed
        before it, and whose letter must be no later in the alphabet; or the cell itself.
        """
        if len(order) > MOST_OPEN or max([each.bit_count() for each in letters]) > MOST_CHOICES:
            return False
        cells = cython.declare(cython.int[MOST_OPEN])
        for rank in range(len(order)):
            cells[rank], self.mirrors[rank] = order[rank], mirrors[rank]
        for cell in range(self.scorer.cells):
            self.letters[cell] = letters[cell]
            self.tiles[cell] = lowest_bit(self.letters[cell]) if self.letters[cell] else MAX_LETTERS
        if not self.layout.lay_out(self.letters, cells, len(order)):
            return False
        self.lister.corrections.begin(stand_ins)
        self.value = self.needed = threshold
        self.best_count = 0
        self.arena.begin(cancelled)
        with nogil:
            self._search()
        return self.arena.aborted == NOT_ABORTED

    @property
    def work(self) -> int:
        """Spent on the last class: a clock that ticks the same on every run."""
        return self.arena.work()

    def boards(self) -> tuple[list[bytes], bool]:
        """The class's boards that are worth `value`, and whether it has more of them."""
        cells = self.scorer.cells
        return [
            self.best_boards[MAX_CELLS * n : MAX_CELLS * n + cells] for n in range(self.best_count)
        ], self.needed > self.value

    def _search(self) -> cython.void:
        if not self.layout.open_count:
            self._score()
            return
        self.lister.list_all(self.letters)
        if self.lister.terms.total > INT32_MAX:  # a bound would overflow; half of the class may not
            self.arena.aborted = OUT_OF_MEMORY
        if not self.arena.aborted:
            self.builder.sorter.sort(self.layout.prefix_bits)
        if self.arena.aborted:
            return
        self.builder.runs.has_repeats = self.builder.sorter.kept_repeats
        self.tree.begin()
        root = self.builder.build_prefix(0, 0)
        if root.bound >= self.needed and not self.arena.aborted:
            self._fix(0, root.bound, self.tree.sum(root.one))

    def _reaches(
        self, branch: pointer[Branch], depth: cython.int, rank: cython.int, others: int32_t
    ) -> cython.bint:
        """Whether the branch and the others may be worth what is needed. If so, it is built or a run."""
        if branch.other > BUILT and others + branch.bound >= self.needed and not self.arena.aborted:
            self.tightener.build(branch, depth, rank, self.needed - others - 1)
        return others + branch.bound >= self.needed and not self.arena.aborted

    def _fix(self, rank: cython.int, bound: int32_t, node: pointer[SumNode]) -> cython.void:
        """Tries each letter on the cell of this rank. `node` has no choice of an earlier rank."""
        if rank == self.layout.open_count:
            self._score()
            return
        has_choice: cython.int = node.ranks >> rank & 1
        choice = node.choices[0] if has_choice else ChoiceNode(letters=0, branches=0, best=0, least=0)
        others: int32_t = bound - choice.best
        letters: uint32_t = self.letters[self.layout.cells[rank]]
        merged = cython.declare(SumNode)
        self.arena.add_work(WORK_PER_FIX)
        for digit in range(1, popcount(letters) + 1):
            self.tiles[self.layout.cells[rank]] = lowest_bit(letters)
            letters = without_lowest(letters)
            offset: uint32_t = choice.branches if choice.letters >> digit & 1 else ZERO_BRANCH
            choice.branches += BRANCH_UNITS * (choice.letters >> digit & 1)
            if self.tiles[self.layout.cells[rank]] < self.tiles[self.mirrors[rank]]:
                continue
            if not self._reaches(self.tree.branch(offset), self.tree.depth_of(offset), rank + 1, others):
                continue
            branch = self.builder.with_node(self.tree.branch(offset), rank + 1, rank + 1)
            total: int32_t = others + branch.bound
            total -= self.tightener.merge(
                rank + 1,
                node.ranks & ~bit(rank),
                node.choices + has_choice,
                self.tree.sum(branch.one),
                cython.address(merged),
            )
            # The next cell's branches are built as they are tried, against a higher floor.
            total -= self.tightener.tighten(
                rank + 1, cython.address(merged), merged.ranks & ~bit(rank + 1), total - self.needed + 1
            )
            if total >= self.needed and not self.arena.aborted:
                self._fix(rank + 1, total, cython.address(merged))
            self.tree.release(rank + 1)

    def _score(self) -> cython.void:
        value = self.scorer.score(self.tiles)
        self.arena.add_work(WORK_PER_CELL_PAIR * self.scorer.cells * self.scorer.cells)
        if value < self.needed:
            return
        if value > self.value:
            self.value = self.needed = value
            self.best_count = 0
        if self.best_count == MOST_BOARDS:
            self.needed = value + 1
        else:
            memcpy(self.best_boards + MAX_CELLS * self.best_count, self.tiles, MAX_CELLS)
            self.best_count += 1
