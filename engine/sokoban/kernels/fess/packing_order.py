"""A packing order, and how far along it a position is.

`packed` counts the steps done. `out_of_plan` counts the boxes that will have no slot to
go to, because the boxes packed before that slot's turn will have cut them off. In a partial order,
a later stage's slot counts too, once the slots that it follows are filled.
"""

from collections.abc import Collection, Sequence

import cython
from cython.cimports.engine.native import highest_bit
from cython.cimports.engine.sokoban.kernels.core.bipartite_matching import BipartiteMatching
from cython.cimports.engine.sokoban.kernels.core.bitset import common, empty, has, put, within
from cython.cimports.engine.sokoban.kernels.core.layout import GOAL_WORDS
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.fess.packing_order import MOST_STAGES, STAGE_WORDS
from cython.cimports.libc.stdint import uint64_t

MAX_STAGES: int = MOST_STAGES


class PackingOrder:
    def __init__(self, targets: Targets, stages: Sequence[tuple[Collection[int], Collection[int]]]) -> None:
        """Each stage is the cells settled and the cells wanted. The first has none settled."""
        self.layout = layout = targets.layout
        self.memory = memory = Memory()
        self.stage_count, self.stage_words = len(stages), (len(stages) + 63) // 64
        self.bipartite = BipartiteMatching(layout.box_count)
        self.slot_words = self.bipartite.words
        self.settled, self.wanted = (
            memory.words(len(stages) * layout.words),
            memory.words(len(stages) * layout.words),
        )
        self.settled_count, self.steps_before = memory.ints(len(stages)), memory.ints(len(stages) + 1)
        self.first_slot, self.slot_cell = memory.ints(len(stages) + 1), memory.ints(layout.box_count)
        self.needed_by, self.serves = (
            memory.words(layout.size * STAGE_WORDS),
            memory.words(layout.size * GOAL_WORDS),
        )
        self.loose, self.paired_as = memory.words(layout.words), memory.ints(layout.size)
        self.early = memory.words(layout.words)
        routes = Routes(layout.maze(), pulling=not targets.pulling)
        stage: cython.int
        cell: cython.int
        for stage, (settled, wanted) in enumerate(stages):
            self.settled_count[stage] = len(settled)
            self.steps_before[stage + 1] = self.steps_before[stage] + max(len(wanted), 1)
            for cell in settled:
                put(self.settled + stage * layout.words, layout.index[cell])
                put(self.needed_by + cell * STAGE_WORDS, stage)
            routes.maze.set_boxes(settled)
            for cell in wanted:
                put(self.wanted + stage * layout.words, layout.index[cell])
                self.slot_cell[self.slot_count] = cell
                with cython.nogil:
                    self._survey_slot(routes, stage, self.slot_count)
                self.slot_count += 1
            self.first_slot[stage + 1] = self.slot_count

    def loosen(self, precedences: Sequence[tuple[int, Sequence[int]]]) -> None:
        """Make it partial. Each slot has its earliest stage, and the slots that it follows."""
        self.earliest = self.memory.ints(self.slot_count)
        self.follows = self.memory.words(self.slot_count * GOAL_WORDS)
        slot: cython.int
        for slot in range(self.slot_count):
            self.earliest[slot], before = precedences[slot]
            for other in before:
                put(self.follows + slot * GOAL_WORDS, other)

    def _survey_slot(self, routes: Routes, stage: cython.int, slot: cython.int) -> cython.void:
        routes.from_box(self.slot_cell[slot], 15, -1)
        for index in range(routes.count):
            put(self.serves + routes.stops[index].cell * GOAL_WORDS, slot)

    def read(self, state: SearchState) -> cython.void:
        words = self.layout.words
        empty(self.complete, STAGE_WORDS)
        empty(self.one_short, STAGE_WORDS)
        for stage in range(self.stage_count):
            missing = self.settled_count[stage] - common(self.settled + stage * words, state.bits, words)
            if missing <= 1:
                put(cython.address(self.one_short[0]) if missing else cython.address(self.complete[0]), stage)
                self.filled[stage] = common(self.wanted + stage * words, state.bits, words)
            if missing == 0:
                self.stage = stage
        self._read_slots(state)
        self.packed = self.steps_before[self.stage] + self.filled[self.stage] + self.early_count
        for word in range(words):
            at = self.stage * words + word
            self.loose[word] = state.bits[word] & ~(self.settled[at] | self.wanted[at] | self.early[word])
        self._pair_loose_boxes(state)

    def _read_slots(self, state: SearchState) -> cython.void:
        empty(self.done, GOAL_WORDS)
        empty(self.early, self.layout.words)
        self.early_count = 0
        for slot in range(self.first_slot[self.stage + 1]):
            if slot < self.first_slot[self.stage] or state.maze.cells[self.slot_cell[slot]]:
                put(self.done, slot)
        for slot in range(self.first_slot[self.stage + 1], self.slot_count if self.earliest else 0):
            if self.earliest[slot] <= self.stage and within(
                self.follows + slot * GOAL_WORDS, self.done, GOAL_WORDS
            ):
                put(self.early, self.layout.index[self.slot_cell[slot]])
                if state.maze.cells[self.slot_cell[slot]]:
                    put(self.done, slot)
                    self.early_count += 1

    def _pair_loose_boxes(self, state: SearchState) -> cython.void:
        empty(self.open_slots, GOAL_WORDS)
        for slot in range(self.first_slot[self.stage], self.slot_count):
            if not has(self.done, slot):
                put(self.open_slots, slot)
        self.bipartite.count = 0
        for index in range(state.maze.box_count):
            box = state.maze.boxes[index]
            self.paired_as[box] = -1
            if has(self.loose, self.layout.index[box]):
                self.paired_as[box] = self.bipartite.count
                options = self.bipartite.add_box()
                for word in range(self.slot_words):
                    options[word] = self.serves[box * GOAL_WORDS + word] & self.open_slots[word]
        self.out_of_plan = self.bipartite.left_over(-1)
        self._find_spare_slots()

    def _find_spare_slots(self) -> cython.void:
        for word in range(GOAL_WORDS):
            self.spare_slots[word] = self.open_slots[word] & ~self.bipartite.taken[word]
        grown: cython.bint = self.out_of_plan > 0
        while grown:
            grown = False
            for box in range(self.bipartite.count):
                slot = self.bipartite.slot_of[box]
                options: cython.pointer[uint64_t] = self.bipartite.options + box * self.slot_words
                if (
                    slot >= 0
                    and not has(self.spare_slots, slot)
                    and common(options, self.spare_slots, self.slot_words)
                ):
                    put(self.spare_slots, slot)
                    grown = True

    def packed_after(self, source: cython.int, target: cython.int) -> cython.int:
        """In a partial order it is an estimate, which leaves out the slots that wait for these cells."""
        stage: cython.int = 0
        for word in range(self.stage_words):
            gained: uint64_t = self.one_short[word] & self.needed_by[target * STAGE_WORDS + word]
            complete: uint64_t = (self.complete[word] | gained) & ~self.needed_by[source * STAGE_WORDS + word]
            if complete:
                stage = 64 * word + highest_bit(complete)
        wanted = self.wanted + stage * self.layout.words
        left, entered = self.layout.index[source], self.layout.index[target]
        packed: cython.int = (
            self.steps_before[stage] + self.filled[stage] + has(wanted, entered) - has(wanted, left)
        )
        if stage == self.stage:
            return packed + self.early_count + has(self.early, entered) - has(self.early, left)
        return (
            max(packed, self.packed + 1 - has(self.early, left))
            if stage > self.stage and self.early_count
            else packed
        )

    def out_of_plan_after(self, source: cython.int, target: cython.int) -> cython.int:
        """An estimate from the present matching, without matching again."""
        box = self.paired_as[source]
        serves = self.serves + target * GOAL_WORDS
        if box < 0:
            return self.out_of_plan
        slot = self.bipartite.slot_of[box]
        takes_spare: cython.bint = self.out_of_plan and common(serves, self.spare_slots, self.slot_words)
        if slot < 0 or has(self.bipartite.tried, slot):
            return self.out_of_plan - takes_spare
        if takes_spare or has(serves, slot):
            return self.out_of_plan
        # Another box may be able to swap slots with this one.
        for other in range(self.bipartite.count):
            held = self.bipartite.slot_of[other]
            if (
                held >= 0
                and has(serves, held)
                and has(self.bipartite.options + other * self.slot_words, slot)
            ):
                return self.out_of_plan
        return self.out_of_plan + 1
