"""PI-corral pruning, as Brian Damgaard and Matthias Meger describe it on the Sokoban wiki.

A corral is an area that the player cannot reach. If it has unfinished business, and every push that can
ever open it goes inwards and can be made now, then one of those pushes may as well come first.
This loses no solution and adds no push. It can add moves.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, WALL, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset


class Corrals:
    def __init__(self, maze: Maze, targets: Targets) -> None:
        self.maze, self.targets = maze, targets
        self.memory = memory = Memory()
        self.inside, self.tried = memory.octets(maze.size), memory.octets(maze.size)
        self.members = memory.ints(maze.size)
        self.pushes, self.trial = memory.ints(4 * targets.count), memory.ints(4 * targets.count)

    def list_pushes(self, dead: cython.pointer[cython.const[uint8_t]], all_boxes: cython.bint) -> cython.void:
        """Fill `pushes` with those of the best PI-corral, or else with every legal push."""
        if self.narrow(dead, all_boxes):
            return
        self.push_count = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            for side in range(4):
                step = self.maze.step[side]
                self.pushes[self.push_count] = 4 * box + side
                open_ahead: cython.bint = (self.maze.cells[box - step] | dead[box - step]) == 0
                self.push_count += self.maze.reached(box + step) & open_ahead

    def narrow(self, dead: cython.pointer[cython.const[uint8_t]], all_boxes: cython.bint) -> cython.bint:
        """Fill `pushes` from the PI-corral that has fewest, if there is one. The maze must be flooded.

        An empty goal is unfinished business only if the maze holds all the boxes.
        """
        if self.maze.area_size + self.maze.box_count == self.targets.layout.floor_count:
            return False
        memset(self.tried, 0, self.maze.size)
        found: cython.bint = False
        for index in range(self.maze.box_count):
            for side in range(4):
                seed = self.maze.boxes[index] + self.maze.step[side]
                if self.maze.cells[seed] | self.tried[seed] | self.maze.reached(seed):
                    continue
                count = self._grow(seed, dead, all_boxes)
                for member in range(self.member_count):
                    self.inside[self.members[member]], self.tried[self.members[member]] = False, True
                if count >= 0 and (not found or count < self.push_count):
                    self.pushes, self.trial = self.trial, self.pushes
                    self.push_count, found = count, True
        return found

    def _grow(
        self, seed: cython.int, dead: cython.pointer[cython.const[uint8_t]], all_boxes: cython.bint
    ) -> cython.int:
        """Take in whatever stands in the way of the rule. Return the number of pushes, or -1."""
        cells = self.maze.cells
        self.member_count = 0
        self._take(seed)
        count: cython.int = 0
        unfinished: cython.bint = False
        index: cython.int = 0
        while index < self.member_count:
            cell = self.members[index]
            index += 1
            if cells[cell] != BOX:
                unfinished |= all_boxes & self.targets.is_target[cell]
                continue
            unfinished |= not self.targets.is_target[cell]
            for side in range(4):
                behind, ahead = cell + self.maze.step[side], cell - self.maze.step[side]
                if cells[behind] == WALL or self.inside[behind] or cells[ahead] == WALL:
                    continue
                if self.inside[ahead] if cells[ahead] else dead[ahead]:
                    continue
                if not self.maze.reached(behind):
                    self._take(behind)
                    continue
                if self.maze.reached(ahead):
                    return -1
                self._take(ahead)
                self.trial[count] = 4 * cell + side
                count += cells[ahead] == 0
        return count if unfinished else -1

    def _take(self, cell: cython.int) -> cython.void:
        """Add a box, or a free cell with its whole region and the boxes around that."""
        if self.inside[cell]:
            return
        index = self.member_count
        self.members[index], self.inside[cell] = cell, True
        self.member_count += 1
        while index < self.member_count:
            if not self.maze.cells[self.members[index]]:
                for side in range(4):
                    near = self.members[index] + self.maze.step[side]
                    if self.maze.cells[near] != WALL and not self.inside[near]:
                        self.members[self.member_count], self.inside[near] = near, True
                        self.member_count += 1
            index += 1
