"""Closes one class: finds its boards that reach a threshold, and rules out all the others.

It fixes the open cells one by one, merges each letter's branch into the rest of the tree, and drops the
letter if the bound is then too low.
"""

from collections.abc import Callable, Sequence

import cython
from cython import cast, cclass, cfunc, final, nogil, pointer
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bounds import Bounds
from cython.cimports.engine.ruzzle.kernels.pages import Pages
from cython.cimports.engine.ruzzle.kernels.scorer import Scorer
from cython.cimports.engine.ruzzle.kernels.sorter import Sorter
from cython.cimports.engine.ruzzle.kernels.spellings import MOST_CHOICES, MOST_OPEN, Spellings
from cython.cimports.engine.ruzzle.kernels.tree import BRANCH_PLACES, BUILT, NOTHING, Branch, Choice, Sum
from cython.cimports.engine.ruzzle.kernels.workspace import FULL, NONE, Workspace
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_BOARDS = cython.declare(cython.int, 8192)  # of one value, in one class


@final
@cclass
class Closer:
    space: Workspace
    scorer: Scorer
    spellings: Spellings
    bounds: Bounds
    pages: Pages
    sorter: Sorter
    open_count: cython.int
    cells: cython.int[MOST_OPEN]  # by rank
    letters: uint32_t[64]  # by cell
    tiles: uint8_t[64]
    needed: int64_t  # the least value that is still of interest
    winners: pointer[uint8_t]
    winner_count: cython.int
    value = cython.declare(int64_t, visibility="readonly")

    def __init__(self, scorer: Scorer, memory_bytes: int) -> None:
        """The scorer must have its shape."""
        self.scorer, self.space = scorer, Workspace(memory_bytes)
        self.pages = Pages(self.space)
        self.spellings, self.sorter = Spellings(self.space, scorer), Sorter(self.space, self.pages)
        self.bounds = Bounds(self.space, self.pages, self.sorter)
        self.winners = cast(pointer[uint8_t], calloc(MOST_BOARDS, 64))
        if not self.winners:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.winners)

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
        self.winner_count = 0
        self.space.begin(cancelled)
        with nogil:
            self._search()
        return self.space.trouble == NONE

    @property
    def work(self) -> int:
        """Spent on the last class: a clock that ticks the same on every run."""
        return self.space.work()

    def boards(self) -> tuple[list[bytes], bool]:
        """The class's boards that are worth `value`, and whether it has more of them."""
        cells = self.scorer.cells
        return [
            self.winners[64 * n : 64 * n + cells] for n in range(self.winner_count)
        ], self.needed > self.value

    @cfunc
    @nogil
    def _search(self) -> cython.void:
        if not self.open_count:
            self._score()
            return
        self.spellings.list_all(self.letters, self.cells, self.open_count)
        self.sorter.begin(self.spellings.found, self.spellings.count)
        if self.spellings.total_value >> 31:
            self.space.trouble = FULL
        self.pages.begin()
        root = Branch(bound=self.spellings.total_value, one=0, other=-cast(int32_t, self.spellings.count))
        if self._reaches(cython.address(root), 0, 0):
            self._fix(0, root.bound, self.pages.sum(root.one))

    @cfunc
    @nogil
    def _reaches(self, branch: pointer[Branch], level: cython.int, others: int32_t) -> cython.bint:
        """Whether the branch and the others may be worth what is needed. If so, it is built."""
        if branch.other != BUILT and others + branch.bound >= self.needed and not self.space.trouble:
            self.bounds.build(branch, level, self.needed - others - 1)
        return others + branch.bound >= self.needed and not self.space.trouble

    @cfunc
    @nogil
    def _fix(self, rank: cython.int, bound: int32_t, node: pointer[Sum]) -> cython.void:
        """Tries each letter on the cell of this rank. `node` has no choice of an earlier rank."""
        if rank == self.open_count:
            self._score()
            return
        has_choice: cython.int = node.ranks >> rank & 1
        choice = node.choices[0] if has_choice else Choice(letters=0, branches=0, best=0)
        others: int32_t = bound - choice.best
        letters: uint32_t = self.letters[self.cells[rank]]
        merged = cython.declare(Sum)
        self.space.spend(100)
        for digit in range(1, popcount(letters) + 1):
            self.tiles[self.cells[rank]] = lowest_bit(letters)
            letters &= letters - 1
            place: uint32_t = choice.branches if choice.letters >> digit & 1 else NOTHING
            choice.branches += BRANCH_PLACES * (choice.letters >> digit & 1)
            branch = self.pages.branch(place)
            if not self._reaches(branch, self.pages.owner(place), others):
                continue
            # The next cell's branches are built as they are tried, against a higher floor.
            loss = self.bounds.merge(
                rank + 1,
                node.ranks & ~bit(rank),
                node.choices + has_choice,
                self.pages.sum(branch.one),
                cython.address(merged),
                bit(rank + 1),
            )
            if others + branch.bound - loss >= self.needed and not self.space.trouble:
                self._fix(rank + 1, others + branch.bound - loss, cython.address(merged))
            self.pages.release(rank + 1)

    @cfunc
    @nogil
    def _score(self) -> cython.void:
        value = self.scorer.score(self.tiles)
        self.space.spend(16 * self.scorer.cells * self.scorer.cells)
        if value < self.needed:
            return
        if value > self.value:
            self.value = self.needed = value
            self.winner_count = 0
        if self.winner_count == MOST_BOARDS:
            self.needed = value + 1
        else:
            memcpy(self.winners + 64 * self.winner_count, self.tiles, 64)
            self.winner_count += 1
