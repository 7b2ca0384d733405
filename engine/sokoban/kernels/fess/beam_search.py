"""Beam search over macro moves: each layer keeps the cheapest few positions, and none is returned to.

A move costs more each time that it is made, so the beam leaves ground that it has covered. That takes it
down long, narrow ways on which no feature improves. It proves nothing.
"""

from collections.abc import Iterable, Mapping

import cython
from cython.cimports.engine.native import random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.core.layout import source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.core.work import MOVE_FEATURES_WORK
from cython.cimports.engine.sokoban.kernels.fess.beam_search import COST_SHIFT, FIELD, UNPACKED_SHIFT
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from cython.cimports.engine.sokoban.kernels.fess.features import (
    DISTANCE_BITS,
    DOORWAYS_BITS,
    DOORWAYS_SHIFT,
    PACKED_SHIFT,
    REGIONS_BITS,
    REGIONS_SHIFT,
    UNPACKED_BITS,
    FeatureEvaluator,
    field_of,
)
from cython.cimports.libc.math import sqrt
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

MOVES_PER_POSITION = cython.declare(cython.int, 16)
MOST_FAR = cython.declare(cython.int, 8)
STALE = cython.declare(cython.int, 2)  # a move is queued again if its penalty has risen by more
SHUNNED = cython.declare(uint64_t, cython.cast(uint64_t, 1) << 62)  # a rank


