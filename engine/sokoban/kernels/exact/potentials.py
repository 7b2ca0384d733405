"""Each box's share of the cheapest assignment's cost, as a number for every cell and side.

A box pays a toll for the target that it takes, and all tolls are refunded at the end. Its potential is the
least of pushes plus toll. That is admissible with any tolls; these are the prices of the start's assignment.
"""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.layout import Layout
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.exact.potentials import NO_POTENTIAL


class Potentials:
    def __init__(self, targets: Targets) -> None:
        layout: Layout = targets.layout
        self.targets, self.layout, self.memory = targets, layout, Memory()
        self.values = self.memory.shorts(4 * layout.floor_count)
        origins = layout.goals if targets.pulling else layout.boxes
        self._set_tolls(origins)
        for spot in range(4 * layout.floor_count):
            row = targets.distances + spot * targets.count
            least: cython.int = NO_POTENTIAL
            for target in range(targets.count):
                least = min(least, row[target] + self.toll[target])
            self.values[spot] = least
        self.bound = sum([self._at_first(cell) for cell in origins]) - self.tolls

    def for_pushing(self, cell: cython.int, side: cython.int) -> int | None:
        """Signed so that a push lowers it by at most one. None where no target is in reach."""
        value: cython.int = self.of(cell, side)
        return None if value == NO_POTENTIAL else -value if self.targets.pulling else value

    def free_pushes(self) -> set[tuple[int, int]]:
        """Those with no penalty, each from a cell to the next."""
        found = set()
        for spot in range(4 * self.layout.floor_count):
            cell, side, step = self.layout.cell[spot >> 2], spot & 3, self.layout.step[spot & 3]
            if not (self.layout.walls[cell - step] or self.layout.walls[cell + step]):
                after = self.for_pushing(cell - step, side)
                if after is not None and self.for_pushing(cell, side) == after + 1:
                    found.add((cell, cell - step))
        return found

    def _set_tolls(self, origins: Sequence[int]) -> None:
        matching: MinCostMatching = MinCostMatching(self.targets.count)
        for box in range(matching.size):
            matching.rows[box] = self.targets.row_for(origins[box], self.layout.player)
            matching.assign(box)
        for target in range(matching.size):
            self.toll[target] = -matching.price[target]
            self.tolls += self.toll[target]

    def _at_first(self, cell: cython.int) -> cython.int:
        """Pulls may begin on any side."""
        sides: cython.int = 15 if self.targets.pulling else self.targets.sides(cell, self.layout.player) or 15
        least: cython.int = NO_POTENTIAL
        for side in range(4):
            least = min(least, self.of(cell, side)) if sides >> side & 1 else least
        return least
