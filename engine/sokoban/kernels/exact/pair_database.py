"""A pattern database: the fewest pushes that take two boxes, alone on the floor, to any two targets.

Sums over disjoint pairs are a lower bound (Pereira, Ritt and Buriol, 2015), but a weak one if all pairs
head for the nearest targets. So they pay the potentials' tolls.
"""

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.core.routes import FAR
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.work import PAIR_POP_WORK
from cython.cimports.engine.sokoban.kernels.exact.potentials import Potentials
from cython.cimports.libc.stdint import uint64_t


class PairDatabase:
    def __init__(self, potentials: Potentials, memory: Memory) -> None:
        """It takes the cube of the floor's size in bytes."""
        targets: Targets = potentials.targets
        self.potentials, self.targets, self.layout, self.memory = potentials, targets, targets.layout, memory
        self.maze, self.open_list = self.layout.maze(), OpenList(memory)
        floor: cython.size_t = self.layout.floor_count
        self.costs = memory.shorts(floor * (floor - 1) // 2 * floor)
        for first in range(targets.count):
            for second in range(first):
                one, other = targets.cell[first], targets.cell[second]
                for side in range(8):
                    player = (one if side < 4 else other) + self.maze.step[side & 3]
                    if not self.maze.cells[player] and player != one and player != other:
                        self.open_list.add(
                            0, potentials.toll[first] + potentials.toll[second], one << 16 | other, player
                        )

    @property
    def work(self) -> int:
        return self.maze.work

    def advance(self, work: uint64_t) -> bool:
        """Search outwards from the targets for this much work. True when the table is complete.

        An open entry has the two boxes' cells as its node, in 16 bits each, and the player as its detail.
        """
        work += self.maze.work
        with cython.nogil:
            while self.open_list.count and self.maze.work < work:
                entry = self.open_list.pop(0)
                self.maze.work += PAIR_POP_WORK
                self._settle(entry.node >> 16, entry.node & 0xFFFF, entry.detail, entry.rank)
        if self.memory.exhausted:
            raise MemoryError
        return not self.open_list.count

    def _settle(
        self, one: cython.int, other: cython.int, player: cython.int, cost: cython.int
    ) -> cython.void:
        row = self.row(one, other)
        if row[self.layout.index[player]]:
            return
        self.maze.cells[one] = self.maze.cells[other] = BOX
        self.maze.flood(player)
        for index in range(self.maze.area_size):
            row[self.layout.index[self.maze.area[index]]] = min(cost + 1, FAR)
        self._step_back(one, other, cost + 1)
        self._step_back(other, one, cost + 1)
        self.maze.cells[one] = self.maze.cells[other] = 0

    def _step_back(self, box: cython.int, other: cython.int, cost: cython.int) -> cython.void:
        for side in range(4):
            step = self.maze.step[side]
            if not self.maze.reached(box + step):
                continue
            target: cython.int = box - step if self.targets.pulling else box + step
            player: cython.int = target + step
            if self.maze.cells[target if self.targets.pulling else player]:
                continue
            if not self.row(target, other)[self.layout.index[player]]:
                self.open_list.add(0, cost, target << 16 | other, player)

    def bound(self, maze: Maze, player: cython.int) -> cython.int:
        """Pushes that the maze's boxes need at least, by a greedy choice of pairs; -1 if a pair is dead."""
        total: cython.int = -self.potentials.tolls
        at = self.layout.index[player]
        for box in range(maze.box_count):
            cell = maze.boxes[box]
            side = lowest_bit(self.targets.sides(cell, player) | 8)
            self.own[box], self.gain[box] = self.potentials.of(cell, side), 0
            total += self.own[box]
            for other in range(box):
                cost: cython.int = self.row(cell, maze.boxes[other])[at]
                if not cost:
                    return -1
                gain = cost - 1 - self.own[box] - self.own[other]
                if gain > self.gain[box] + self.gain[other]:
                    total += gain - self._part(box) - self._part(other)
                    self.gain[box], self.gain[other] = gain, gain
                    self.partner[box], self.partner[other] = other, box
        return max(total, 0)

    def _part(self, box: cython.int) -> cython.int:
        """Free the box's partner, and return what their pair gained."""
        if self.gain[box]:
            self.gain[self.partner[box]] = 0
        return self.gain[box]