class BeamSearch:
    def __init__(
        self,
        number: int,
        table: BidirectionalTable,
        evaluator: FeatureEvaluator,
        weights: Mapping[str, int],
        *,
        width: int,
        patience: int,
        effort: int,
        seed: int,
    ) -> None:
        """It ends after `patience` layers with no cheaper position. The evaluator must score by default."""
        self.table, self.evaluator, self.detector = table, evaluator, evaluator.detector
        self.mark, self.weights, self.random = 1 << number, weights, seed
        self.width, self.patience, self.effort, self.least_cost = width, patience, effort, 1 << 30
        self.memory, self.open_list = Memory(), OpenList(table.memory)
        self.repeats = self.memory.shorts(FIELD + 1)
        for label in range(2):
            self.open_list.heap_for(label)

    def start_from(self, nodes: Iterable[int]) -> None:
        for number in nodes:
            self.table.positions.node(number).note.queued_by |= self.mark
            self._expand(number, 0)

    @property
    def work(self) -> int:
        return self.detector.work()

    def advance(self, work: uint64_t) -> None:
        with cython.nogil:
            until: uint64_t = self.detector.work() + work
            while not (self.ended or self.table.over()) and self.detector.work() < until:
                if self.kept < self.width and self.open_list.heaps[self.depth & 1].count:
                    self._step()
                else:
                    self._next_layer()

    def retire(self) -> None:
        """Give back the open list's memory and the marks."""
        self.ended = True
        with cython.nogil:
            self.open_list.release()
            self.table.unmark(self.mark)

    def _step(self) -> cython.void:
        """Make the cheapest move into this layer, unless its penalty is out of date."""
        entry = self.open_list.pop(self.depth & 1)
        unpacked: cython.int = entry.rank >> UNPACKED_SHIFT & FIELD
        rise: cython.int = self._penalty(entry.detail, unpacked) - (entry.rank & FIELD)
        self.detector.maze.work += MOVE_FEATURES_WORK
        if rise > STALE:
            rank: uint64_t = entry.rank + (cython.cast(uint64_t, rise) << COST_SHIFT) + rise
            self.open_list.add(self.depth & 1, rank, entry.node, entry.detail)
            return
        number = self.table.admit(self.detector, entry.node, entry.detail, self.mark, self.effort)
        if number and self._expand(number, entry.detail):
            slot: cython.int = scramble(entry.detail) & FIELD
            self.repeats[slot] += self.repeats[slot] < FIELD
            self.alike[unpacked] += 1
            self.kept += 1

    def _next_layer(self) -> cython.void:
        self.open_list.count -= self.open_list.heaps[self.depth & 1].count
        self.open_list.heaps[self.depth & 1].count = self.kept = 0
        memset(self.alike, 0, cython.sizeof(self.alike))
        self.depth += 1
        self.ended = not self.open_list.count or self.depth > self.least_depth + self.patience

    def _penalty(self, move: uint32_t, unpacked: cython.int) -> cython.int:
        repeats: cython.double = self.repeats[scramble(move) & FIELD] / sqrt(self.width)
        penalty: cython.int = cython.cast(cython.int, self.weights.repeat * sqrt(repeats))
        return min(penalty + self.weights.crowding * self.alike[unpacked] // self.width, FIELD)

    def _expand(self, number: uint32_t, move: uint32_t) -> cython.bint:
        """False if the position is dead."""
        if not self.evaluator.load(self.table.positions.node(number)):
            return False
        base: cython.int = self.weights.held * self._held_boxes() if self.weights.held else 0
        cost = base + self._cost(self.evaluator.score(cython.address(self.evaluator.now)))
        if cost < self.least_cost:
            self.best, self.least_cost, self.least_depth = number, cost, self.depth
        self.evaluator.look_across(self.table, number, self.effort)
        self._rank_moves(base, target_of(move))
        self._queue_best_moves(number)
        return True

    def _cost(self, score: uint64_t) -> cython.int:
        return (
            self.weights.out_of_plan * (score >> PACKED_SHIFT + UNPACKED_BITS)
            + self.weights.unpacked * field_of(score, PACKED_SHIFT, UNPACKED_BITS)
            + self.weights.region * field_of(score, REGIONS_SHIFT, REGIONS_BITS)
            + self.weights.doorway * field_of(score, DOORWAYS_SHIFT, DOORWAYS_BITS)
            + self.weights.distance * field_of(score, 0, DISTANCE_BITS)
        )

    def _held_boxes(self) -> cython.int:
        held: cython.int = 0
        for index in range(self.detector.maze.box_count):
            box = self.detector.maze.boxes[index]
            free = self.detector.maze.free_sides(box)
            held += not free & free >> 2 and has(self.evaluator.order.loose, self.detector.layout.index[box])
        return held

    def _rank_moves(self, base: cython.int, last: cython.int) -> cython.void:
        """Turn each candidate's score into its rank. Moving the last box again would add nothing new."""
        for index in range(self.evaluator.candidate_count):
            candidate = self.evaluator.candidates + index
            box = source_of(candidate.move)
            unpacked: uint64_t = field_of(candidate.score, PACKED_SHIFT, UNPACKED_BITS)
            penalty = self._penalty(candidate.move, unpacked)
            cost: uint64_t = base + self._cost(candidate.score) + penalty
            cost += random_below(cython.address(self.random), self.weights.noise)
            cost += self.weights.far * min(self.detector.maze.apart(last, box), MOST_FAR) if last else 0
            candidate.score = (
                SHUNNED if box == last else cost << COST_SHIFT | unpacked << UNPACKED_SHIFT | penalty
            )
        self.detector.maze.work += 2 * MOVE_FEATURES_WORK * self.evaluator.candidate_count

    def _queue_best_moves(self, number: uint32_t) -> cython.void:
        candidates, count = self.evaluator.candidates, self.evaluator.candidate_count
        for _ in range(min(MOVES_PER_POSITION, count)):
            best = candidates
            for index in range(count):
                best = candidates + index if candidates[index].score < best.score else best
            if best.score >= SHUNNED:
                return
            self.open_list.add(~self.depth & 1, best.score, number, best.move)
            best.score = SHUNNED
            for index in range(count):
                if source_of(candidates[index].move) == source_of(best.move):
                    candidates[index].score += cython.cast(uint64_t, self.weights.same_box) << COST_SHIFT
