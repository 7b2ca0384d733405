"""The positions of one rerouting. They are told apart by a 64-bit hash: a clash can only miss a gain."""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.shorten.visits import MOST_VISITS, Visit
from cython.cimports.libc.stdint import uint64_t


class Visits:
    def __init__(self, memory: Memory) -> None:
        self.visits = cython.cast(cython.pointer[Visit], memory.take(MOST_VISITS * cython.sizeof(Visit)))
        self.table = memory.ints(2 * MOST_VISITS)

    def clear(self, room: cython.int, boxes: cython.int) -> cython.void:
        """The room is a power of two."""
        self.count, self.room, self.boxes = 0, min(room, MOST_VISITS), boxes

    def add(self, visit: cython.pointer[Visit]) -> cython.bint:
        """As the last one. False if it is full, or has the position at no higher cost."""
        if self.count == self.room:
            return False
        visit.key = scramble(cython.cast(uint64_t, visit.gap) << 32 | visit.player)
        for box in range(self.boxes):
            visit.key += scramble(~cython.cast(uint64_t, visit.spots[box]))
        at: cython.int = visit.key & (2 * self.room - 1)
        while self.table[at] < self.count and self.visits[self.table[at]].slot == at:
            old = self.visits + self.table[at]
            if old.key == visit.key:
                if old.cost <= visit.cost:
                    return False
                old.slot = -1
                break
            at = (at + 1) & (2 * self.room - 1)
        visit.slot, self.table[at] = at, self.count
        self.visits[self.count] = visit[0]
        self.count += 1
        return True
