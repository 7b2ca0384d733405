"""Makes one storey of the tree from a group of spellings, by a counting sort on their first open cells."""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit, popcount, prefetch
from cython.cimports.engine.ruzzle.kernels.pages import Pages
from cython.cimports.engine.ruzzle.kernels.sorter import ENDED
from cython.cimports.engine.ruzzle.kernels.spellings import HIGH_RANKS, MOST_OPEN, VALUE_BITS, Spelling
from cython.cimports.engine.ruzzle.kernels.tree import BUILT, Branch, Choice, sum_size
from cython.cimports.engine.ruzzle.kernels.workspace import FULL, Workspace
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@cython.cfunc
@cython.inline
@cython.nogil
def take_key(spelling: pointer[Spelling]) -> cython.uint:
    """It clears the key's digit."""
    high: uint64_t = spelling.high
    if high:
        rank: cython.uint = cast(cython.uint, lowest_bit(high)) * 52 >> 8  # a fifth
        digit: uint64_t = high >> 5 * rank & 31
        spelling.high = high ^ digit << 5 * rank
        return 32 * rank + digit
    rest: uint64_t = spelling.low >> VALUE_BITS
    rank = cast(cython.uint, lowest_bit(rest | bit(5 * (MOST_OPEN - HIGH_RANKS)))) * 52 >> 8
    digit = rest >> 5 * rank & 31
    spelling.low ^= digit << 5 * rank << VALUE_BITS
    return 32 * (HIGH_RANKS + rank) + digit


class Sorter:
    def __init__(self, space: Workspace, pages: Pages) -> None:
        self.space, self.pages = space, pages

    def begin(self, spellings: pointer[Spelling], count: cython.size_t) -> cython.void:
        """The spellings must be the last thing that was taken from the workspace."""
        self.spellings, self.half = spellings, count
        room = self.space.grab(count * (sizeof(Spelling) + sizeof(uint16_t)))
        if room:
            self.keys = cast(pointer[uint16_t], spellings + 2 * count)
        else:
            self.space.trouble = FULL
        memset(self.tallies, 0, sizeof(self.tallies))
        memset(self.digits, 0, sizeof(self.digits))

    def step(self, branch: pointer[Branch], level: cython.int) -> cython.void:
        """Builds a branch of one spelling, whose bound is exact already."""
        key = take_key(self.spellings + branch.one)
        place: uint32_t = 0 if key == ENDED else self.pages.grab(level, sum_size(1) + sizeof(Branch))
        if place:
            onward: uint32_t = place + sum_size(1) // 4
            self.pages.sum(place).ranks = bit(key >> 5)
            self.pages.sum(place).choices[0] = Choice(
                letters=bit(key & 31), branches=onward, best=branch.bound
            )
            self.pages.branch(onward)[0] = branch[0]
        branch.one, branch.other = place, BUILT

    def sort(self, branch: pointer[Branch], level: cython.int) -> cython.void:
        """It leaves only the ended spellings' value in `bound`, and the choices without their `best`."""
        group, count = self.spellings + branch.one, cast(uint32_t, -branch.other)
        start: uint32_t = branch.one + self.half if branch.one < self.half else branch.one - self.half
        ranks: uint32_t = self._take_keys(group, count) & (bit(MOST_OPEN) - 1)
        self.space.spend(count)
        place: uint32_t = self.pages.grab(level, sum_size(popcount(ranks))) if ranks else 0
        branch.one, branch.other = 0, BUILT
        if not place or self.space.trouble:
            return
        self._tally(group, count)
        self.pages.sum(place).ranks = ranks
        choice: pointer[Choice] = self.pages.sum(place).choices
        while ranks:
            start = self._open_choice(choice, lowest_bit(ranks), start, level)
            ranks &= ranks - 1
            choice += 1
        if not self.space.trouble:
            self.targets[ENDED] = start
            self._scatter(group, count)
            branch.one, branch.bound, self.tallies[ENDED] = place, cast(int32_t, self.tallies[ENDED]), 0

    def _take_keys(self, group: pointer[Spelling], count: uint32_t) -> uint32_t:
        """Leaves each spelling's key in `keys`, and returns a bit for each rank met."""
        keys, ranks = self.keys, cast(uint32_t, 0)
        for index in range(count):
            key = take_key(group + index)
            keys[index] = key
            ranks |= bit(key >> 5)
        return ranks

    def _tally(self, group: pointer[cython.const[Spelling]], count: uint32_t) -> cython.void:
        keys = self.keys
        for index in range(count):
            key: cython.uint = keys[index]
            self.tallies[key] += bit(32) | group[index].low & (bit(VALUE_BITS) - 1)
            self.digits[key >> 5] |= bit(key & 31)

    def _open_choice(
        self, choice: pointer[Choice], rank: cython.int, start: uint32_t, level: cython.int
    ) -> uint32_t:
        """Gives each digit a branch, and its spellings a stretch from `start`. It returns their end."""
        digits: uint32_t = self.digits[rank]
        self.digits[rank] = 0
        choice.letters, choice.branches = digits, self.pages.grab(level, sizeof(Branch) * popcount(digits))
        if not choice.branches:
            return start
        branch = self.pages.branch(choice.branches)
        while digits:
            key: cython.int = 32 * rank + lowest_bit(digits)
            digits &= digits - 1
            count: int32_t = self.tallies[key] >> 32
            branch[0] = Branch(bound=cast(int32_t, self.tallies[key]), one=start, other=-count)
            self.tallies[key], self.targets[key] = 0, start
            start += count
            branch += 1
        return start

    def _scatter(self, group: pointer[cython.const[Spelling]], count: uint32_t) -> cython.void:
        keys, spellings = self.keys, self.spellings
        for index in range(count):
            key: cython.uint = keys[index]
            target: uint32_t = self.targets[key]
            self.targets[key] = target + 1
            spellings[target] = group[index]
            prefetch(spellings + target + 8)
