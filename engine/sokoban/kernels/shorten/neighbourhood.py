"""A stretch of a solution, in which a few boxes are set free and the other pushes keep their order.

A spot is 4 * a box's cell + the lowest of its sides that the player could walk to, past the still boxes.
"""

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.core.work import NEIGHBOURHOOD_WORK, simple_steps
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, PushList, behind
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

STILL = cython.declare(cython.int, 0)
FIXED = cython.declare(cython.int, 1)
FREE = cython.declare(cython.int, 2)  # plus the box's index among the free ones


class Neighbourhood:
    def __init__(self, push_list: PushList, maze: Maze, memory: Memory) -> None:
        """The maze is a spare one with the push list's walls."""
        self.push_list, self.maze, self.memory, self.routes = (
            push_list,
            maze,
            memory,
            Routes(maze, pulling=True),
        )
        self.fixed = cython.cast(
            cython.pointer[ListedPush], memory.take(push_list.count * cython.sizeof(ListedPush))
        )
        self.pauses, self.role = memory.octets(push_list.count), memory.octets(push_list.maze.box_count)
        spots: cython.size_t = 4 * maze.size
        self.groups, self.distances = memory.octets(spots), memory.shorts(spots * MOST_FREE)

    def prepare(self) -> cython.void:
        """Call it once the stretch and the free boxes are set."""
        self._split()
        self.push_list.seek(self.first)
        boxes, box_count = self.push_list.maze.boxes, self.push_list.maze.box_count
        self.maze.clear()
        for box in range(box_count):
            if self.role[box] == STILL:
                self.maze.add(boxes[box])
        spots: cython.size_t = 4 * self.maze.size
        memset(self.groups, 0, spots)
        memset(self.distances, 0xFF, 2 * spots * self.free_count)
        for index in range(self.free_count):
            self._measure(index)
        for index in range(self.free_count):
            self.starts[index] = self.spot(self.starts[index] >> 2, self.starts[index] & 3)
        for box in range(box_count):
            if self.role[box] == FIXED:
                self.maze.add(boxes[box])
        self.made = 0
        self.maze.work += NEIGHBOURHOOD_WORK + self.maze.size + box_count + simple_steps(self.push_list.count)

    def _split(self) -> cython.void:
        memset(self.role, STILL, self.push_list.maze.box_count)
        for index in range(self.free_count):
            self.role[self.free[index]], self.ends[index] = FREE + index, -1
        self.fixed_count = 0
        self.moves = self.push_list.pushes[self.last].walk if self.last < self.push_list.count else 0
        for index in range(self.first, self.last):
            push = self.push_list.pushes + index
            self.moves += push.walk + 1
            free: cython.int = self.role[push.box] - FREE
            if free < 0:
                self.role[push.box], self.fixed[self.fixed_count] = FIXED, push[0]
                self.pauses[self.fixed_count] = index + 1 == self.last or push[1].box != push.box
                self.fixed_count += 1
                continue
            for side in range(4):
                if self.ends[free] < 0 and push.source + self.maze.step[side] == behind(push):
                    self.starts[free] = 4 * push.source + side
            self.ends[free] = push.target
        self.free_pushes = self.last - self.first - self.fixed_count

    def _measure(self, end: cython.int) -> cython.void:
        self.routes.reset()
        self.routes.seed(self.ends[end], 15)
        self.routes.explore(-1)
        for index in range(self.routes.count):
            stop = self.routes.stops + index
            for side in range(4):
                if stop.sides >> side & 1:
                    spot: cython.size_t = 4 * stop.cell + side
                    self.groups[spot] = stop.sides
                    self.distances[spot * self.free_count + end] = min(stop.pushes, FAR - 1)

    def spot(self, cell: cython.int, side: cython.int) -> cython.int:
        """For a box with the player on this side; -1 if it can reach no end."""
        sides = self.groups[4 * cell + side]
        return 4 * cell + lowest_bit(sides) if sides else -1

    def seek(self, index: cython.int) -> cython.void:
        """Show the position before this fixed push."""
        self.maze.work += simple_steps(abs(index - self.made))
        while self.made < index:
            self.maze.move(self.fixed[self.made].source, self.fixed[self.made].target)
            self.made += 1
        while self.made > index:
            self.made -= 1
            self.maze.move(self.fixed[self.made].target, self.fixed[self.made].source)
