"""The cells where a box is in the way: of other boxes (hotspots), or of the player (doorways)."""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import common, empty, put, unite, within
from cython.cimports.engine.sokoban.kernels.core.layout import GOAL_WORDS
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.work import HOTSPOT_CELL_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.target_reach import TargetReach
from cython.cimports.libc.stdint import uint64_t


class Hotspots:
    def __init__(self, targets: Targets) -> None:
        self.targets, self.layout, self.reach = targets, targets.layout, TargetReach(targets, 0)
        self.memory = memory = Memory()
        floor = self.layout.floor_count
        self.unhindered, self.doorway = memory.words(floor * GOAL_WORDS), memory.octets(self.layout.size)
        self.hinders, self.hindered_by = (
            memory.words(floor * self.layout.words),
            memory.words(floor * self.layout.words),
        )
        self.reach.fix(cython.NULL, 0)
        for index in range(floor):
            self._targets_from(self.layout.cell[index], self.unhindered + index * GOAL_WORDS)
            self.doorway[self.layout.cell[index]] = self._is_doorway(self.layout.cell[index])

    @property
    def work(self) -> int:
        return self.reach.maze.work

    def advance(self, work: uint64_t) -> bool:
        """Survey some more cells. True when all are done; until then the rest count as harmless."""
        with cython.nogil:
            until: uint64_t = self.reach.maze.work + work
            while self.surveyed < self.layout.floor_count and self.reach.maze.work < until:
                self._survey(self.surveyed)
                self.surveyed += 1
        return self.surveyed == self.layout.floor_count

    def conflicts(self, cell: cython.int, boxes: cython.pointer[cython.const[uint64_t]]) -> cython.int:
        """How many of these boxes a box on `cell` hinders, or is hindered by."""
        at = self.layout.index[cell] * self.layout.words
        return common(self.hinders + at, boxes, self.layout.words) + common(
            self.hindered_by + at, boxes, self.layout.words
        )

    def _targets_from(self, cell: cython.int, found: cython.pointer[uint64_t]) -> cython.void:
        empty(found, GOAL_WORDS)
        for side in range(4):
            unite(found, self.reach.reachable(cell, side), self.reach.words)

    def _survey(self, index: cython.int) -> cython.void:
        cell = self.layout.cell[index]
        if self.targets.dead[cell]:
            return
        self.reach.fix(cython.address(cell), 1)
        left = cython.declare(uint64_t[GOAL_WORDS])
        for other in range(self.layout.floor_count):
            self._targets_from(self.layout.cell[other], left)
            unite(left, self.reach.reachable(cell, 0), self.reach.words)  # a filled target is no loss
            if other != index and not within(self.unhindered + other * GOAL_WORDS, left, GOAL_WORDS):
                put(self.hinders + index * self.layout.words, other)
                put(self.hindered_by + other * self.layout.words, index)
        self.reach.maze.work += HOTSPOT_CELL_WORK * self.layout.floor_count

    def _is_doorway(self, cell: cython.int) -> cython.bint:
        cells = self.reach.maze.cells
        arcs: cython.int = 0
        for side in range(4):
            onward = (
                cells[cell + self.reach.maze.ring[2 * side + 1]]
                | cells[cell + self.layout.step[(side + 1) & 3]]
            )
            arcs += not cells[cell + self.layout.step[side]] and onward != 0
        return arcs > 1
