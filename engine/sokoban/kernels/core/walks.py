"""A flood that counts the player's steps, for the searches that care about moves."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.libc.stdint import uint32_t


class Walks:
    def __init__(self, maze: Maze) -> None:
        self.maze, self.memory = maze, Memory()
        self.steps = self.memory.ints(maze.size)

    def moves(self, player: cython.int, pushes: Iterable[tuple[int, int]]) -> str:
        """Make legal pushes, each from a cell to the next, and give their LURD with the shortest walks."""
        letters = bytearray()
        source: cython.int
        target: cython.int
        for source, target in pushes:
            with cython.nogil:
                walk = self.between(2 * source - target, player)
            assert walk >= 0, "a planned push is out of the player's reach"
            for left in range(walk - 1, -1, -1):
                step = self.step_nearer(player, left)
                letters.append(self._letter(step, b"urdl"))
                player += step
            letters.append(self._letter(target - source, b"URDL"))
            self.maze.move(source, target)
            player = source
        return letters.decode()

    def _letter(self, step: cython.int, letters: cython.p_const_char) -> cython.char:
        return letters[(step == 1) + 2 * (step > 1) + 3 * (step == -1)]

    def measure(self, start: cython.int, until: cython.int) -> cython.void:
        """Flood the maze, ending early at `until`. Cell 0 is a wall, so it asks for the whole region."""
        self.maze.fresh_stamp()
        cells, seen, area, stamp = self.maze.cells, self.maze.seen, self.maze.area, self.maze.stamp
        step = cython.declare(cython.int[4], [-self.maze.width, 1, self.maze.width, -1])
        area[0], seen[start] = start, stamp
        head: cython.int = 0
        tail: cython.int = 1
        ring_end: cython.int = 1
        distance: cython.int = 0
        while head < tail:
            distance += head == ring_end
            ring_end = tail if head == ring_end else ring_end
            cell = area[head]
            head += 1
            self.steps[cell] = distance
            if cell == until:
                break
            for side in range(4):
                near = cell + step[side]
                old = seen[near]
                fresh: uint32_t = (cells[near] == 0) & (old != stamp)
                seen[near], area[tail] = old + fresh * (stamp - old), near
                tail += fresh
        for index in range(head, tail):
            seen[area[index]] = 0
        self.maze.area_size = head
        self.maze.work += tail

    def between(self, start: cython.int, end: cython.int) -> cython.int:
        """The length of the shortest walk, or -1."""
        if start == end:
            return 0
        if self.maze.cells[end]:
            return -1
        self.measure(start, end)
        return self.steps[end] if self.maze.reached(end) else -1

    def step_nearer(self, cell: cython.int, distance: cython.int) -> cython.int:
        """After a flood: the first step from `cell` onto a cell at this distance, which is one less."""
        for side in range(3):
            near = cell + self.maze.step[side]
            if self.maze.reached(near) and self.steps[near] == distance:
                return self.maze.step[side]
        return self.maze.step[3]
