"""The pushes from each box to each goal, and the cheapest assignment under them."""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.matcher import Matcher
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.routes import FAR, Routes
from cython.cimports.libc.stdint import uint16_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@cython.final
@cython.cclass
class Costs:
    """As many boxes as goals. Record every box before the first `assign`."""

    memory: Memory
    matcher: Matcher
    size: cython.int
    goals: cython.p_int
    table: cython.pointer[uint16_t]

    def __init__(self, goals: Sequence[int]) -> None:
        self.size = len(goals)
        self.memory, self.matcher = Memory(), Matcher(self.size)
        self.goals = self.memory.ints(self.size)
        entries = cython.cast(cython.size_t, self.size) * self.size
        self.table = self.memory.shorts(entries)
        for index in range(self.size):
            self.goals[index] = goals[index]
            self.matcher.rows[index] = self.table + cython.cast(cython.size_t, index) * self.size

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
        row = self.matcher.rows[box]
        return [pair[1] for pair in sorted([(row[g], g) for g in range(self.size) if row[g] != FAR])]

    def pushes(self, box: cython.int, goal: cython.int) -> int:
        return self.matcher.rows[box][goal]

    def assign(self, box: cython.int) -> bool:
        with cython.nogil:
            found = self.matcher.assign(box)
        return found

    def goal_of(self, box: cython.int) -> int:
        return self.matcher.goal_of[box]

    def contested(self) -> list[tuple[int, int]]:
        """After a failed `assign`: each (box, goal) that the box and its rivals would have to share."""
        order = self.matcher.order
        return [(self.matcher.box_of[order[index]], order[index]) for index in range(self.matcher.settled)]
