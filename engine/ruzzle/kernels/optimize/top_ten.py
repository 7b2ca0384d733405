"""The ten best boards met, with rotations and reflections as one. Limits: 64 cells, 8 symmetries."""

from collections.abc import Sequence

import cython
from cython import cast, double, pointer
from cython.cimports.engine.native import bit
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.optimize.top_ten import KEPT, RankedTiles
from cython.cimports.libc.stdint import int64_t, uint8_t
from cython.cimports.libc.string import memcmp, memcpy


class TopTen:
    def __init__(
        self, symmetries: tuple[tuple[int, ...], ...], locked: list[int], between: Sequence[int] | None
    ) -> None:
        for held in locked:
            self.locked |= bit(held)
        if between:
            self.ranged = True
            self.least, self.most = between
        self.order_count, self.cells = len(symmetries), len(symmetries[0])
        for order in range(self.order_count):
            for cell in range(self.cells):
                self.orders[order][cell] = symmetries[order][cell]

    def ranking(self) -> tuple[tuple[bytes, int, int], ...]:
        """Tiles, value and hits, best first."""
        rows = []
        for rank in range(self.count):
            rows.append(
                (self.boards[rank].tiles[: self.cells], self.boards[rank].value, self.boards[rank].hits)
            )
        return tuple(rows)

    def merit(self, value: int64_t) -> double:
        """As `Constraints.merit`, which is 1 within the range."""
        if not self.ranged:
            return value
        if value < self.least:
            return cast(double, value + 1) / (self.least + 1)
        return cast(double, self.most + 1) / (value + 1) if value > self.most else 1

    def offer(self, tiles: pointer[cython.const[uint8_t]], value: int64_t, hits: cython.int) -> cython.void:
        merit: double = self.merit(value)
        if self.count == KEPT and merit < self.merit(self.boards[KEPT - 1].value):
            return
        entry = cython.declare(RankedTiles)
        entry.value, entry.hits = value, hits
        self.canonical(tiles, entry.tiles)
        rank: cython.int = 0
        while rank < self.count and self.merit(self.boards[rank].value) >= merit:
            if memcmp(self.boards[rank].tiles, entry.tiles, self.cells) == 0:
                self.boards[rank].hits += hits
                return
            rank += 1
        if rank < KEPT:
            self.count += self.count < KEPT
            for lower in range(self.count - 1, rank, -1):
                self.boards[lower] = self.boards[lower - 1]
            self.boards[rank] = entry

    def canonical(self, tiles: pointer[cython.const[uint8_t]], first: pointer[uint8_t]) -> cython.void:
        """As `BoardSpace.representative`."""
        turned = cython.declare(uint8_t[MAX_CELLS])
        memcpy(first, tiles, self.cells)
        for order in range(self.order_count):
            allowed: cython.bint = True
            for cell in range(self.cells):
                turned[cell] = tiles[self.orders[order][cell]]
                if self.locked & bit(cell) and turned[cell] != tiles[cell]:
                    allowed = False
            if allowed and memcmp(turned, first, self.cells) < 0:
                memcpy(first, turned, self.cells)
