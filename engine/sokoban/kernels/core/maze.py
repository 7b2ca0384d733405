"""Walls and boxes on a flat grid, and where the player can walk among them.

The grid's outer ring must be wall. It holds up to 2**28 cells.
"""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, WALL, one_group
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memset


class Maze:
    def __init__(self, width: int, walls: bytes) -> None:
        self.width, self.size = width, len(walls)
        self.step = [-width, 1, width, -1]
        self.ring = [-width, 1 - width, 1, width + 1, width, width - 1, -1, -width - 1]
        self.memory = Memory()
        self.cells = self.memory.octets(self.size)
        self.seen = cython.cast(cython.pointer[uint32_t], self.memory.ints(self.size))
        self.boxes = self.memory.ints(self.size + 1)
        self.slot = self.memory.ints(self.size + 1)
        self.area = self.memory.ints(self.size + 1)
        self.piece = self.memory.ints(self.size + 1)
        self.leader = self.memory.ints(self.size + 1)
        source: cython.p_const_char = walls
        for cell in range(self.size):
            self.cells[cell] = WALL if source[cell] else 0
        self._number_wall_pieces()
        self.touches = self.memory.octets(self.size)
        for cell in range(self.size):
            if not self.cells[cell]:
                self._note_touches(cell)

    def set_boxes(self, cells: Iterable[int]) -> None:
        """Cells that hold a wall are passed over."""
        self.clear()
        cell: cython.int
        for cell in cells:
            if not self.cells[cell]:
                self.add(cell)

    def walkable(self, start: cython.int) -> list[int]:
        """The cells that the player can walk to, nearest first."""
        self.flood(start)
        return [self.area[index] for index in range(self.area_size)]

    def walk(self, start: cython.int, end: cython.int) -> list[int] | None:
        """The directions of a shortest walk."""
        self.flood(end)
        if not self.reached(start):
            return None
        # Each step goes to the neighbour that the flood from the end found first.
        rank = {self.area[index]: index for index in range(self.area_size)}
        directions = []
        while start != end:
            side = min([(rank.get(start + self.step[d], self.size), d) for d in range(4)])[1]
            directions.append(side)
            start += self.step[side]
        return directions

    def _number_wall_pieces(self) -> cython.void:
        """Walls that touch, even at a corner, are one piece. Rows wrap only within the outer ring."""
        self.fresh_stamp()
        for first in range(self.size):
            if not self.cells[first] or self.reached(first):
                continue
            self.seen[first], self.area[0] = self.stamp, first
            pending = 1
            while pending:
                pending -= 1
                cell = self.area[pending]
                self.piece[cell] = self.piece_count
                for turn in range(8):
                    near = cell + self.ring[turn]
                    if 0 <= near < self.size and self.cells[near] and not self.reached(near):
                        self.seen[near], self.area[pending] = self.stamp, near
                        pending += 1
            self.piece_count += 1

    def _note_touches(self, cell: cython.int) -> cython.void:
        for turn in range(8):
            near = cell + self.ring[turn]
            fresh: cython.bint = self.cells[near] == WALL
            for earlier in range(turn):
                if (
                    self.touches[cell] >> earlier & 1
                    and self.piece[cell + self.ring[earlier]] == self.piece[near]
                ):
                    fresh = False
            self.touches[cell] |= fresh << turn

    def clear(self) -> cython.void:
        for index in range(self.box_count):
            self.cells[self.boxes[index]] = 0
        self.box_count = 0
        self.joined = False

    def add(self, cell: cython.int) -> cython.void:
        self.box_count += 1
        self.drop(self.box_count - 1, cell)

    def lift(self, cell: cython.int) -> cython.void:
        """Take a box off the floor until `drop`. It keeps its index."""
        self.cells[cell] = 0
        self.joined = False

    def drop(self, index: cython.int, cell: cython.int) -> cython.void:
        self.boxes[index], self.slot[cell], self.cells[cell] = cell, index, BOX
        self.joined = False

    def remove(self, cell: cython.int) -> cython.void:
        """The last box takes the index of this one."""
        self.box_count -= 1
        self.drop(self.slot[cell], self.boxes[self.box_count])
        self.cells[cell] = 0

    def fresh_stamp(self) -> cython.void:
        self.stamp += 1
        if self.stamp == 0:
            memset(self.seen, 0, self.size * cython.sizeof(uint32_t))
            self.stamp = 1
        self.area_size = 0

    def flood(self, start: cython.int) -> cython.int:
        """Mark what the player can reach, and return its lowest cell, which names the region."""
        self.fresh_stamp()
        return self.spread(start)

    def spread(self, start: cython.int) -> cython.int:
        """Add the region of `start` to the marks and to `area`, and return its lowest cell."""
        cells, seen, area, stamp, width = self.cells, self.seen, self.area, self.stamp, self.width
        head = self.area_size
        tail = head + 1
        area[head], seen[start], lowest = start, stamp, start
        while head < tail:
            cell = area[head]
            head += 1
            lowest = min(lowest, cell)
            tail = _visit(cells, seen, area, stamp, tail, cell - width)
            tail = _visit(cells, seen, area, stamp, tail, cell + 1)
            tail = _visit(cells, seen, area, stamp, tail, cell + width)
            tail = _visit(cells, seen, area, stamp, tail, cell - 1)
        self.work += tail - self.area_size
        self.area_size = tail
        return lowest

    def count_regions(self) -> cython.int:
        """After a flood: how many regions the boxes part the floor into. It floods them all."""
        regions: cython.int = 1
        for index in range(self.box_count):
            for side in range(4):
                near = self.boxes[index] + self.step[side]
                if not (self.cells[near] | self.reached(near)):
                    self.spread(near)
                    regions += 1
        return regions

    def reached_sides(self, cell: cython.int) -> cython.int:
        sides: cython.int = 0
        for side in range(4):
            sides |= self.reached(cell + self.step[side]) << side
        return sides

    def side_groups(self, cell: cython.int) -> cython.int:
        """With a box on the free `cell`: four bits for each side, the sides within a walk of it."""
        free = self.free_sides(cell)
        at = self.cells + cell
        corners: cython.int = 0
        for side in range(4):
            corners |= (at[self.ring[2 * side + 1]] == 0) << side
        links = corners & free & (free >> 1 | free << 3)  # bit d: side d leads round to side d + 1
        ends = free & ~links
        if ends & (ends - 1):
            return self._groups_by_obstacles(cell, free, ends)
        return one_group(free)

    def _groups_by_obstacles(self, cell: cython.int, free: cython.int, ends: cython.int) -> cython.int:
        """In the plane, a box parts two sides just when it touches one obstacle both ways round them.

        `ends` marks the free sides that an obstacle follows, clockwise.
        """
        if not self.joined:
            self._join_obstacles()
        after = cython.declare(cython.int[4])
        groups = one_group(free)
        pending = ends
        while pending:
            side = lowest_bit(pending)
            pending &= pending - 1
            near = cell + self.ring[2 * side + 1]
            after[side] = self._obstacle(near if self.cells[near] else cell + self.step[(side + 1) & 3])
            for earlier in range(side):
                if ends >> earlier & 1 and after[earlier] == after[side]:
                    # The sides after `earlier`, up to `side`, are parted from the others.
                    inside = (2 << side) - (2 << earlier)
                    for each in range(4):
                        groups &= ~((~inside & 15 if inside >> each & 1 else inside) << 4 * each)
        return groups

    def _join_obstacles(self) -> cython.void:
        for node in range(self.piece_count + self.box_count):
            self.leader[node] = node
        for index in range(self.box_count):
            cell = self.boxes[index]
            if not self.cells[cell]:
                continue
            at = self.cells + cell - self.width
            # Each pair of boxes is joined from the later one: up, up-right, left and up-left, which are
            # turns 0, 1, 6 and 7 of the ring. BOX is bit 1, so each shift takes it to its turn's bit.
            turns: cython.int = (
                at[0] >> 1 | at[1] & BOX | (at[self.width - 1] & BOX) << 5 | ((at - 1)[0] & BOX) << 6
            )
            turns |= self.touches[cell]
            own = self._obstacle(cell)
            while turns:
                other = self._obstacle(cell + self.ring[lowest_bit(turns)])
                turns &= turns - 1
                self.leader[max(own, other)] = min(own, other)
                own = min(own, other)
        self.joined = True

    def _obstacle(self, cell: cython.int) -> cython.int:
        node = self.piece[cell] if self.cells[cell] == WALL else self.piece_count + self.slot[cell]
        while self.leader[node] != node:
            self.leader[node] = self.leader[self.leader[node]]
            node = self.leader[node]
        return node


@cython.cfunc
@cython.inline
@cython.nogil
def _visit(
    cells: cython.pointer[uint8_t],
    seen: cython.pointer[uint32_t],
    area: cython.p_int,
    stamp: uint32_t,
    tail: cython.int,
    cell: cython.int,
) -> cython.int:
    """Queue the cell if it is free and new. It has no branch, since one here is mispredicted often."""
    old = seen[cell]
    fresh: uint32_t = (cells[cell] == 0) & (old != stamp)
    seen[cell] = old + fresh * (stamp - old)
    area[tail] = cell
    return tail + fresh
