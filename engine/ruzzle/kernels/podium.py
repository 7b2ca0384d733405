"""The ten best boards met, with rotations and reflections as one. Limits: 64 cells, 8 symmetries."""

# ruff: noqa: F821
# mypy: disable-error-code="name-defined, no-untyped-def, no-untyped-call"
# The .pxd beside this file declares the C names and types.

import cython
from cython import cclass, final
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcmp, memcpy

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@final
@cclass
class Podium:
    def __init__(self, symmetries: tuple[tuple[int, ...], ...]) -> None:
        self.order_count, self.cells = len(symmetries), len(symmetries[0])
        for order in range(self.order_count):
            for cell in range(self.cells):
                self.orders[order][cell] = symmetries[order][cell]

    def standings(self) -> tuple[tuple[bytes, int, int], ...]:
        """Tiles, value and hits, best first."""
        rows = []
        for rank in range(self.count):
            rows.append(
                (self.places[rank].tiles[: self.cells], self.places[rank].value, self.places[rank].hits)
            )
        return tuple(rows)

    def offer(self, tiles, value, hits):
        if self.count == PLACES and value < self.places[PLACES - 1].value:
            return
        entry = cython.declare(Place)
        entry.value, entry.hits = value, hits
        self.canonical(tiles, entry.tiles)
        rank: cython.int = 0
        while rank < self.count and self.places[rank].value >= value:
            if memcmp(self.places[rank].tiles, entry.tiles, self.cells) == 0:
                self.places[rank].hits += hits
                return
            rank += 1
        if rank < PLACES:
            self.count += self.count < PLACES
            for lower in range(self.count - 1, rank, -1):
                self.places[lower] = self.places[lower - 1]
            self.places[rank] = entry

    def canonical(self, tiles, first):
        turned = cython.declare(uint8_t[64])
        for order in range(self.order_count):
            for cell in range(self.cells):
                turned[cell] = tiles[self.orders[order][cell]]
            if order == 0 or memcmp(turned, first, self.cells) < 0:
                memcpy(first, turned, self.cells)
