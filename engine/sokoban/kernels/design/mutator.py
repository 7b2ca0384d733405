"""Draws a first plan, and makes small random changes to one. Locked cells never change."""

import cython
from cython import address, pointer
from cython.cimports.engine.native import lowest_bit, popcount, random_below
from cython.cimports.engine.sokoban.kernels.core.bitset import common, copy, empty, flip, put, within
from cython.cimports.engine.sokoban.kernels.design.plan import MOST_WORDS, Plan, ahead, flood
from cython.cimports.libc.stdint import uint32_t, uint64_t


class Mutator:
    def __init__(self, shape: dict[str, int], unlocked: list[int], needed: list[int], seed: uint64_t) -> None:
        self.shape, self.unlocked, self.needed, self.random = shape, unlocked, needed, seed

    def draw(self, plan: pointer[Plan]) -> cython.void:
        """A cramped room, since it has few positions: the search widens it where that pays."""
        words: cython.int = self.shape.words
        empty(plan.floor, words)
        empty(plan.goals, words)
        put(plan.floor, self._pick(self.unlocked))
        # Many boxes need more, or no first plan lets them all move.
        for _ in range(max(3 * self.shape.boxes + 10, 6 * self.shape.boxes - 20)):
            self._open_wall(plan)
        for _ in range(self.shape.boxes):
            put(plan.goals, self._goal_cell(plan))

    def _goal_cell(self, plan: pointer[cython.const[Plan]]) -> cython.int:
        """One from which a box can be pulled, if there is one."""
        words, stride = self.shape.words, self.shape.stride
        free = cython.declare(uint64_t[MOST_WORDS])
        cells = cython.declare(uint64_t[MOST_WORDS])
        for word in range(words):
            free[word] = plan.floor[word] & ~plan.goals[word]
        for word in range(words):
            cells[word] = 0
            for side in range(4):
                step: cython.int = (stride if side & 1 else 1) * (1 if side & 2 else -1)
                cells[word] |= ahead(free, word, step, words) & ahead(free, word, 2 * step, words)
        cell: cython.int = self._plain_floor(plan, cells)
        return cell if cell >= 0 else self._plain_floor(plan, self.unlocked)

    def vary(self, plan: pointer[Plan]) -> cython.bint:
        """False if the plan no longer holds together."""
        again: cython.bint = True
        while again:
            kind: uint32_t = random_below(address(self.random), 6)
            if kind in (0, 2):
                self._open_wall(plan)
            if kind in (1, 2):
                self._close_floor(plan)
            if kind > 2:
                self._move_goal(plan, kind > 3)
            again = random_below(address(self.random), 4) == 0
        return self.trim(plan)

    def trim(self, plan: pointer[Plan]) -> cython.bint:
        """Drops floor that is cut off. False if that has a goal or is locked."""
        words: cython.int = self.shape.words
        piece = cython.declare(uint64_t[MOST_WORDS])
        empty(piece, words)
        put(piece, self._pick(plan.goals))
        flood(piece, plan.floor, self.shape.stride, words)
        copy(plan.floor, piece, words)
        return within(plan.goals, piece, words) and within(self.needed, piece, words)

    def _open_wall(self, plan: pointer[Plan]) -> cython.void:
        walls = cython.declare(uint64_t[MOST_WORDS])
        self._beside(plan.floor, walls)
        cell: cython.int = self._pick(walls)
        if cell >= 0:
            put(plan.floor, cell)

    def _plain_floor(
        self, plan: pointer[cython.const[Plan]], among: pointer[cython.const[uint64_t]]
    ) -> cython.int:
        """A random floor cell without a goal, or -1."""
        cells = cython.declare(uint64_t[MOST_WORDS])
        empty(cells, MOST_WORDS)  # the compiler cannot tell that a shape has at least one word
        for word in range(self.shape.words):
            cells[word] = plan.floor[word] & ~plan.goals[word] & among[word]
        return self._pick(cells)

    def _close_floor(self, plan: pointer[Plan]) -> cython.void:
        cell: cython.int = self._plain_floor(plan, self.unlocked)
        if cell >= 0:
            flip(plan.floor, cell)

    def _move_goal(self, plan: pointer[Plan], near: cython.bint) -> cython.void:
        """Anywhere, or next to a goal: goals that lie together make an order to find."""
        cells = cython.declare(uint64_t[MOST_WORDS])
        for word in range(self.shape.words):
            cells[word] = plan.goals[word] & self.unlocked[word]
        goal: cython.int = self._pick(cells)
        if near:
            self._beside(plan.goals, cells)
        else:
            copy(cells, self.unlocked, self.shape.words)
        target: cython.int = self._plain_floor(plan, cells)
        if goal >= 0 and target >= 0:
            flip(plan.goals, goal)
            flip(plan.goals, target)

    def _beside(self, cells: pointer[cython.const[uint64_t]], beside: pointer[uint64_t]) -> cython.void:
        """The unlocked cells that touch these."""
        words, stride = self.shape.words, self.shape.stride
        for word in range(words):
            near: uint64_t = ahead(cells, word, 1, words) | ahead(cells, word, -1, words)
            near |= ahead(cells, word, stride, words) | ahead(cells, word, -stride, words)
            beside[word] = near & ~cells[word] & self.unlocked[word]

    def _pick(self, cells: pointer[cython.const[uint64_t]]) -> cython.int:
        """One at random, or -1 if there is none."""
        left: cython.int = random_below(address(self.random), common(cells, cells, self.shape.words))
        for word in range(self.shape.words):
            members: uint64_t = cells[word]
            if left < popcount(members):
                for _ in range(left):
                    members &= members - 1
                return 64 * word + lowest_bit(members)
            left -= popcount(members)
        return -1
