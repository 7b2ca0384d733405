"""A flood that counts the player's steps, for the searches that care about moves."""

import cython
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.stdint import uint32_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Paces:
    def __init__(self, yard: Yard) -> None:
        self.yard, self.memory = yard, Memory()
        self.steps = self.memory.ints(yard.size)

    def measure(self, start: cython.int, until: cython.int) -> cython.void:
        """Flood the yard, ending early at `until`. Cell 0 is a wall, so it asks for the whole region."""
        self.yard.fresh_stamp()
        cells, seen, area, stamp = self.yard.cells, self.yard.seen, self.yard.area, self.yard.stamp
        step = cython.declare(cython.int[4], [-self.yard.width, 1, self.yard.width, -1])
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
        self.yard.area_size = head
        self.yard.work += tail

    def between(self, start: cython.int, end: cython.int) -> cython.int:
        """The length of the shortest walk, or -1."""
        if start == end:
            return 0
        if self.yard.cells[end]:
            return -1
        self.measure(start, end)
        return self.steps[end] if self.yard.reached(end) else -1

    def step_nearer(self, cell: cython.int, distance: cython.int) -> cython.int:
        """After a flood: the first step from `cell` onto a cell at this distance, which is one less."""
        for side in range(3):
            near = cell + self.yard.step[side]
            if self.yard.reached(near) and self.steps[near] == distance:
                return self.yard.step[side]
        return self.yard.step[3]
