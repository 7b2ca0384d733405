"""Random boards and random changes to one. Limits: 32 letters, whose weights sum to less than 2**32."""

# mypy: disable-error-code="no-untyped-def, no-untyped-call"
# The .pxd beside this file declares the types.

from collections.abc import Sequence

import cython
from cython import cclass, final
from cython.cimports.engine.native import bit, next_random, random_below
from cython.cimports.engine.ruzzle.kernels.moves import FREE
from cython.cimports.libc.stdint import uint8_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@final
@cclass
class Moves:
    def __init__(
        self,
        size: tuple[int, int],
        weights: Sequence[int],
        free: Sequence[int],
        layouts: bytes,
        seed: uint64_t,
    ) -> None:
        """A deal starts from one of `layouts`: whole boards of letter codes, with 255 for any letter."""
        self.rows, self.columns = size
        self.cells = self.rows * self.columns
        self.state = seed
        self.layouts, self.layout_count = layouts, len(layouts) // self.cells
        self.layout_tiles = self.layouts
        self.locked = ~cython.cast(uint64_t, 0)
        for cell in free:
            self.free[self.free_count] = cell
            self.free_count += 1
            self.locked ^= bit(cell)
        for code, weight in enumerate(weights):
            self.total_weight += weight
            self.running_weight[code] = self.total_weight

    def below(self, bound):
        return random_below(cython.address(self.state), bound)

    def fraction(self):
        """Above 0, and at most 1."""
        return ((next_random(cython.address(self.state)) >> 11) + 1) / 9007199254740992.0

    def letter(self):
        drawn = random_below(cython.address(self.state), self.total_weight)
        code: uint8_t = 0
        while self.running_weight[code] <= drawn:
            code += 1
        return code

    def deal(self, tiles):
        layout = self.layout_tiles + self.below(self.layout_count) * self.cells
        for cell in range(self.cells):
            tiles[cell] = self.letter() if layout[cell] == FREE else layout[cell]

    def change(self, tiles):
        """Replace one letter, or swap two."""
        if self.free_count:
            cell = self.free[self.below(self.free_count)]
            if self.below(2):
                tiles[cell] = self.letter()
            else:
                self.swap(tiles, cell, self.free[self.below(self.free_count)])

    def swap(self, tiles, cell, other):
        if not self.locked & (bit(cell) | bit(other)):
            tiles[cell], tiles[other] = tiles[other], tiles[cell]

    def shift_line(self, tiles):
        """Slide part of a row or column along by one, which keeps most neighbours together."""
        stride: cython.int = self.columns if self.below(2) else 1
        length: cython.int = self.columns if stride == 1 else self.rows
        origin: cython.int = self.below(self.rows) * self.columns if stride == 1 else self.below(self.columns)
        cell: cython.int = origin + stride * self.below(length)
        last: cython.int = origin + stride * self.below(length)
        if last < cell:
            stride = -stride
        while cell != last:
            self.swap(tiles, cell, cell + stride)
            cell += stride

    def shake(self, tiles):
        """A change too large for a climb to make: move whole lines, or deal a patch afresh."""
        stride: cython.int = self.columns if self.below(2) else 1  # from one line to the next
        along: cython.int = 1 if stride != 1 else self.columns
        lines: cython.int = self.rows if stride != 1 else self.columns
        length: cython.int = self.cells // lines
        kind = self.below(3)
        if kind == 0:  # slide the board by one line; the line that falls off comes in at the other side
            forwards = self.below(2)
            for turn in range(lines - 1):
                line = turn if forwards else lines - 2 - turn
                for place in range(length):
                    self.swap(tiles, line * stride + place * along, (line + 1) * stride + place * along)
        elif kind == 1:  # mirror the lines on one side of a cut
            cut = self.below(lines)
            forwards = self.below(2)
            for line in range(0 if forwards else cut, cut + 1 if forwards else lines):
                for place in range(length // 2):
                    self.swap(
                        tiles, line * stride + place * along, line * stride + (length - 1 - place) * along
                    )
        else:
            centre = self.below(self.cells)
            for index in range(self.free_count):
                cell: cython.int = self.free[index]
                down = abs(cell // self.columns - centre // self.columns)
                if max(down, abs(cell % self.columns - centre % self.columns)) < 2:
                    tiles[cell] = self.letter()
