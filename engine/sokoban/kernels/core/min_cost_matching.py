"""The cheapest one-to-one assignment of boxes to goals, kept up to date one box at a time.

Shortest augmenting paths with prices on the goals (Jonker and Volgenant, 1987). PushCosts are below FAR.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import FAR
from cython.cimports.libc.stdint import uint16_t
from cython.cimports.libc.string import memcpy

UNREACHED = cython.declare(cython.int, 1 << 30)


class MinCostMatching:
    def __init__(self, size: int) -> None:
        self.size = size
        self.memory = Memory()
        self.rows = cython.cast(
            cython.pointer[cython.pointer[cython.const[uint16_t]]],
            self.memory.take(self.size * cython.sizeof(cython.p_void)),
        )
        # One block, so that `save` is one copy.
        self.price = self.memory.ints(3 * self.size)
        self.goal_of, self.box_of = self.price + self.size, self.price + 2 * self.size
        self.saved = self.memory.ints(3 * self.size)
        self.slack = self.memory.ints(self.size)
        self.came_from = self.memory.ints(self.size)
        self.order = self.memory.ints(self.size)
        self.clear()

    def clear(self) -> cython.void:
        for index in range(self.size):
            self.price[index], self.goal_of[index], self.box_of[index] = 0, -1, -1

    def unassign(self, box: cython.int) -> cython.void:
        if self.goal_of[box] >= 0:
            self.box_of[self.goal_of[box]] = -1
            self.goal_of[box] = -1

    def assign(self, box: cython.int) -> cython.bint:
        """Give a goal to a box that has none. On failure, the settled goals are all that its rivals have."""
        for goal in range(self.size):
            self.slack[goal], self.order[goal] = UNREACHED, goal
        self.settled = 0
        base: cython.int = 0
        while True:
            goal = self._relax(box, base)
            if goal < 0:
                return False
            box = self.box_of[goal]
            if box < 0:
                break
            base = self.slack[goal] - (self.rows[box][goal] - self.price[goal])
        for index in range(self.settled):
            self.price[self.order[index]] += self.slack[self.order[index]] - self.slack[goal]
        self._flip_path(goal)
        return True

    def _relax(self, box: cython.int, base: cython.int) -> cython.int:
        """Offer the box's costs to the unsettled goals, then settle the nearest; a free one wins a tie."""
        row, slack, order, price = self.rows[box], self.slack, self.order, self.price
        best: cython.longlong = 2 * cython.cast(cython.longlong, UNREACHED)
        at: cython.int = -1
        for index in range(self.settled, self.size):
            goal = order[index]
            through = base + row[goal] - price[goal]
            if row[goal] != FAR and through < slack[goal]:
                slack[goal], self.came_from[goal] = through, box
            rank: cython.longlong = slack[goal]
            rank = 2 * rank + (self.box_of[goal] >= 0)
            if rank < best:
                best, at = rank, index
        if at < 0:
            return -1
        order[at], order[self.settled] = order[self.settled], order[at]
        self.settled += 1
        return order[self.settled - 1]

    def _flip_path(self, goal: cython.int) -> cython.void:
        while goal >= 0:
            box = self.came_from[goal]
            self.box_of[goal] = box
            goal, self.goal_of[box] = self.goal_of[box], goal

    def total(self) -> cython.int:
        cost: cython.int = 0
        for box in range(self.size):
            cost += self.rows[box][self.goal_of[box]]
        return cost

    def save(self) -> cython.void:
        memcpy(self.saved, self.price, (self.box_of + self.size - self.price) * cython.sizeof(cython.int))

    def restore(self) -> cython.void:
        memcpy(self.price, self.saved, (self.box_of + self.size - self.price) * cython.sizeof(cython.int))
