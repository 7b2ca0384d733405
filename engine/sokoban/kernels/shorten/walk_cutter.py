"""Makes each walk of a solution a shortest one, a slice at a time."""

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.move_buffer import MoveBuffer
from cython.cimports.libc.stdint import uint64_t


class WalkCutter:
    def __init__(self, buffer: MoveBuffer, maze: Maze) -> None:
        """The maze shows the position before the first move."""
        self.buffer, self.maze, self.walks, self.player = buffer, maze, Walks(maze), buffer.player
        buffer.rewind()

    def advance(self, work: uint64_t) -> bool:
        """False once the last push is read."""
        work += self.maze.work
        with cython.nogil:
            while self.maze.work < work and self.buffer.read < self.buffer.length:
                self._cut_walk()
                self._push()
        return self.buffer.read < self.buffer.length

    def _cut_walk(self) -> cython.void:
        walk = self.buffer.next_walk()
        end = self.buffer.end_of_walk(self.player, walk)
        self.buffer.read += walk
        self.buffer.write_walk(self.walks, self.player, self.walks.between(end, self.player), False)
        self.player = end
        self.maze.work += walk + 1

    def _push(self) -> cython.void:
        step = self.buffer.steps[self.buffer.letters[self.buffer.read]]
        self.player += step
        self.maze.move(self.player, self.player + step)
        self.buffer.keep(1)


def most_work(buffer: MoveBuffer, cells: cython.longlong) -> int:
    """A bound on the work of cutting every walk, on a grid of so many cells."""
    work: cython.longlong = 0
    buffer.rewind()
    with cython.nogil:
        while buffer.read < buffer.length:
            walk: cython.longlong = buffer.next_walk()
            # A flood covers a diamond, one step larger than the walk.
            work += walk + 1 + (min(2 * (walk + 2) * (walk + 2), cells) if walk else 0)
            buffer.keep(walk + 1)
    return work
