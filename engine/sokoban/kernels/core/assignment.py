"""The cheapest assignment of a maze's boxes to targets, kept up from one position to the next."""

import cython
from cython.cimports.engine.sokoban.kernels.core.layout import MOST_BOXES
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.work import simple_steps
from cython.cimports.libc.stdint import uint32_t


class Assignment:
    def __init__(self, maze: Maze, targets: Targets) -> None:
        self.maze, self.targets, self.matching = maze, targets, MinCostMatching(targets.count)
        self.memory = memory = Memory()
        self.number_at, self.cost_at = memory.ints(maze.size), memory.ints(4 * maze.size)
        self.costed = cython.cast(cython.pointer[uint32_t], memory.ints(4 * maze.size))

    def update(self, player: cython.int) -> cython.void:
        """Only the boxes that differ from the last position's are assigned anew."""
        spare = cython.declare(cython.int[MOST_BOXES])
        spares: cython.int = 0
        count = self.maze.box_count
        self.stamp += 1
        if self.stamp % 4096 == 0:
            self.matching.clear()  # or the prices drift without end
        for number in range(count):
            if self.maze.cells[self.cell_of[number]] != BOX:
                spare[spares], self.cell_of[number] = number, 0
                spares += 1
        for index in range(count):
            box = self.maze.boxes[index]
            if self.cell_of[self.number_at[box]] != box:
                spares -= 1
                self.number_at[box], self.cell_of[spare[spares]] = spare[spares], box
            number = self.number_at[box]
            row = self.targets.row_for(box, player)
            if row != self.matching.rows[number]:
                self.matching.rows[number] = row
                self.matching.unassign(number)
        for on_target in range(1, -1, -1):
            for number in range(count):
                if (
                    self.matching.goal_of[number] < 0
                    and self.targets.is_target[self.cell_of[number]] == on_target
                ):
                    self.matching.assign(number)
                    self.maze.work += simple_steps(self.matching.settled * count) // 2
        self.pushes = self.stranded = 0
        for number in range(count):
            self.pushes += self.pushes_left(number)
            self.stranded += self.matching.goal_of[number] < 0

    def cost(self, cell: cython.int, side: cython.int) -> cython.int:
        """By the assignment's prices. The difference between two cells is about what a move would change."""
        place: cython.int = 4 * cell + side
        if self.costed[place] != self.stamp:
            row, price = self.targets.row(cell, side), self.matching.price
            least: cython.int = 1 << 30
            for target in range(self.targets.count):
                least = min(least, row[target] - price[target])
            self.costed[place], self.cost_at[place] = self.stamp, least
            self.maze.work += self.targets.count // 16
        return self.cost_at[place]
