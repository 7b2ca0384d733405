"""Random boards and random changes to one. Limits: 32 letters, whose weights sum to less than 2**32."""

# mypy: disable-error-code="no-untyped-def, no-untyped-call"
# The .pxd beside this file declares the types.

from collections.abc import Sequence

import cython
from cython import cclass, final
from cython.cimports.engine.native import next_random, random_below
from cython.cimports.libc.stdint import uint8_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@final
@cclass
class Moves:
    def __init__(self, size: tuple[int, int], weights: Sequence[int], seed: uint64_t) -> None:
        self.rows, self.columns = size
        self.cells = self.rows * self.columns
        self.state = seed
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
        for cell in range(self.cells):
            tiles[cell] = self.letter()

    def change(self, tiles):
        """Replace one letter, or swap two."""
        cell = self.below(self.cells)
        if self.below(2):
            tiles[cell] = self.letter()
        else:
            other = self.below(self.cells)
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
            tiles[cell], tiles[cell + stride] = tiles[cell + stride], tiles[cell]
            cell += stride
