"""Which boxes a search moves from a position: all that can move, those of a PI-corral, or a few near ones."""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.core.layout import MOST_BOXES
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.fess.box_choice import IMMOBILE, REMOTENESSES
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

SCATTER = cython.declare(cython.int, 32)  # the noise in a remoteness, whose unit is a quarter of a cell


class BoxChoice:
    def __init__(self, detector: DeadlockDetector, routes: Routes, most_boxes: int, seed: int) -> None:
        self.detector, self.maze, self.routes = detector, detector.maze, routes
        self.corrals, self.most_boxes, self.seed = Corrals(self.maze, detector.targets), most_boxes, seed

    def choose(self) -> cython.void:
        """After a survey and a flood. It loses no solution."""
        narrowed: cython.bint = not self.routes.pulling and self.corrals.narrow(self.detector.dead, True)
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            sides = self.reach[index] = self.maze.reached_sides(box)
            self.fences[index] = sides != self.maze.free_sides(box)
            self.sides[index] = sides if not narrowed and self.routes.can_move(box, sides) else 0
        for push in range(self.corrals.push_count if narrowed else 0):
            self.sides[self.maze.slot[self.corrals.pushes[push] >> 2]] |= 1 << (self.corrals.pushes[push] & 3)

    def keep_near(self, focus: cython.int, loose: cython.pointer[cython.const[uint64_t]]) -> cython.void:
        """Drop all but about `most_boxes`, so that a position has few moves however many boxes there are."""
        remoteness = cython.declare(cython.int[MOST_BOXES])
        counts = cython.declare(cython.int[REMOTENESSES])
        memset(counts, 0, cython.sizeof(counts))
        for index in range(self.maze.box_count):
            remoteness[index] = self._remoteness(index, focus, loose)
            counts[remoteness[index]] += 1
        limit: cython.int = 0
        kept: cython.int = counts[0]
        while kept < self.most_boxes and limit < IMMOBILE - 1:
            limit += 1
            kept += counts[limit]
        for index in range(self.maze.box_count):
            if remoteness[index] > limit:
                self.sides[index] = 0

    def _remoteness(
        self, index: cython.int, focus: cython.int, loose: cython.pointer[cython.const[uint64_t]]
    ) -> cython.int:
        """A packed box counts as farther. The noise is the same whenever the position is evaluated."""
        if not self.sides[index]:
            return IMMOBILE
        box = self.maze.boxes[index]
        rank: cython.int = 4 * self.maze.apart(box, focus) if focus else 0
        rank += scramble(self.detector.state.hash + self.seed + box) % SCATTER
        return min(rank + (0 if has(loose, self.detector.layout.index[box]) else SCATTER), IMMOBILE - 1)
