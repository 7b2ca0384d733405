"""An order in which to fill the goals, found by taking boxes off them a layer at a time.

A layer is every box that could be pushed into its place, from a start cell, with all the others there."""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, Maze
from cython.cimports.engine.sokoban.kernels.core.routes import Routes


class Peeling:
    def __init__(self, maze: Maze, boxes: Iterable[int], goals: Sequence[int]) -> None:
        """The maze becomes its own."""
        self.maze, self.routes = maze, Routes(maze, pulling=True)
        loose = set(boxes) - set(goals)
        self.sources = [cell for cell in reversed(self.routes.cells_from(goals)) if cell in loose]
        self.routes.pulling = False
        maze.set_boxes(goals)

    @property
    def work(self) -> int:
        return self.maze.work

    def remaining(self) -> list[int]:
        return [self.maze.boxes[index] for index in range(self.maze.box_count)]

    def peel(self, least_sources: int) -> list[int]:
        """Take off the outermost layer, which may be empty, and return it.

        The last goals to be filled get the farthest boxes, so it tries those first.
        """
        count = least_sources
        while not (layer := self._reached_from(self.sources[:count])) and count < len(self.sources):
            count *= 4
        for cell in layer:
            self.maze.remove(cell)
        self.sources = self.sources[len(layer) :] + self.sources[: len(layer)]
        return sorted(layer)

    def _reached_from(self, sources: list[int]) -> set[int]:
        self.routes.reset()
        for cell in sources:
            self.routes.seed(cell, 15)
        with cython.nogil:
            self.routes.explore(-1)
        layer = set()
        for index in range(self.routes.count):
            stop = self.routes.stops + index
            for side in range(4):
                if stop.sides >> side & 1 and self.maze.cells[stop.cell - self.maze.step[side]] == BOX:
                    layer.add(stop.cell - self.maze.step[side])
        return layer
