"""Closes one class: finds its boards that reach a threshold, and rules out all the others.

It fixes the open cells one by one, merges each letter's branch into the rest of the tree, and drops the
letter if the bound is then too low.
"""

from collections.abc import Callable, Sequence

import cython
from cython import cast, nogil, pointer
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.proof.arena import (
    NOT_ABORTED,
    OUT_OF_MEMORY,
    WORK_PER_CELL_PAIR,
    WORK_PER_FIX,
    Arena,
)
from cython.cimports.engine.ruzzle.kernels.proof.bounds import Bounds
from cython.cimports.engine.ruzzle.kernels.proof.branch_and_bound import MOST_BOARDS
from cython.cimports.engine.ruzzle.kernels.proof.path_sorter import PathSorter
from cython.cimports.engine.ruzzle.kernels.proof.tree import (
    BRANCH_UNITS,
    BUILT,
    ZERO_BRANCH,
    Branch,
    ChoiceNode,
    SumNode,
)
from cython.cimports.engine.ruzzle.kernels.proof.tree_allocator import TreeAllocator
from cython.cimports.engine.ruzzle.kernels.proof.word_paths import MOST_CHOICES, MOST_OPEN, PathLister
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import INT32_MAX, int32_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class BranchAndBound:
    def __init__(self, scorer: Scorer, memory_bytes: int) -> None:
        """The scorer must have its shape."""
        self.scorer, self.arena = scorer, Arena(memory_bytes)
        self.tree = TreeAllocator(self.arena)
        self.lister, self.sorter = PathLister(self.arena, scorer), PathSorter(self.arena, self.tree)
        self.bounds = Bounds(self.arena, self.tree, self.sorter)
        self.best_boards = cast(pointer[uint8_t], calloc(MOST_BOARDS, MAX_CELLS))
        if not self.best_boards:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.best_boards)

    def close(
        self, letters: Sequence[int], order: Sequence[int], threshold: int, cancelled: Callable[[], bool]
    ) -> bool:
        """`letters` is a bit set for each cell. False if it was cancelled, or the class must be split."""
        cells = [cell for cell in order if letters[cell].bit_count() > 1]
        if len(cells) > MOST_OPEN or max([each.bit_count() for each in letters]) > MOST_CHOICES:
            return False
        self.open_count = len(cells)
        for rank in range(self.open_count):
            self.cells[rank] = cells[rank]
        for cell in range(self.scorer.cells):
            self.letters[cell] = letters[cell]
            self.tiles[cell] = lowest_bit(self.letters[cell])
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
        if not self.open_count:
            self._score()
            return
        self.lister.list_all(self.letters, self.cells, self.open_count)
        self.sorter.begin(self.lister.found, self.lister.count)
        if self.lister.total_value > INT32_MAX:  # a bound would overflow; half of the class may not
            self.arena.aborted = OUT_OF_MEMORY
        self.tree.begin()
        root = Branch(bound=self.lister.total_value, one=0, other=-cast(int32_t, self.lister.count))
        if self._reaches(cython.address(root), 0, 0):
            self._fix(0, root.bound, self.tree.sum(root.one))

    def _reaches(self, branch: pointer[Branch], depth: cython.int, others: int32_t) -> cython.bint:
        """Whether the branch and the others may be worth what is needed. If so, it is built."""
        if branch.other != BUILT and others + branch.bound >= self.needed and not self.arena.aborted:
            self.bounds.build(branch, depth, self.needed - others - 1)
        return others + branch.bound >= self.needed and not self.arena.aborted

    def _fix(self, rank: cython.int, bound: int32_t, node: pointer[SumNode]) -> cython.void:
        """Tries each letter on the cell of this rank. `node` has no choice of an earlier rank."""
        if rank == self.open_count:
            self._score()
            return
        has_choice: cython.int = node.ranks >> rank & 1
        choice = node.choices[0] if has_choice else ChoiceNode(letters=0, branches=0, best=0)
        others: int32_t = bound - choice.best
        letters: uint32_t = self.letters[self.cells[rank]]
        merged = cython.declare(SumNode)
        self.arena.add_work(WORK_PER_FIX)
        for digit in range(1, popcount(letters) + 1):
            self.tiles[self.cells[rank]] = lowest_bit(letters)
            letters = without_lowest(letters)
            offset: uint32_t = choice.branches if choice.letters >> digit & 1 else ZERO_BRANCH
            choice.branches += BRANCH_UNITS * (choice.letters >> digit & 1)
            branch = self.tree.branch(offset)
            if not self._reaches(branch, self.tree.depth_of(offset), others):
                continue
            # The next cell's branches are built as they are tried, against a higher floor.
            loss = self.bounds.merge(
                rank + 1,
                node.ranks & ~bit(rank),
                node.choices + has_choice,
                self.tree.sum(branch.one),
                cython.address(merged),
                bit(rank + 1),
            )
            if others + branch.bound - loss >= self.needed and not self.arena.aborted:
                self._fix(rank + 1, others + branch.bound - loss, cython.address(merged))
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
