"""Where the boxes must go, and how far a lone box is from each such cell. Threads may share it.

A forward search pushes the boxes to the goals. A backward one pulls them from the goals to their start.
"""

from collections.abc import Sequence

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.layout import Layout
from cython.cimports.engine.sokoban.kernels.core.maze import Maze, group_count
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes
from cython.cimports.libc.stdint import uint8_t, uint16_t
from cython.cimports.libc.string import memset


class Targets:
    def __init__(self, layout: Layout, *, pulling: bool = False, cells: Sequence[int] | None = None) -> None:
        """Other `cells` than the true ones serve to guide a search, never to judge it."""
        self.layout, self.pulling, self.count = layout, pulling, layout.box_count
        self.cells = tuple(cells) if cells else layout.boxes if pulling else layout.goals
        self.memory = memory = Memory()
        self.bits = layout.bits_of(self.cells, memory)
        self.cell, self.nearest = memory.ints(self.count), memory.shorts(layout.size)
        self.is_target, self.dead = memory.octets(layout.size), memory.octets(layout.size)
        self.open_sides = memory.octets(layout.size)
        self.facing = cython.cast(
            cython.pointer[cython.pointer[uint8_t]], memory.take(layout.size * cython.sizeof(cython.p_void))
        )
        entries: cython.size_t = 4 * layout.floor_count * self.count
        self.distances = memory.shorts(entries)
        memset(self.distances, 0xFF, 2 * entries)
        memset(self.nearest, 0xFF, 2 * layout.size)
        for target in range(self.count):
            self.cell[target] = self.cells[target]
            self.is_target[self.cell[target]] = True
        maze: Maze = layout.maze()
        routes = Routes(maze, pulling=not pulling)
        with cython.nogil:
            for target in range(self.count):
                self._measure(routes, target)
            for index in range(layout.floor_count):
                self._face(maze, layout.cell[index])
        if memory.exhausted:
            raise MemoryError

    def dead_cells(self) -> list[int]:
        return [cell for cell in range(self.layout.size) if self.dead[cell]]

    def row_for(self, cell: cython.int, player: cython.int) -> cython.pointer[cython.const[uint16_t]]:
        """A box's row does not change while it stays where it is, for the player cannot pass through it."""
        return self.row(cell, lowest_bit(self.sides(cell, player) | 8))

    def _measure(self, routes: Routes, target: cython.int) -> cython.void:
        routes.reset()
        routes.seed(self.cell[target], 15)
        routes.explore(-1)
        for index in range(routes.count):
            stop = routes.stops + index
            pushes = min(stop.pushes, FAR - 1)
            self.nearest[stop.cell] = min(self.nearest[stop.cell], pushes)
            for side in range(4):
                if stop.sides >> side & 1 or not pushes:
                    self.distances[(4 * self.layout.index[stop.cell] + side) * self.count + target] = pushes

    def _face(self, maze: Maze, cell: cython.int) -> cython.void:
        self.dead[cell] = self.nearest[cell] == FAR
        self.open_sides[cell] = maze.free_sides(cell)
        groups = maze.side_groups(cell)
        if self.dead[cell] or group_count(groups) < 2:
            return
        self.facing[cell] = cython.cast(cython.pointer[uint8_t], self.memory.grab(maze.size))
        if not self.facing[cell]:
            return
        maze.add(cell)
        pending: cython.int = self.open_sides[cell]
        while pending:
            maze.flood(cell + maze.step[lowest_bit(pending)])
            sides = maze.reached_sides(cell)
            pending &= ~sides
            for index in range(maze.area_size):
                self.facing[cell][maze.area[index]] = sides
        maze.clear()
