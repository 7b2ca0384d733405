"""Sets of cells with one bit each, a row in one or more words, so that a flood takes a whole run at once.

These cells are numbered by `pitch`, not as the maze's are. Spare rows above and below keep reads in bounds.
"""

import cython
from cython.cimports.engine.native import bit, lowest_bit, popcount
from cython.cimports.engine.sokoban.kernels.core.bitset import has, put
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.local.bitboards import SPARE_ROWS, Bits
from cython.cimports.libc.stdint import uint64_t

_RING = (1, 2, 5, 8, 7, 6, 3, 0)  # a 3x3 square's bits, clockwise from up
RUN_WORK = cython.declare(cython.int, 2)  # flooding the runs of one word


class Bitboards:
    def __init__(self, width: int, walls: bytes, memory: Memory) -> None:
        """The maze's outer ring must be wall."""
        self.memory, self.width = memory, width
        self.pitch_shift = max((width - 1).bit_length(), 6)
        self.pitch = 1 << self.pitch_shift
        self.strips = self.pitch // 64
        self.words = (len(walls) // width + 2 * SPARE_ROWS) * self.strips
        self.size = 64 * self.words
        self.step = [-self.pitch, 1, self.pitch, -1]
        self.floor, self.scratch = self.new(), self.new()
        self.pending_words, self.pending_seeds = memory.ints(2 * self.size), memory.words(2 * self.size)
        source: cython.p_const_char = walls
        for cell in range(len(walls)):
            if not source[cell]:
                put(self.floor, self.from_maze(cell))
        for pattern in range(512):
            free = [pattern >> place & 1 for place in _RING * 2]
            ends = sum([free[turn] and not (free[turn + 1] and free[turn + 2]) for turn in range(0, 8, 2)])
            self.arcs_of[pattern] = max(ends, any(free[::2]))
        self.widen()

    def new(self) -> Bits:
        return self.memory.words(self.words)

    def from_maze(self, cell: cython.int) -> cython.int:
        return (cell // self.width + SPARE_ROWS) * self.pitch + cell % self.width

    def to_maze(self, cell: cython.int) -> cython.int:
        return (cell // self.pitch - SPARE_ROWS) * self.width + cell % self.pitch

    def widen(self) -> cython.void:
        """Make the band the whole board."""
        self.low, self.high = SPARE_ROWS * self.strips, self.words - SPARE_ROWS * self.strips

    def narrow(self, cell: cython.int, rows: cython.int) -> cython.void:
        """Make the band so many rows either side of a cell. Floods need walls or boxes at its edges."""
        self.widen()
        row: cython.int = cell >> self.pitch_shift
        self.low = max(self.low, (row - rows) * self.strips)
        self.high = min(self.high, (row + rows + 1) * self.strips)

    def flood(self, free: Bits, reach: Bits, start: cython.int) -> cython.void:
        self.clear(reach)
        self.spread(free, reach, start)

    def spread(self, free: Bits, reach: Bits, start: cython.int) -> cython.void:
        """Add the region of `start`, a free cell, to `reach`."""
        words, seeds, strips = self.pending_words, self.pending_seeds, self.strips
        words[0], seeds[0] = start >> 6, bit(start & 63)
        top: cython.int = start >> 6
        bottom: cython.int = top
        count: cython.int = 1
        runs: cython.int = 0
        while count:
            count -= 1
            word = words[count]
            if not seeds[count] & ~reach[word]:
                continue
            filled = _fill_runs(seeds[count], free[word])
            reach[word] |= filled
            top, bottom, runs = min(top, word), max(bottom, word), runs + 1
            words[count], seeds[count] = word - strips, filled & free[word - strips] & ~reach[word - strips]
            count += seeds[count] != 0
            words[count], seeds[count] = word + strips, filled & free[word + strips] & ~reach[word + strips]
            count += seeds[count] != 0
            if strips > 1:
                words[count], seeds[count] = word - 1, filled << 63 & free[word - 1] & ~reach[word - 1]
                count += seeds[count] != 0
                words[count], seeds[count] = word + 1, filled >> 63 & free[word + 1] & ~reach[word + 1]
                count += seeds[count] != 0
        self.top, self.bottom = top, bottom
        self.work += RUN_WORK * runs

    def region_name(self, reach: Bits) -> cython.int:
        """After a flood: its lowest cell."""
        return 64 * self.top + lowest_bit(reach[self.top])

    def groups(self, free: Bits, reach: Bits, box: cython.int) -> cython.int:
        """How many regions touch a box. `reach` is one of them."""
        if self.arcs(free, box) < 2:
            return 1
        others = cython.declare(cython.int[4])
        count: cython.int = 0
        for side in range(4):
            others[count] = box + self.step[side]
            count += has(free, others[count]) and not has(reach, others[count])
        if count < 2:
            return 1 + count
        self.clear(self.scratch)
        found: cython.int = 1
        for index in range(count):
            if not has(self.scratch, others[index]):
                found += 1
                if index < count - 1:
                    self.spread(free, self.scratch, others[index])
        return found

    def add_square(self, bits: Bits, cell: cython.int, radius: cython.int) -> cython.void:
        column: cython.int = cell & (self.pitch - 1)
        first, last = max(column - radius, 0), min(column + radius, self.pitch - 1)
        for strip in range(first >> 6, (last >> 6) + 1):
            ones: uint64_t = ~cython.cast(uint64_t, 0)
            mask: uint64_t = ones << max(first - 64 * strip, 0) & ones >> max(64 * strip + 63 - last, 0)
            for row in range((cell >> self.pitch_shift) - radius, (cell >> self.pitch_shift) + radius + 1):
                if self.low <= row * self.strips < self.high:
                    bits[row * self.strips + strip] |= mask

    def meet(self, one: Bits, other: Bits) -> cython.bint:
        shared: uint64_t = 0
        for word in range(self.low, self.high):
            shared |= one[word] & other[word]
        return shared != 0

    def count(self, bits: Bits) -> cython.int:
        total: cython.int = 0
        for word in range(self.low, self.high):
            total += popcount(bits[word])
        return total


@cython.cfunc
@cython.inline
@cython.nogil
def _fill_runs(seeds: uint64_t, free: uint64_t) -> uint64_t:
    """The runs of free bits that hold a seed: down by doubling shifts, up by an addition's carry."""
    through: uint64_t = free
    for power in range(6):
        seeds |= through & seeds >> (1 << power)
        through &= through >> (1 << power)
    return ((free + seeds) ^ free | seeds) & free
