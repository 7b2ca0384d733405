"""Finds the boxes that can never move again, in time linear in their number.

Every box starts out held. A box with room to move is let go, which may give its neighbours room.
"""

from collections.abc import Iterable

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, WALL, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.libc.stdint import uint8_t


class Freeze:
    def __init__(self, maze: Maze, dead: Iterable[int] = (), *, pulling: bool = False) -> None:
        """A push onto a dead cell does not count as a way to move."""
        self.maze, self.pulling = maze, pulling
        self.memory = Memory()
        self.dead = self.memory.octets(maze.size)
        self.held = self.memory.octets(maze.size)
        self.frozen = self.memory.ints(maze.size)
        self.pending = self.memory.ints(maze.size)
        for cell in dead:
            self.dead[cell] = True
        for index in range(maze.size):
            self.held[index] = maze.cells[index] == WALL

    def boxes(self) -> list[int]:
        return [self.frozen[index] for index in range(self.everywhere())]

    def around(self, box: cython.int) -> cython.int:
        """Put into `frozen` the frozen boxes that touch `box` through other boxes, and count them."""
        self.count = 0
        if self._can_move(box, self.maze.cells):
            return 0
        self.frozen[0], self.held[box], self.count = box, True, 1
        index: cython.int = 0
        while index < self.count:
            for side in range(4):
                near = self.frozen[index] + self.maze.step[side]
                if (
                    self.maze.cells[near] == BOX
                    and not self.held[near]
                    and not self._can_move(near, self.maze.cells)
                ):
                    self.frozen[self.count], self.held[near] = near, True
                    self.count += 1
            index += 1
        return self._thaw()

    def everywhere(self) -> cython.int:
        self.count = self.maze.box_count
        for index in range(self.count):
            self.frozen[index] = self.maze.boxes[index]
            self.held[self.frozen[index]] = True
        return self._thaw()

    def _thaw(self) -> cython.int:
        for index in range(self.count):
            cell = self.frozen[index]
            if not self.held[cell] or not self._can_move(cell, self.held):
                continue
            self.held[cell], self.pending[0] = False, cell
            waiting = 1
            while waiting:
                waiting -= 1
                cell = self.pending[waiting]
                for side in range(4):
                    near = cell + self.maze.step[side]
                    if self.pulling and not self.held[near]:
                        near += self.maze.step[side]  # a pull needs two free cells
                    if self.maze.cells[near] == BOX and self.held[near] and self._can_move(near, self.held):
                        self.held[near], self.pending[waiting] = False, near
                        waiting += 1
        kept: cython.int = 0
        for index in range(self.count):
            cell = self.frozen[index]
            self.frozen[kept] = cell
            kept += self.held[cell]
            self.held[cell] = False
        self.count = kept
        return kept

    def _can_move(self, cell: cython.int, solid: cython.pointer[cython.const[uint8_t]]) -> cython.bint:
        width, dead = self.maze.width, self.dead
        if self.pulling:
            for side in range(4):
                step = self.maze.step[side]
                if not (solid[cell + step] or dead[cell + step] or solid[cell + 2 * step]):
                    return True
            return False
        across = solid[cell - 1] | solid[cell + 1] | (dead[cell - 1] & dead[cell + 1])
        along = solid[cell - width] | solid[cell + width] | (dead[cell - width] & dead[cell + width])
        return (across == 0) | (along == 0)
