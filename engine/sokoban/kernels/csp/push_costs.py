"""The pushes from each box to each goal, and the cheapest assignment under them."""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.routes import FAR, Routes


class PushCosts:
    """As many boxes as goals. Record every box before the first `assign`."""

    def __init__(self, goals: Sequence[int]) -> None:
        self.size = len(goals)
        self.memory, self.matching = Memory(), MinCostMatching(self.size)
        self.goals = self.memory.ints(self.size)
        entries = cython.cast(cython.size_t, self.size) * self.size
        self.table = self.memory.shorts(entries)
        for index in range(self.size):
            self.goals[index] = goals[index]
            self.matching.rows[index] = self.table + cython.cast(cython.size_t, index) * self.size

    def record(self, box: cython.size_t, routes: Routes) -> int:
        """Take a box's costs from routes that have explored it, and return its domain as a bit set."""
        row = self.table + box * self.size
        bits = bytearray(self.size // 8 + 1)
        view: cython.p_uchar = bits
        for goal in range(self.size):
            row[goal] = routes.distance(self.goals[goal])
            view[goal >> 3] |= (row[goal] != FAR) << (goal & 7)
        return int.from_bytes(bits, "little")

    def nearest_first(self, box: cython.int) -> list[int]:
        row = self.matching.rows[box]
        return [pair[1] for pair in sorted([(row[g], g) for g in range(self.size) if row[g] != FAR])]

    def pushes(self, box: cython.int, goal: cython.int) -> int:
        return self.matching.rows[box][goal]

    def assign(self, box: cython.int) -> bool:
        with cython.nogil:
            found = self.matching.assign(box)
        return found

    def goal_of(self, box: cython.int) -> int:
        return self.matching.goal_of[box]

    def contested(self) -> list[tuple[int, int]]:
        """After a failed `assign`: each (box, goal) that the box and its rivals would have to share."""
        order = self.matching.order
        return [(self.matching.box_of[order[index]], order[index]) for index in range(self.matching.settled)]
