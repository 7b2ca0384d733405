"""Feature-space search (Shoham and Schaeffer, "The FESS Algorithm", 2020), forwards or backwards.

Positions are grouped by the best features on the way to them, and the groups take turns. Within a group
the move with the least weight goes first; a move adds weight unless an advisor chose it. Every move is
tried in the end, so unless it keeps to near boxes, running out of moves proves that there is no solution.
"""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import bit, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import has, unite, within
from cython.cimports.engine.sokoban.kernels.core.layout import side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenEntry, OpenList
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from cython.cimports.engine.sokoban.kernels.fess.features import (
    ADVISOR_COUNT,
    DOORWAYS_SHIFT,
    PACKED_SHIFT,
    REGIONS_SHIFT,
    SCORE_BITS,
    WIDTH_1_ADVISOR,
    WIDTH_2_ADVISOR,
    Candidate,
    FeatureEvaluator,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t


class Novelty:
    """Tells moves that lead somewhere new from those that only shuffle (Lipovetzky and Geffner, 2012).

    A move has width 1 if no position so far had a box on its target with the player on that side, and width 2
    if none had that together with each of the other boxes. Each group of positions keeps its own record.
    """

    def __init__(self, state: SearchState, most_bytes: int) -> None:
        """Groups share records when there is no room for more."""
        self.state, self.layout, self.memory = state, state.layout, Memory()
        self.table_words = 4 * self.layout.floor_count * self.layout.words
        self.table_count = min(max(most_bytes // (8 * self.table_words), 1), 1021)
        self.tables = self.memory.words(self.table_count * self.table_words)

    def note(self, group: uint64_t, sides: cython.p_const_int) -> cython.int:
        """Record the state, given the sides in reach of each box, and return its width."""
        self.table = self.tables + scramble(group) % self.table_count * self.table_words
        words = self.layout.words
        least: cython.int = 3
        for index in range(self.state.maze.box_count):
            number = self.layout.index[self.state.maze.boxes[index]]
            for side in range(4):
                if sides[index] >> side & 1:
                    seen = self.table + (4 * number + side) * words
                    if not within(self.state.bits, seen, words):
                        least = min(least, 1 + has(seen, number))
                        unite(seen, self.state.bits, words)
        return least

    def width(self, move: uint32_t) -> cython.int:
        """Of a move from the state last noted: 1, 2, or 3 for nothing new."""
        source, target = self.layout.index[source_of(move)], self.layout.index[target_of(move)]
        seen = self.table + (4 * target + side_of(move)) * self.layout.words
        if not has(seen, target):
            return 1
        for word in range(self.layout.words):
            if self.state.bits[word] & ~seen[word] & ~(bit(source & 63) if word == source >> 6 else 0):
                return 2
        return 3


# An open entry's rank is a weight above a score. Its detail is a move to make from its node, or one of these.
EXPAND = cython.declare(uint32_t, 1 << 30)  # the node itself
RESUME = cython.declare(uint32_t, 1 << 29)  # with a move: queue the node's moves from that one on

TAKEN = cython.declare(uint32_t, 1 << 30)  # among a move's advisors: an advisor has queued it
MOST_WEIGHT = cython.declare(uint64_t, 0xFFFF)  # what fits above a score
MOST_TURN_WORK = cython.declare(uint64_t, 100_000)  # so that a run of dead moves cannot hold up a stop
BATCH = cython.declare(cython.int, 6)
TRIES = cython.declare(cython.int, 4)  # for each advisor, when its first choices turn out dead or old


class FeatureSearch:
    def __init__(
        self,
        number: int,
        table: BidirectionalTable,
        evaluator: FeatureEvaluator,
        cache_bytes: int,
        *,
        effort: int,
        groups_by_doorways: bool,
        uses_novelty: bool,
        haste: int,
        dive: int,
        seed: int,
    ) -> None:
        """`number` is below 32, and differs between the searches that share the table."""
        self.table, self.positions, self.open_list = table, table.positions, OpenList(table.memory)
        self.evaluator, self.detector, self.state = evaluator, evaluator.detector, evaluator.state
        self.mark, self.effort = 1 << number, effort
        self.haste, self.dive, self.random = haste, dive, seed
        self.label_shift = DOORWAYS_SHIFT if groups_by_doorways else REGIONS_SHIFT
        self.uses_novelty = uses_novelty
        self.novelty = Novelty(self.state, cache_bytes if uses_novelty else 0)
        self.best_score = self.most_open_score = cython.cast(uint64_t, 1) << 62

    def start_from(self, nodes: Iterable[int]) -> None:
        for number in nodes:
            self.positions.node(number).note.queued_by |= self.mark
            self.open_list.add(self.open_list.heap_for(self.best_score), 0, number, EXPAND)

    @property
    def work(self) -> int:
        return self.detector.work()

    def advance(self, work: uint64_t) -> bool:
        """Whether it has packed more than ever before."""
        before: uint64_t = self.best_score >> PACKED_SHIFT
        with cython.nogil:
            until: uint64_t = self.detector.work() + work
            while self.open_list.count and not self.table.over() and self.detector.work() < until:
                self._step()
        after: uint64_t = self.best_score >> PACKED_SHIFT
        return after < before

    @property
    def exhausted(self) -> bool:
        """Whether it has tried every move from the nodes that it started from."""
        incomplete = self.retired or self.evaluator.choice.most_boxes or self.table.over()
        return not (self.open_list.count or incomplete)

    def retire(self) -> None:
        """Give back the open list's memory and the marks, so that another search can take this number."""
        self.retired = True
        with cython.nogil:
            self.open_list.release()
            self.table.unmark(self.mark)

    def _next_group(self) -> cython.int:
        if self.turns_left and self.open_list.heaps[self.diving].count:
            self.turns_left -= 1
            return self.diving
        return self.open_list.next_in_haste(self.haste, cython.address(self.random))

    def _step(self) -> cython.void:
        """Give the next group its turn, which lasts until it has expanded one position."""
        heap = self._next_group()
        until: uint64_t = self.detector.work() + MOST_TURN_WORK
        while self.open_list.heaps[heap].count and not self.table.over() and self.detector.work() < until:
            entry = self.open_list.pop(heap)
            if entry.detail & RESUME:
                if self._evaluate(entry.node):
                    self._queue_batch(heap, entry)
                continue
            number = entry.node if entry.detail == EXPAND else self._admit(entry.node, entry.detail)
            if number and self._evaluate(number):
                self._expand(number, heap, entry.rank >> SCORE_BITS)
                return

    def _admit(self, parent: uint32_t, move: uint32_t) -> uint32_t:
        return self.table.admit(self.detector, parent, move, self.mark, self.effort)

    def _evaluate(self, number: uint32_t) -> cython.bint:
        return self.evaluator.load(self.positions.node(number))

    def _expand(self, number: uint32_t, heap: cython.int, weight: uint64_t) -> cython.void:
        score = self.evaluator.score(cython.address(self.evaluator.now))
        self._keep_records(number, score)
        label: uint64_t = score >> self.label_shift
        if label < self.open_list.heaps[heap].label:
            heap = self.open_list.heap_for(label)
            self.diving, self.turns_left = heap, self.dive
        if self.uses_novelty:
            weight = self._weigh_novelty(heap, weight)
        self.evaluator.look_across(self.table, number, self.effort)
        for advisor in range(ADVISOR_COUNT):
            self._take_advice(number, heap, weight, 1 << advisor)
        first = self._best_candidate(0)
        if first:
            self.open_list.add(
                heap, min(weight + 1, MOST_WEIGHT) << SCORE_BITS | first.score, number, RESUME | first.move
            )

    def _keep_records(self, number: uint32_t, score: uint64_t) -> cython.void:
        openness: uint64_t = cython.cast(uint64_t, self.evaluator.now.regions) << SCORE_BITS | score
        if openness < self.most_open_score:
            self.most_open, self.most_open_score = number, openness
        if score < self.best_score:
            self.best, self.best_score = number, score

    def _weigh_novelty(self, heap: cython.int, weight: uint64_t) -> uint64_t:
        """Let the novelty advisors back their moves, and return the position's weight in that light."""
        width = self.novelty.note(self.open_list.heaps[heap].label, self.evaluator.choice.reach)
        for index in range(self.evaluator.candidate_count):
            candidate = self.evaluator.candidates + index
            move_width = self.novelty.width(candidate.move)
            candidate.advisors |= (move_width == 1) << WIDTH_1_ADVISOR | (move_width == 2) << WIDTH_2_ADVISOR
        return 0 if width == 1 else min(weight + (width == 3), MOST_WEIGHT)

    def _take_advice(
        self, number: uint32_t, heap: cython.int, weight: uint64_t, advisor: uint32_t
    ) -> cython.void:
        for _ in range(TRIES):
            candidate = self._best_candidate(advisor)
            if not candidate or candidate.advisors & TAKEN or self.table.over():
                return
            child = self._admit(number, candidate.move)
            if child:
                self.open_list.add(heap, weight << SCORE_BITS | candidate.score, child, EXPAND)
                candidate.advisors |= TAKEN
                return
            candidate.advisors = 0

    def _best_candidate(self, advisor: uint32_t) -> cython.pointer[Candidate]:
        """The first of the best moves that the advisor backs; with no advisor, of all moves."""
        best: cython.pointer[Candidate] = cython.NULL
        score: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        for index in range(self.evaluator.candidate_count):
            candidate = self.evaluator.candidates + index
            if not advisor & ~candidate.advisors and candidate.score < score:
                best, score = candidate, candidate.score
        return best

    def _queue_batch(self, heap: cython.int, entry: OpenEntry) -> cython.void:
        """Moves are queued a few at a time, best first, since most are never needed."""
        queued: uint64_t = cython.cast(uint64_t, 1) << SCORE_BITS
        score: uint64_t = entry.rank & (queued - 1)
        passed: cython.bint = False
        for index in range(self.evaluator.candidate_count):
            candidate = self.evaluator.candidates + index
            passed |= candidate.move == cython.cast(uint32_t, entry.detail ^ RESUME)
            if candidate.score < score or (candidate.score == score and not passed):
                candidate.score = queued
        for turn in range(BATCH + 1):
            candidate = self._best_candidate(0)
            if not candidate:
                return
            detail: uint32_t = candidate.move | (RESUME if turn == BATCH else 0)
            self.open_list.add(heap, entry.rank - score + candidate.score, entry.node, detail)
            candidate.score = queued
