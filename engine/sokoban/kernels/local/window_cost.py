"""What the differences in a window cost: a quick guess at their share of the whole cost."""

import cython
from cython.cimports.engine.native import lowest_bit, popcount
from cython.cimports.engine.sokoban.kernels.local.differences import Differences
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.window import Window
from cython.cimports.engine.sokoban.kernels.local.window_cost import FARTHEST, RINGS, CellCost
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memset


class WindowCost:
    def __init__(self, window: Window, pushes: PushDistances) -> None:
        self.window, self.pushes, self.radius = window, pushes, [1, 2, 3, 4, 6, 9, 14]

    def prepare(self, differences: Differences) -> cython.void:
        """After the window is placed."""
        memset(self.cells, 0, cython.sizeof(self.cells))
        memset(self.way_out, FARTHEST, 64)
        memset(self.way_in, FARTHEST, 64)
        for index in range(differences.count):
            box, target = differences.pairs[index].cell[0], differences.pairs[index].cell[1]
            if (self.window.bit_of(box) == 0) != (self.window.bit_of(target) == 0):
                self._note_crossing(box, target)
        cells = self.window.cells
        while cells:
            self._measure_to(lowest_bit(cells))
            cells &= cells - 1

    def of(self, boxes: uint64_t, targets: uint64_t) -> cython.int:
        """Of the boxes that only the forward line has, and those that only the backward line has."""
        return self._total(0, boxes, targets) + self._total(1, targets, boxes) >> 1

    def _total(self, side: cython.int, own: uint64_t, others: uint64_t) -> cython.int:
        """Each counts the way to the nearest of the others. So each way counts twice, as one outside must."""
        total: cython.int = 0
        while own:
            cell = self.cells[side] + lowest_bit(own)
            own &= own - 1
            rings: cython.int = 0
            for ring in range(RINGS):
                rings += cell.within[ring] & others == 0
            total += cell.cost[rings]
        return total

    def _measure_to(self, target: cython.int) -> cython.void:
        cells = self.window.cells
        while cells:
            box = lowest_bit(cells)
            cells &= cells - 1
            distance = self.pushes.between(self.window.cell_of[box], self.window.cell_of[target])
            for ring in range(RINGS):
                near: uint64_t = distance <= self.radius[ring]
                self.cells[0][box].within[ring] |= near << target
                self.cells[1][target].within[ring] |= near << box
        self._price(self.cells[0] + target, self.way_out[target], self.blame[self.window.cell_of[target]])
        self._price(self.cells[1] + target, self.way_in[target], self.blame[self.window.cell_of[target]])
        self.window.board.work += popcount(self.window.cells)

    def _price(
        self, cell: cython.pointer[CellCost], way_outside: cython.int, blame: cython.int
    ) -> cython.void:
        for rings in range(RINGS + 1):
            distance = self.radius[rings] if self.radius[rings] < way_outside else 2 * way_outside
            cell.cost[rings] = self.weights.misplaced + self.weights.distance * distance + 2 * blame

    def _note_crossing(self, box: cython.int, target: cython.int) -> cython.void:
        """A long way counts as if its far part were cut off."""
        leaves: cython.bint = self.window.bit_of(box) != 0
        ways: cython.pointer[uint8_t] = self.way_in
        if leaves:
            ways = self.way_out
        cut: cython.int = max(self.pushes.between(box, target) - FARTHEST // 3, 0)
        cells = self.window.cells
        while cells:
            index = lowest_bit(cells)
            cells &= cells - 1
            cell = self.window.cell_of[index]
            length = self.pushes.between(cell, target) if leaves else self.pushes.between(box, cell)
            ways[index] = min(ways[index], max(length - cut, 0))
        self.window.board.work += 32
