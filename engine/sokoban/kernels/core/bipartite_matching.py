"""Whether each box can have a slot of its own, with each box's slots given as a bit set (Kuhn's method)."""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, empty, first_outside, put
from cython.cimports.engine.sokoban.kernels.core.layout import GOAL_WORDS
from cython.cimports.libc.stdint import uint64_t


class BipartiteMatching:
    def __init__(self, slots: int) -> None:
        self.words = max((slots + 63) // 64, 1)

    def add_box(self) -> cython.pointer[uint64_t]:
        """The new box's empty set of slots, to be filled in. Set `count` to 0 to start afresh."""
        options = self.options + self.count * self.words
        for word in range(self.words):
            options[word] = 0
        self.count += 1
        return options

    def left_over(self, enough: cython.int) -> cython.int:
        """How many boxes get no slot in the best matching. It stops counting at `enough`."""
        hopeless = cython.declare(uint64_t[GOAL_WORDS])  # a failed search need never be made again
        empty(hopeless, GOAL_WORDS)
        empty(self.taken, GOAL_WORDS)
        unplaced: cython.int = 0
        for box in range(self.count):
            self.slot_of[box] = -1
            copy(self.tried, hopeless, GOAL_WORDS)
            if not self._place(box):
                copy(hopeless, self.tried, GOAL_WORDS)
                unplaced += 1
                if unplaced == enough:
                    break
        copy(self.tried, hopeless, GOAL_WORDS)
        return unplaced

    def _place(self, box: cython.int) -> cython.bint:
        options = self.options + box * self.words
        slot = first_outside(options, self.taken, self.words)
        while slot < 0:
            slot = first_outside(options, self.tried, self.words)
            if slot < 0:
                return False
            put(self.tried, slot)
            if not self._place(self.box_of[slot]):
                slot = -1
        put(self.taken, slot)
        self.box_of[slot], self.slot_of[box] = box, slot
        return True
