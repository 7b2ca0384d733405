"""The boxes that one line has and the other lacks, each paired with one that only the other has.

The pairs are a cheapest assignment while they are few. Among many, only those that changed are paired anew.
"""

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import has, put
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bits
from cython.cimports.engine.sokoban.kernels.local.differences import MOST_ASSIGNED, Difference
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy


class Differences:
    def __init__(self, pushes: PushDistances, boxes: int) -> None:
        self.board, self.pushes = pushes.board, pushes
        memory: Memory = self.board.memory
        self.matching = MinCostMatching(min(boxes, MOST_ASSIGNED))
        self.costs, self.paired = memory.shorts(self.matching.size * self.matching.size), self.board.new()
        self.pairs = cython.cast(cython.pointer[Difference], memory.take(boxes * cython.sizeof(Difference)))
        self.unpaired[0], self.unpaired[1] = memory.ints(boxes), memory.ints(boxes)

    def become(self, other: "Differences") -> cython.void:
        memcpy(self.pairs, other.pairs, other.count * cython.sizeof(Difference))
        self.count = other.count

    def distance(self) -> cython.int:
        total: cython.int = 0
        for index in range(self.count):
            total += self.pushes.between(self.pairs[index].cell[0], self.pairs[index].cell[1])
        self.board.work += self.count
        return total

    def bring_forward(self, cell: cython.int, wanted: cython.int) -> cython.int:
        """Put first so many pairs, the nearest to a cell, and return how many that is."""
        wanted = min(wanted, self.count)
        nearness = self.unpaired[0]
        for index in range(self.count):
            pair = self.pairs[index]
            apart = min(self.board.apart(pair.cell[0], cell), self.board.apart(pair.cell[1], cell))
            at: cython.int = min(index, wanted - 1)
            if index > at and nearness[at] <= apart:
                continue
            self.pairs[index] = self.pairs[at]
            while at and nearness[at - 1] > apart:
                self.pairs[at], nearness[at] = self.pairs[at - 1], nearness[at - 1]
                at -= 1
            self.pairs[at], nearness[at] = pair, apart
        self.board.work += self.count
        return wanted

    def pair_anew(self, forward: Bits, backward: Bits, dropped: cython.int) -> cython.void:
        """Catch up with the lines' free cells. The first `dropped` pairs are not kept even if they hold."""
        self.board.clear(self.paired)
        kept: cython.int = 0
        for index in range(dropped, self.count):
            box, target = self.pairs[index].cell[0], self.pairs[index].cell[1]
            if (
                has(backward, box)
                and has(forward, target)
                and not (has(forward, box) or has(backward, target))
            ):
                put(self.paired, box)
                put(self.paired, target)
                self.pairs[kept] = self.pairs[index]
                kept += 1
        self.board.work += self.count + self.board.words
        self.count = kept
        self._list_unpaired(backward, forward, self.unpaired[0])
        left = self._list_unpaired(forward, backward, self.unpaired[1])
        while left > MOST_ASSIGNED:
            left -= 1
            self._pair_nearest(left)
        self._assign(left)

    def _list_unpaired(self, free: Bits, taken: Bits, cells: cython.p_int) -> cython.int:
        count: cython.int = 0
        for word in range(self.board.low, self.board.high):
            rest: uint64_t = free[word] & ~taken[word] & ~self.paired[word]
            while rest:
                cells[count] = 64 * word + lowest_bit(rest)
                rest &= rest - 1
                count += 1
        return count

    def _pair_nearest(self, last: cython.int) -> cython.void:
        box, targets = self.unpaired[0][last], self.unpaired[1]
        chosen, least = last, self.board.apart(box, targets[last])
        for index in range(last - 1, -1, -1):
            if self.board.apart(box, targets[index]) < least:
                chosen, least = index, self.board.apart(box, targets[index])
        self._add(box, targets[chosen])
        targets[chosen] = targets[last]
        self.board.work += last // 2

    def _assign(self, count: cython.int) -> cython.void:
        self.matching.size = count
        self.matching.clear()
        for target in range(count):
            row = self.costs + target * count
            for box in range(count):
                row[box] = self.pushes.between(self.unpaired[0][box], self.unpaired[1][target])
            self.matching.rows[target] = row
            self.matching.assign(target)
            self.board.work += (self.matching.settled + 1) * count // 2
        for target in range(count):
            self._add(self.unpaired[0][self.matching.goal_of[target]], self.unpaired[1][target])

    def _add(self, box: cython.int, target: cython.int) -> cython.void:
        self.pairs[self.count].cell[0], self.pairs[self.count].cell[1] = box, target
        self.count += 1
