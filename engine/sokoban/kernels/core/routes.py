"""Everywhere that one box can be pushed or pulled while the other boxes stay still, nearest first."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, WALL, Maze, group_count, group_of, one_group
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import Stop
from cython.cimports.engine.sokoban.kernels.core.work import ROUTE_STOP_WORK


class Routes:
    def __init__(self, maze: Maze, *, pulling: bool = False, player_flies: bool = False) -> None:
        """A player who flies needs only a free square behind the box."""
        self.maze, self.pulling, self.player_flies = maze, pulling, player_flies
        self.memory = Memory()
        size: cython.size_t = maze.size
        self.stops = cython.cast(cython.pointer[Stop], self.memory.take((4 * size + 1) * cython.sizeof(Stop)))
        self.first = self.memory.ints(size)
        self.covered = self.memory.octets(size)
        self.nowhere = self.memory.octets(size)
        self.shunned, self.barred, self.enough = self.nowhere, self.nowhere, 4 * maze.size + 1

    def start(self, box: cython.int, player: cython.int, until: cython.int = -1) -> None:
        """Explore from `box`, which need not be in the maze. A player of -1 may start on any side."""
        with cython.nogil:
            sides: cython.int = 15
            content = self.maze.cells[box]
            if player >= 0 and not self.player_flies:
                self.maze.cells[box] = content or BOX
                self.maze.flood(player)
                self.maze.cells[box] = content
                sides = self.maze.reached_sides(box)
            self.from_box(box, sides, until)

    def cells_from(self, starts: Iterable[int]) -> list[int]:
        """Every cell that a box can get to from any of these free cells."""
        self.reset()
        for cell in starts:
            self.seed(cell, 15)
        with cython.nogil:
            self.explore(-1)
        return self.cells()

    def cells(self) -> list[int]:
        return [self.stops[i].cell for i in range(self.count) if self.first[self.stops[i].cell] == i]

    def arrivals(self, cell: cython.int) -> list[int]:
        """The stops on a cell, nearest first: one for each region that the player can end in."""
        if not self.covered[cell]:
            return []
        return [index for index in range(self.first[cell], self.count) if self.stops[index].cell == cell]

    def path(self, stop: cython.int) -> list[int]:
        """The cells that the box passes, from its start to this stop."""
        cells = []
        while stop >= 0:
            cells.append(self.stops[stop].cell)
            stop = self.stops[stop].parent
        return cells[::-1]

    def reset(self) -> cython.void:
        for index in range(self.count):
            self.covered[self.stops[index].cell] = 0
        self.count = 0

    def seed(self, cell: cython.int, sides: cython.int) -> cython.void:
        """Start from `cell`, with the player on any of these sides."""
        sides &= self.maze.free_sides(cell) if self.maze.cells[cell] != WALL else 0
        while sides & ~self.covered[cell] & 15:
            self._add(cell, lowest_bit(sides & ~self.covered[cell]), -1)
        if not self.covered[cell]:
            # The player cannot get at the box. Bit 4 records that it is still where it is.
            self.stops[self.count] = Stop(cell=cell, pushes=0, parent=-1, side=0, sides=0, regions=0)
            self.first[cell], self.covered[cell] = self.count, 16
            self.count += 1

    def _add(self, cell: cython.int, side: cython.int, parent: cython.int) -> cython.void:
        groups = one_group(self.maze.free_sides(cell)) if self.player_flies else self.maze.side_groups(cell)
        stop = self.stops + self.count
        stop.cell, stop.parent, stop.side = cell, parent, side
        stop.pushes = self.stops[parent].pushes + 1 if parent >= 0 else 0
        stop.sides, stop.regions = group_of(groups, side), group_count(groups)
        if not self.covered[cell]:
            self.first[cell] = self.count
        self.covered[cell] |= stop.sides
        self.count += 1

    def explore(self, until: cython.int) -> cython.void:
        """Breadth first from the seeds. It ends early on reaching `until`, unless that is -1."""
        index: cython.int = 0
        while index < self.count < self.enough and not (until >= 0 and self.covered[until]):
            cell = self.stops[index].cell
            sides: cython.int = self.stops[index].sides & ~self.barred[cell]
            while sides:
                side = lowest_bit(sides)
                sides &= sides - 1
                target = self.shift(cell, side)
                if target >= 0 and not self.covered[target] >> side & 1:
                    self._add(target, side, index)
            index += 1
        self.maze.work += ROUTE_STOP_WORK * self.count + self.maze.box_count

    def from_box(self, box: cython.int, sides: cython.int, until: cython.int) -> cython.void:
        in_maze: cython.bint = self.maze.cells[box] == BOX
        if in_maze:
            self.maze.lift(box)
        self.reset()
        self.seed(box, sides)
        self.explore(until)
        if in_maze:
            self.maze.drop(self.maze.slot[box], box)
