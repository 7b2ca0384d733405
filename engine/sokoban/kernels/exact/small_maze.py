"""A maze of up to 64 places, in which a set of boxes is one word.

A place is a cell that a box can use, or a whole region of the other floor."""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.sokoban.kernels.exact.small_maze import SmallMove
from cython.cimports.libc.stdint import uint64_t

MOST_PLACES = 64


class SmallMaze:
    def __init__(self, width: int, cells: Sequence[int], regions: Sequence[Sequence[int]]) -> None:
        """The cells and the regions together are at most MOST_PLACES."""
        places = [*([cell] for cell in cells), *regions]
        self.cells, self.count = tuple(cells), len(cells)
        self.place_of = {cell: place for place, members in enumerate(places) for cell in members}
        self.places, self.usable = self.bits_of([members[0] for members in places]), self.bits_of(cells)
        for place, cell in enumerate(cells):
            for direction, step in enumerate([-width, 1, width, -1]):
                if (near := self.place_of.get(cell + step)) is not None:
                    self.next[place][direction] = bit(near)
                    self.neighbours[place] |= bit(near)
                    self.neighbours[near] |= bit(place)

    def bits_of(self, cells: Iterable[int]) -> int:
        return sum([bit(self.place_of[cell]) for cell in cells])

    def flood(self, boxes: uint64_t, start: uint64_t) -> uint64_t:
        unseen: uint64_t = ~(boxes | start)
        fresh = start
        while fresh:
            near: uint64_t = 0
            while fresh:
                near |= self.neighbours[lowest_bit(fresh)]
                fresh &= fresh - 1
            fresh = near & unseen
            unseen ^= fresh
        return ~(unseen | boxes)

    def list_moves(
        self, boxes: uint64_t, reach: uint64_t, pulling: cython.bint, moves: cython.pointer[SmallMove]
    ) -> cython.int:
        count: cython.int = 0
        pending = boxes
        while pending:
            box = lowest_bit(pending)
            pending &= pending - 1
            for direction in range(4 if self.neighbours[box] & reach else 0):
                target: uint64_t = self.next[box][direction] & self.usable & (reach if pulling else ~boxes)
                if not target:
                    continue
                stand: uint64_t = (
                    self.next[lowest_bit(target)][direction] if pulling else self.next[box][direction ^ 2]
                )
                if stand & reach:
                    moves[count] = SmallMove(
                        boxes=boxes ^ bit(box) ^ target,
                        move=box << 2 | direction,
                        target=lowest_bit(target),
                        side=direction if pulling else direction ^ 2,
                        player=lowest_bit(stand) if pulling else box,
                    )
                    count += 1
        return count
