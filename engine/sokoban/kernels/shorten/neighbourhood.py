"""A stretch of a solution, in which a few boxes are set free and the other pushes keep their order.

Those fixed pushes come in runs, and free boxes move only in the gaps before and after the runs.
A spot is 4 * a box's cell + the lowest of its sides that the player could walk to, past the still boxes."""

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes
from cython.cimports.engine.sokoban.kernels.core.work import NEIGHBOURHOOD_WORK, simple_steps
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, MOST_LISTED, NearCell
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, PushList, behind
from cython.cimports.libc.string import memset

STILL = cython.declare(cython.int, 0)
FIXED = cython.declare(cython.int, 1)
FREE = cython.declare(cython.int, 2)  # plus the box's index among the free ones


class Neighbourhood:
    def __init__(self, push_list: PushList, maze: Maze, memory: Memory) -> None:
        """The maze is a spare one with the push list's walls."""
        self.push_list, self.maze, self.memory = push_list, maze, memory
        self.routes = Routes(maze, pulling=True)
        self.fixed = cython.cast(
            cython.pointer[ListedPush], memory.take(push_list.room * cython.sizeof(ListedPush))
        )
        self.made_before, self.role = memory.ints(push_list.room + 1), memory.octets(push_list.maze.box_count)
        spots: cython.size_t = 4 * maze.size
        self.groups, self.distances = memory.octets(spots), memory.shorts(spots * MOST_FREE)

    def prepare(self) -> cython.bint:
        """Call it once the stretch and the free boxes are set. False if a free box is walled in."""
        self.push_list.seek(self.first)
        self._split()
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
        for box in range(box_count):
            if self.role[box] == FIXED:
                self.maze.add(boxes[box])
        self.made = 0
        self.maze.work += NEIGHBOURHOOD_WORK + self.maze.size + box_count + self.last - self.first
        return self._find_starts()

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

    def player_at(self, gap: cython.int) -> cython.int:
        """When the gap begins."""
        return (
            self.fixed[self.made_before[gap] - 1].source if gap else self.push_list.player_before(self.first)
        )

    def stand_after(self, gap: cython.int) -> cython.int:
        """Where the player must be when the gap ends; 0 for anywhere."""
        if gap < self.last_gap:
            return behind(self.fixed + self.made_before[gap])
        return behind(self.push_list.pushes + self.last) if self.last < self.push_list.count else 0

    def _split(self) -> cython.void:
        memset(self.role, STILL, self.push_list.maze.box_count)
        for index in range(self.free_count):
            self.role[self.free[index]], self.starts[index] = FREE + index, -1
            self.ends[index] = self.push_list.maze.boxes[self.free[index]]
        self.fixed_count = self.last_gap = self.made_before[0] = 0
        self.moves = self.push_list.moves_around(self.first, self.last)
        for index in range(self.first, self.last):
            push = self.push_list.pushes + index
            if self.role[push.box] >= FREE:
                self._note_free_push(self.role[push.box] - FREE, push)
                continue
            self.role[push.box], self.fixed[self.fixed_count] = FIXED, push[0]
            self.fixed_count += 1
            if index + 1 == self.last or push[1].box != push.box or (push[1].walk and not self.whole_trips):
                self.last_gap += 1
                self.made_before[self.last_gap] = self.fixed_count
        self.free_pushes = self.last - self.first - self.fixed_count

    def _note_free_push(self, free: cython.int, push: cython.pointer[ListedPush]) -> cython.void:
        for side in range(4):
            if self.starts[free] < 0 and push.source + self.maze.step[side] == behind(push):
                self.starts[free] = 4 * push.source + side
        self.ends[free] = push.target

    def _find_starts(self) -> cython.bint:
        """A box that stood still may take any side, for that only tells its distances."""
        for index in range(self.free_count):
            if self.starts[index] >= 0:
                self.starts[index] = self.spot(self.starts[index] >> 2, self.starts[index] & 3)
            else:
                for side in range(4):
                    self.starts[index] = max(self.starts[index], self.spot(self.ends[index], side))
            if self.starts[index] < 0:
                return False
        return True

    def _measure(self, end: cython.int) -> cython.void:
        self.routes.reset()
        self.routes.seed(self.ends[end], 15)
        self.routes.explore(-1)
        self.near_count[end] = 0
        for index in range(self.routes.count):
            stop = self.routes.stops + index
            if self.routes.first[stop.cell] == index and self.near_count[end] < MOST_LISTED:
                self.near[end][self.near_count[end]] = NearCell(cell=stop.cell, pushes=stop.pushes)
                self.near_count[end] += 1
            for side in range(4):
                if stop.sides >> side & 1:
                    spot: cython.size_t = 4 * stop.cell + side
                    self.groups[spot] = stop.sides
                    self.distances[spot * self.free_count + end] = min(stop.pushes, FAR - 1)
