"""Fills goals in a given order, each by one trip of whichever box can get there. It keeps no other position.

When no box can, some box steps aside, which is taken back if it does not help."""

from collections.abc import Mapping, Sequence

import cython
from cython.cimports.engine.native import random_below
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.deadlock.freeze import Freeze
from cython.cimports.engine.sokoban.kernels.local.packer import LOOSE, WANTED
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

NOISE = cython.declare(cython.int, 12)  # in ranks


class Packer:
    def __init__(self, maze: Maze, goals: Sequence[int], player: cython.int, seed: int) -> None:
        """The maze becomes its own, and holds the boxes."""
        boxes = [maze.boxes[index] for index in range(maze.box_count)]
        self.maze, self.player, self.random = maze, player, seed
        self.trips: list[list[int]] = []
        self.players: list[int] = []
        self.memory = memory = Memory()
        self.role, self.rank = memory.octets(maze.size), memory.ints(maze.size)
        self.choices, self.routes = memory.words(len(boxes) + 1), Routes(maze, pulling=True)
        maze.clear()
        live = self.routes.cells_from(goals)
        dead = memory.octets(maze.size)
        memset(dead, 1, maze.size)
        for cell in live:
            dead[cell], self.rank[cell] = 0, self.routes.distance(cell)
        self.freeze = Freeze(maze, set(range(maze.size)).difference(live))
        self.routes.pulling, self.routes.shunned = False, dead
        maze.set_boxes(boxes)

    @property
    def work(self) -> int:
        return self.maze.work

    def want(self, layer: Sequence[int]) -> None:
        for cell in layer:
            self.role[cell] = WANTED

    def hurry(self, urgency: Mapping[int, int]) -> None:
        """A box on one of these cells counts as so many pushes nearer to the goals."""
        most: cython.int = max(urgency.values(), default=0)
        for cell in range(self.maze.size):
            self.rank[cell] += most - urgency.get(cell, 0)

    def loose_boxes(self) -> list[int]:
        boxes = [self.maze.boxes[index] for index in range(self.maze.box_count)]
        return [box for box in boxes if self.role[box] == LOOSE]

    def lacks(self, layer: Sequence[int]) -> int:
        return sum([self.maze.cells[cell] != BOX for cell in layer])

    def pack(self) -> bool:
        """Bring a box to a wanted goal, if one can get there."""
        with cython.nogil:
            stop = self._find_trip(True)
        return self._make(stop)

    def step_aside(self) -> bool:
        """Move some box to where it shuts off no more floor, if one can be."""
        with cython.nogil:
            stop = self._find_trip(False)
        return self._make(stop)

    def take_back(self, count: int) -> None:
        """All but so many trips."""
        while len(self.trips) > count:
            trip, self.player = self.trips.pop(), self.players.pop()
            self.maze.move(trip[len(trip) - 1], trip[0])

    def _make(self, stop: cython.int) -> bool:
        if stop:
            end = self.routes.stops + stop
            self.trips.append(self.routes.path(stop))
            self.players.append(self.player)
            self.maze.move(self.routes.stops[0].cell, end.cell)
            self.player = end.cell + self.maze.step[end.side]
        return stop != 0

    def _find_trip(self, packing: cython.bint) -> cython.int:
        """Its stop among the routes, or 0."""
        count = self._list_choices(NOISE if packing else 8 * NOISE)
        while count:
            first: cython.int = 0
            for index in range(count):
                first = index if self.choices[index] < self.choices[first] else first
            choice = self.choices[first]
            self.maze.work += count // 4
            count -= 1
            self.choices[first] = self.choices[count]
            self.routes.from_box(cython.cast(uint32_t, choice) >> 4, choice & 15, -1)
            stop = self._best_goal() if packing else self._parking_place()
            if stop:
                return stop
        return 0

    def _list_choices(self, noise: cython.int) -> cython.int:
        self.maze.flood(self.player)
        count: cython.int = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            sides = self.maze.reached_sides(box)
            if sides and self.role[box] == LOOSE:
                rank: uint64_t = self.rank[box] + random_below(cython.address(self.random), noise)
                self.choices[count] = rank << 32 | cython.cast(uint32_t, box) << 4 | sides
                count += 1
        self.maze.work += self.maze.box_count
        return count

    def _best_goal(self) -> cython.int:
        """The farthest of those that part the floor least."""
        best: cython.int = 0
        for index in range(1, self.routes.count):
            stop = self.routes.stops + index
            if self.role[stop.cell] == WANTED and (
                not best or stop.regions <= self.routes.stops[best].regions
            ):
                # A later arrival on the same cell may have shut the player in behind the box.
                best = index if self.routes.first[stop.cell] == index else best
        return best

    def _parking_place(self) -> cython.int:
        """Mostly a near one."""
        for _ in range(min(self.routes.count - 1, 4)):
            span: cython.int = 1 + random_below(cython.address(self.random), self.routes.count - 1)
            index: cython.int = 1 + random_below(
                cython.address(self.random), min(span, 12) if span & 3 else span
            )
            if self.routes.stops[index].regions <= self.routes.stops[0].regions and not self._freezes(index):
                return index
        return 0

    def _freezes(self, stop: cython.int) -> cython.bint:
        box, target = self.routes.stops[0].cell, self.routes.stops[stop].cell
        self.maze.move(box, target)
        frozen = self.freeze.around(target)
        self.maze.move(target, box)
        return frozen > 0
