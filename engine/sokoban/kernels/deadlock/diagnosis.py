"""Puts a detector's tests to one position at a time, and names the boxes at fault. One thread may use it."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import empty, has, unite
from cython.cimports.engine.sokoban.kernels.core.layout import GOAL_WORDS
from cython.cimports.engine.sokoban.kernels.core.maze import BOX
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.deadlock.corral_search import MOST_EFFORT
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset


class Diagnosis:
    def __init__(self, targets: Targets, *, effort: int, cache_bytes: int) -> None:
        """One proof meets up to `effort` positions. What is learned is kept from position to position."""
        self.layout, self.effort = targets.layout, min(effort, MOST_EFFORT)
        self.state = SearchState(self.layout)
        self.maze = self.state.maze
        self.detector, self.corrals = (
            DeadlockDetector(self.state, targets, cache_bytes),
            Corrals(self.maze, targets),
        )

    def set_up(self, boxes: Iterable[int], player: int) -> bool:
        """All the boxes, on the floor. False if one is frozen off the targets: then ask no more."""
        self.state.set_up(boxes, player)
        return not self.detector.survey()

    def objection(self, moved: cython.int) -> str | None:
        """The first of the search's tests that says lost, after the box on `moved` (or -1) has moved."""
        if self.detector.frozen_or_known(moved, self.state.player):
            return "glance"
        if self.detector.unmatched():
            return "unmatched"
        if moved >= 0 and self.detector.corral_lost(moved, self.effort):
            return "corral"
        return "any corral" if self.detector.any_corral_lost(self.effort) else None

    def pushes(self) -> list[tuple[int, int]]:
        """The pushes that PI-corral pruning leaves, each as a box and its next cell."""
        self.corrals.list_pushes(self.detector.dead, True)
        pushes = [self.corrals.pushes[index] for index in range(self.corrals.push_count)]
        return [(push >> 2, (push >> 2) - self.maze.step[push & 3]) for push in pushes]

    def blockade(self, budget: uint64_t) -> tuple[list[int], list[int]] | None:
        """Frozen boxes that leave the rest too few goals, and the goals that no box can then reach."""
        frozen = self.detector.freeze.frozen
        count: cython.int = self.detector.freeze.count
        if not count or not self.detector.unmatched():
            return None
        with cython.nogil:
            for index in range(count - 1, -1, -1):
                if count == 1 or self.detector.work() > budget:
                    break
                frozen[index], frozen[count - 1] = frozen[count - 1], frozen[index]
                count -= self._unmatched_past(count - 1)
            self._unmatched_past(count)
        found = [frozen[index] for index in range(count)], self._unwanted_goals()
        self.detector.survey()
        return found

    def _unmatched_past(self, count: cython.int) -> cython.bint:
        self.detector.reach.fix(self.detector.freeze.frozen, count)
        return self.detector.unmatched()

    def _unwanted_goals(self) -> list[int]:
        wanted = cython.declare(uint64_t[GOAL_WORDS])
        empty(wanted, GOAL_WORDS)
        bipartite, targets = self.detector.bipartite, self.detector.targets
        for box in range(bipartite.count):
            unite(wanted, bipartite.options + box * bipartite.words, bipartite.words)
        return [targets.cell[goal] for goal in range(targets.count) if not has(wanted, goal)]

    def dead_pattern(self, budget: uint64_t) -> list[int] | None:
        """Boxes that are dead with all others gone. No corral is begun once `budget` work is done."""
        if self.detector.targets.pulling:
            return None
        lost: cython.bint = False
        with cython.nogil:
            memset(self.detector.marked, 0, self.maze.size)
            for index in range(self.layout.floor_count):
                lost = self.detector._region_lost(self.layout.cell[index], self.effort)
                if lost or self.detector.work() > budget:
                    break
        return self.layout.cells_of(self.detector.corral_search.pattern_boxes) if lost else None

    def closed_corral(self) -> tuple[list[int], list[int]] | None:
        """The boxes and empty goals of an unfinished corral, of any size, that no push can open."""
        corrals, cells = self.corrals, self.maze.cells
        memset(corrals.tried, 0, self.maze.size)
        for index in range(self.layout.floor_count):
            seed = self.layout.cell[index]
            if cells[seed] or corrals.tried[seed] or self.maze.reached(seed):
                continue
            pushes = corrals._grow(seed, self.detector.dead, True)
            for member in range(corrals.member_count):
                corrals.inside[corrals.members[member]], corrals.tried[corrals.members[member]] = False, True
            if pushes == 0:
                members = [corrals.members[member] for member in range(corrals.member_count)]
                goals = [
                    cell for cell in members if self.detector.targets.is_target[cell] and not cells[cell]
                ]
                return [cell for cell in members if cells[cell] == BOX], goals
        return None
