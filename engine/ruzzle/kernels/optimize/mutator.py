"""Random boards and random changes to one. Limits: 32 letters, whose weights sum to less than 2**32."""

from collections.abc import Sequence

import cython
from cython import pointer
from cython.cimports.engine.native import bit, next_random, random_below
from cython.cimports.engine.ruzzle.kernels.optimize.mutator import ANY_LETTER, DOUBLE_BITS, Lines
from cython.cimports.libc.stdint import uint8_t, uint64_t


class Mutator:
    def __init__(
        self,
        size: tuple[int, int],
        weights: Sequence[int],
        free: Sequence[int],
        layouts: bytes,
        seed: uint64_t,
    ) -> None:
        """A deal starts from one of `layouts`: whole boards of letter codes and ANY_LETTER."""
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

    def below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.state), bound)

    def fraction(self) -> cython.double:
        """Above 0, and at most 1, from as many random bits as a double holds."""
        drawn: uint64_t = next_random(cython.address(self.state)) >> (64 - DOUBLE_BITS)
        return (drawn + 1) / cython.cast(cython.double, bit(DOUBLE_BITS))

    def letter(self) -> uint8_t:
        drawn = random_below(cython.address(self.state), self.total_weight)
        code: uint8_t = 0
        while self.running_weight[code] <= drawn:
            code += 1
        return code

    def deal(self, tiles: pointer[uint8_t]) -> cython.void:
        layout = self.layout_tiles + self.below(self.layout_count) * self.cells
        for cell in range(self.cells):
            tiles[cell] = self.letter() if layout[cell] == ANY_LETTER else layout[cell]

    def deal_free(self, tiles: pointer[uint8_t]) -> cython.void:
        """New letters for all but the locked tiles."""
        for index in range(self.free_count):
            tiles[self.free[index]] = self.letter()

    def put(self, tiles: pointer[uint8_t], letter: uint8_t) -> cython.void:
        """On any free tile, unless the letter is excluded."""
        if self.free_count and self.running_weight[letter] > (
            self.running_weight[letter - 1] if letter else 0
        ):
            tiles[self.free[self.below(self.free_count)]] = letter

    def change(self, tiles: pointer[uint8_t]) -> cython.void:
        """Replace one letter, or swap two."""
        if self.free_count:
            cell = self.free[self.below(self.free_count)]
            if self.below(2):
                tiles[cell] = self.letter()
            else:
                self.swap(tiles, cell, self.free[self.below(self.free_count)])

    def swap(self, tiles: pointer[uint8_t], cell: cython.int, other: cython.int) -> cython.void:
        if not self.locked & (bit(cell) | bit(other)):
            tiles[cell], tiles[other] = tiles[other], tiles[cell]

    def shift_line(self, tiles: pointer[uint8_t]) -> cython.void:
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

    def shake(self, tiles: pointer[uint8_t]) -> cython.void:
        """A change too large for a climb to make: move whole lines, or deal a patch afresh."""
        if self.below(2) and self.columns > 1:
            lines = Lines(count=self.rows, length=self.columns, across=self.columns, along=1)
        else:
            lines = Lines(count=self.columns, length=self.rows, across=1, along=self.columns)
        kind = self.below(3)
        if kind == 0:
            self._rotate_lines(tiles, lines)
        elif kind == 1:
            self._mirror_lines(tiles, lines)
        else:
            self._deal_patch(tiles)

    def _rotate_lines(self, tiles: pointer[uint8_t], lines: Lines) -> cython.void:
        """Slide the board by one line; the line that falls off comes in at the other side."""
        forwards = self.below(2)
        for turn in range(lines.count - 1):
            line = turn if forwards else lines.count - 2 - turn
            for place in range(lines.length):
                cell = line * lines.across + place * lines.along
                self.swap(tiles, cell, cell + lines.across)

    def _mirror_lines(self, tiles: pointer[uint8_t], lines: Lines) -> cython.void:
        """Reverse each line on one side of a cut."""
        cut = self.below(lines.count)
        forwards = self.below(2)
        for line in range(0 if forwards else cut, cut + 1 if forwards else lines.count):
            first = line * lines.across
            for place in range(lines.length // 2):
                self.swap(
                    tiles, first + place * lines.along, first + (lines.length - 1 - place) * lines.along
                )

    def _deal_patch(self, tiles: pointer[uint8_t]) -> cython.void:
        """New letters for one cell and its neighbours."""
        centre = self.below(self.cells)
        for index in range(self.free_count):
            cell: cython.int = self.free[index]
            down = abs(cell // self.columns - centre // self.columns)
            if max(down, abs(cell % self.columns - centre % self.columns)) < 2:
                tiles[cell] = self.letter()
