"""The footprint of a trip: the cells that the box and the player pass, and that must be free for it."""

from collections.abc import Collection, Iterable
from itertools import pairwise

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.core.walks import Walks


class Footprints:
    def __init__(self, maze: Maze, *, pulling: bool) -> None:
        """The maze becomes its own."""
        self.maze, self.routes, self.walks = maze, Routes(maze, pulling=pulling), Walks(maze)

    def of(self, box: int, ends: Collection[int], others: Iterable[int]) -> set[int] | None:
        """Of a shortest trip to any of the ends, and of the walk from there to the box. None with no trip."""
        self.maze.set_boxes(others)
        self.routes.start(box, -1)
        stop: cython.int = 0
        while stop < self.routes.count and self.routes.stops[stop].cell not in ends:
            stop += 1
        if stop == self.routes.count:
            return None
        path = self.routes.path(stop)
        cells, player = set(path), path[len(path) - 1]
        for source, target in pairwise(path):
            before, after = (
                (target, 2 * target - source) if self.routes.pulling else (2 * source - target, source)
            )
            cells.update(self._walk(player, before, source), (before, after))
            player = after
        return cells

    def _walk(self, start: cython.int, end: cython.int, box: cython.int) -> list:  # type: ignore[type-arg]
        """The cells of a shortest one with a box in the way, or none if there is none."""
        self.maze.add(box)
        cells = []
        for left in range(self.walks.between(end, start) - 1, -1, -1):
            start += self.walks.step_nearer(start, left)
            cells.append(start)
        self.maze.remove(box)
        return cells
