"""Closes one class: finds its boards that reach a threshold, and rules out all the others.

It fixes the open cells one by one and drops each branch whose bound is too low. At first it merges trees,
for a tight bound; near the threshold it only stacks the pending choices, which allocates nothing.
"""

from collections.abc import Callable, Sequence

import cython
from cython import cast, cclass, cfunc, final, nogil, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bounds import Bounds, Sum
from cython.cimports.engine.ruzzle.kernels.scorer import Scorer
from cython.cimports.engine.ruzzle.kernels.spellings import MOST_CHOICES, MOST_OPEN, Spelling, Spellings
from cython.cimports.engine.ruzzle.kernels.workspace import FULL, NONE, Workspace
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_BOARDS = cython.declare(cython.int, 8192)  # of one value, in one class
WORTH_MERGING = cython.declare(cython.double, 1.9)  # a bound of so many times the threshold

# For each rank: how many choices are stacked, and the sum of their own bounds.
Pending = cython.struct(count=int32_t[MOST_OPEN], bound=int32_t[MOST_OPEN])


@final
@cclass
class Closer:
    space: Workspace
    scorer: Scorer
    spellings: Spellings
    bounds: Bounds
    open_count: cython.int
    cells: cython.int[MOST_OPEN]  # by rank
    letters: uint32_t[64]  # by cell
    tiles: uint8_t[64]
    stacks: pointer[uint32_t]  # that of rank r starts at 2**r, and can never hold more than that
    needed: int64_t  # the least value that is still of interest
    winners: pointer[uint8_t]
    winner_count: cython.int
    value = cython.declare(int64_t, visibility="readonly")

    def __init__(self, scorer: Scorer, memory_bytes: int) -> None:
        """The scorer must have its shape."""
        self.scorer, self.space = scorer, Workspace(memory_bytes)
        self.spellings, self.bounds = Spellings(self.space, scorer), Bounds(self.space)
        self.stacks = cast(pointer[uint32_t], calloc(bit(MOST_OPEN), sizeof(uint32_t)))
        self.winners = cast(pointer[uint8_t], calloc(MOST_BOARDS, 64))
        if not self.stacks or not self.winners:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.stacks)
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
        self.bounds.overflowed = self.spellings.total_value >> 31 != 0
        scratch = cast(
            pointer[Spelling], self.space.at(self.space.grab(self.spellings.count * sizeof(Spelling)))
        )
        if self.space.trouble:
            return
        root = self.bounds.build(self.spellings.found, scratch, self.spellings.count)
        if self.bounds.overflowed:
            self.space.trouble = FULL
        else:
            self._branch(0, root.points, root.first)

    @cfunc
    @nogil
    def _branch(self, rank: cython.int, points: int32_t, first: uint32_t) -> cython.void:
        choice = self.bounds.choice(first)
        bound: int32_t = points + choice.bound
        if bound < self.needed or self.space.trouble:
            return
        if bound < WORTH_MERGING * self.needed or rank + 2 >= self.open_count:
            self._start_walk(rank, points, first, 0)
            return
        chosen: uint32_t = choice.letters if first and choice.rank == rank else 0
        rest: uint32_t = choice.next if chosen else first
        sums = self.bounds.sums_of(choice)
        letters: uint32_t = self.letters[self.cells[rank]]
        used = self.space.used
        for digit in range(1, popcount(letters) + 1):
            self.tiles[self.cells[rank]] = lowest_bit(letters)
            letters &= letters - 1
            branch = sums[0] if chosen >> digit & 1 else Sum(points=0, bound=0, first=0)
            sums += chosen >> digit & 1
            if points + branch.bound + self.bounds.choice(rest).bound < self.needed:
                continue
            merged = self.bounds.merge(branch.first, rest)
            if self.bounds.overflowed:
                self.bounds.overflowed = False
                self._start_walk(rank + 1, points + branch.points, branch.first, rest)
            else:
                self._branch(rank + 1, points + branch.points, merged)
            self.space.used = used

    @cfunc
    @nogil
    def _start_walk(self, rank: cython.int, points: int32_t, one: uint32_t, other: uint32_t) -> cython.void:
        pending = cython.declare(Pending)
        for each in range(MOST_OPEN):
            pending.count[each] = pending.bound[each] = 0
        self._stack(cython.address(pending), one)
        self._stack(cython.address(pending), other)
        self._walk(rank, points, cython.address(pending))

    @cfunc
    @cython.inline
    @nogil
    def _stack(self, pending: pointer[Pending], place: uint32_t) -> cython.void:
        choice = self.bounds.choice(place)
        while place:
            rank = choice.rank
            self.stacks[(1 << rank) + pending.count[rank]] = place
            pending.count[rank] += 1
            pending.bound[rank] += choice.bound
            place = choice.next
            choice = self.bounds.choice(place)
            pending.bound[rank] -= choice.bound

    @cfunc
    @nogil
    def _walk(self, rank: cython.int, points: int32_t, pending: pointer[Pending]) -> cython.void:
        if rank == self.open_count:
            self._score()
            return
        stack, count = self.stacks + (1 << rank), pending.count[rank]
        gains = cython.declare(int32_t[32])
        self._total_by_letter(stack, count, gains)
        later: int32_t = points
        for each in range(rank + 1, self.open_count):
            later += pending.bound[each]
        letters: uint32_t = self.letters[self.cells[rank]]
        for digit in range(1, popcount(letters) + 1):
            if later + gains[digit] >= self.needed and not self.space.trouble:
                self.tiles[self.cells[rank]] = lowest_bit(letters)
                deeper = pending[0]
                gained = self._open(stack, count, digit, cython.address(deeper))
                self._walk(rank + 1, points + gained, cython.address(deeper))
            letters &= letters - 1

    @cfunc
    @cython.inline
    @nogil
    def _total_by_letter(
        self, stack: pointer[uint32_t], count: cython.int, gains: pointer[int32_t]
    ) -> cython.void:
        self.space.spend(4 * count + 8)
        for digit in range(32):
            gains[digit] = 0
        for index in range(count):
            choice = self.bounds.choice(stack[index])
            sums = self.bounds.sums_of(choice)
            letters: uint32_t = choice.letters
            while letters:
                gains[lowest_bit(letters)] += sums.bound
                sums += 1
                letters &= letters - 1

    @cfunc
    @cython.inline
    @nogil
    def _open(
        self, stack: pointer[uint32_t], count: cython.int, digit: cython.int, pending: pointer[Pending]
    ) -> int32_t:
        """Take this letter in each stacked choice. Return the points, and stack what follows."""
        points: int32_t = 0
        before: uint64_t = bit(digit) - 1
        for index in range(count):
            choice = self.bounds.choice(stack[index])
            if choice.letters >> digit & 1:
                taken = self.bounds.sums_of(choice) + popcount(choice.letters & before)
                points += taken.points
                self._stack(pending, taken.first)
        return points

    @cfunc
    @nogil
    def _score(self) -> cython.void:
        value = self.scorer.score(self.tiles)
        self.space.spend(1000)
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
