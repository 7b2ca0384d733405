"""The ten best boards met, with rotations and reflections as one. Limits: 64 cells, 8 symmetries."""

import cython
from cython import pointer
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.optimize.top_ten import KEPT, RankedTiles
from cython.cimports.libc.stdint import int64_t, uint8_t
from cython.cimports.libc.string import memcmp, memcpy


class TopTen:
    def __init__(self, symmetries: tuple[tuple[int, ...], ...]) -> None:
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

    def offer(self, tiles: pointer[cython.const[uint8_t]], value: int64_t, hits: cython.int) -> cython.void:
        if self.count == KEPT and value < self.boards[KEPT - 1].value:
            return
        entry = cython.declare(RankedTiles)
        entry.value, entry.hits = value, hits
        self.canonical(tiles, entry.tiles)
        rank: cython.int = 0
        while rank < self.count and self.boards[rank].value >= value:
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
        turned = cython.declare(uint8_t[MAX_CELLS])
        for order in range(self.order_count):
            for cell in range(self.cells):
                turned[cell] = tiles[self.orders[order][cell]]
            if order == 0 or memcmp(turned, first, self.cells) < 0:
                memcpy(first, turned, self.cells)
