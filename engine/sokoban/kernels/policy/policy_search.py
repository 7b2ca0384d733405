"""A search that follows the policy's first choice, and goes back to where it regrets that least.

A move's regret is how far its logit falls short of the first choice's, as in limited discrepancy search
(Harvey and Ginsberg, 1995). Positions are grouped by progress, and the groups take turns, as in FESS.
It leaves out the least likely moves, so it proves nothing.
"""

from collections.abc import Iterable, Mapping

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable, load_living
from cython.cimports.engine.sokoban.kernels.policy.policy import Policy, RatedMove
from cython.cimports.engine.sokoban.kernels.policy.policy_search import (
    AGE_SHIFT,
    LOYALTY_SLOTS,
    MOST_EXTRA,
    MOST_REGRET,
    REGRET_SHIFT,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t

# An open entry's detail is a move to make from its node, or one of these.
EXPAND = cython.declare(uint32_t, 1 << 30)  # the node itself
RESUME = cython.declare(uint32_t, 1 << 29)  # queue its less likely moves

# Regrets. Within the first, some four boxes are left, and over nine times in ten a solution moves one.
LIKELY_BOX = cython.declare(cython.int, 44)
LIKELY_MOVE = cython.declare(cython.int, 64)
HOPELESS = cython.declare(cython.int, 200)

TURN = cython.declare(cython.int, 12)  # expansions. A position near the last one costs less to load
EFFORT = cython.declare(cython.int, 30)  # positions for each corral proof
WORST = cython.declare(uint64_t, cython.cast(uint64_t, 1) << 62)


class PolicySearch:
    def __init__(
        self, number: int, table: BidirectionalTable, policy: Policy, settings: Mapping[str, int], seed: int
    ) -> None:
        """`number` is below 32, and differs between the searches that share the table."""
        self.table, self.positions, self.open_list = table, table.positions, OpenList(table.memory)
        self.policy, self.detector, self.settings = policy, policy.detector, settings
        self.mark, self.random, self.seed = 1 << number, seed, seed
        self.best_score = self.least_cost = WORST
        self.on_line = policy.memory.octets(LOYALTY_SLOTS)

    def start_from(self, nodes: Iterable[int]) -> None:
        """The last goes first."""
        self.heap = self.open_list.heap_for(WORST)
        for number in nodes:
            self.positions.node(number).note.queued_by |= self.mark
            self._queue(0, 0, number, EXPAND)

    def favour_line(self, number: uint32_t) -> None:
        """So that after mending an early move, it soon makes the later ones again."""
        while self.positions.node(number).parent:
            self.on_line[scramble(self.positions.node(number).move) % LOYALTY_SLOTS] = True
            number = self.positions.node(number).parent

    @property
    def work(self) -> int:
        return self.detector.work()

    @property
    def ended(self) -> bool:
        return not self.open_list.count

    def advance(self, work: uint64_t) -> bool:
        """Whether it has packed more than ever before."""
        before: uint64_t = self.best_score >> 32
        with cython.nogil:
            until: uint64_t = self.detector.work() + work
            while self.open_list.count and not self.table.over() and self.detector.work() < until:
                number = self._next_node()
                while number and self.detector.work() < until + work:
                    number = self._expand(number)
                if number:  # a long run of progress must not hold up a stop
                    self._queue(self.regret, 0, number, EXPAND)
        after: uint64_t = self.best_score >> 32
        return after < before

    def retire(self) -> None:
        """Give back the open list's memory and the marks."""
        with cython.nogil:
            self.open_list.release()
            self.table.unmark(self.mark)

    def _queue(
        self, regret: cython.int, extra: cython.int, number: uint32_t, detail: uint32_t
    ) -> cython.void:
        self.age -= 1
        rank: uint64_t = cython.cast(uint64_t, min(regret, MOST_REGRET)) << REGRET_SHIFT
        self.open_list.add(
            self.heap, rank | cython.cast(uint64_t, self.age) << AGE_SHIFT | extra, number, detail
        )

    def _next_group(self) -> cython.void:
        self.heap = self.open_list.next_in_haste(self.settings.haste, cython.address(self.random))
        self.turns_left = TURN

    def _next_node(self) -> uint32_t:
        """One to expand, loaded; or 0."""
        if self.turns_left <= 0 or not self.open_list.heaps[self.heap].count:
            self._next_group()
        entry = self.open_list.pop(self.heap)
        self.regret = entry.rank >> REGRET_SHIFT
        if entry.detail != RESUME and entry.detail != EXPAND:
            return self._admit(entry.node, entry.detail)
        if not load_living(self.detector, self.positions.node(entry.node)):
            return 0
        if entry.detail == RESUME:
            self._resume(entry.node, self.regret - (entry.rank & MOST_EXTRA))
        return entry.node if entry.detail == EXPAND else 0

    def _admit(self, parent: uint32_t, move: uint32_t) -> uint32_t:
        """The table surveys only a new position."""
        number = self.table.admit(self.detector, parent, move, self.mark, EFFORT)
        return 0 if number and not self.positions.added and self.detector.survey() else number

    def _expand(self, number: uint32_t) -> uint32_t:
        """Returns its first choice's node, loaded, if that is to be expanded next."""
        self.turns_left -= 1
        self.policy.rate_boxes(self.positions.node(number))
        self._file(number)
        unlikely = self._rate(0, LIKELY_BOX)
        first, boxes = self._first_choice(), self.policy.state.hash
        if not first:
            return 0
        self.regret = self.regret * self.settings.memory_percent // 100
        base: cython.int = self.regret + self.settings.discrepancy
        for index in range(self.policy.move_count):
            rated = self.policy.moves + index
            if self.table.meets(self.detector, number, boxes, rated.move, EFFORT):
                return 0
            regret: cython.int = first.logit - rated.logit
            if regret > LIKELY_MOVE:
                unlikely = min(unlikely, regret)
            elif rated != first:
                self._queue(base + regret, 0, number, rated.move)
        if unlikely < HOPELESS:
            self._queue(base + unlikely, unlikely, number, RESUME)
        child = self._admit(number, first.move)
        if child and self.turns_left <= 0:
            self._queue(self.regret, 0, child, EXPAND)
            return 0
        return child

    def _resume(self, number: uint32_t, regret: cython.int) -> cython.void:
        self.turns_left -= 1
        self.policy.rate_boxes(self.positions.node(number))
        self._rate(0, LIKELY_BOX)
        first, seen = self._first_choice(), self.policy.move_count
        self._rate(LIKELY_BOX + 1, HOPELESS)
        for index in range(self.policy.move_count if first else 0):
            extra: cython.int = max(first.logit - self.policy.moves[index].logit, 0)
            if (index >= seen or extra > LIKELY_MOVE) and extra < HOPELESS:
                self._queue(regret + extra, 0, number, self.policy.moves[index].move)

    def _file(self, number: uint32_t) -> cython.void:
        """Keep the records, and move up to a better group if it belongs in one."""
        unpacked: uint64_t = (
            self.policy.unpacked() + self.settings.out_of_plan * self.policy.order.out_of_plan
        )
        regions: uint64_t = self.policy.outlook.regions
        score: uint64_t = unpacked << 32 | regions << 24 | self.policy.outlook.distance
        if score < self.best_score:
            self.best, self.best_score = number, score
        cost = self._cost()
        if cost < self.least_cost:
            self.most_open, self.least_cost = number, cost
        steps = self.settings.region_steps
        label: uint64_t = unpacked + steps * regions if steps else score >> 24
        if label < self.open_list.heaps[self.heap].label:
            groups = self.open_list.heap_count
            self.heap = self.open_list.heap_for(label)
            if self.open_list.heap_count > groups:
                self.turns_left = TURN

    def _cost(self) -> uint64_t:
        cost: uint64_t = self.settings.region * self.policy.outlook.regions
        for index in range(self.detector.maze.box_count):
            box = self.detector.maze.boxes[index]
            free = self.detector.maze.free_sides(box)
            cost += self.settings.held * (not free & free >> 2)
            cost += self.settings.misplaced * (not self.policy.targets.is_target[box])
        return cost + self.settings.distance * self.policy.outlook.distance

    def _rate(self, least: cython.int, most: cython.int) -> cython.int:
        """The moves of the boxes whose regret is in this range. Returns the least regret above it."""
        boxes, moves, known = self.policy.boxes, self.policy.moves, self.policy.move_count
        top: cython.int = boxes[0].logit
        for index in range(self.policy.box_count):
            top = max(top, boxes[index].logit)
        above: cython.int = HOPELESS
        for index in range(self.policy.box_count):
            regret: cython.int = top - boxes[index].logit
            if regret > most:
                above = min(above, regret)
            elif regret >= least:
                self.policy.rate_moves(boxes + index)
        for index in range(known, self.policy.move_count):
            key: uint64_t = scramble(moves[index].move)
            self.table.expect(self.policy.state.hash, moves[index].move)
            moves[index].logit += (scramble(self.seed + key) & 0xFFFF) * self.settings.noise >> 16
            moves[index].logit += self.settings.loyalty * self.on_line[key % LOYALTY_SLOTS]
        return above

    def _first_choice(self) -> cython.pointer[RatedMove]:
        first: cython.pointer[RatedMove] = cython.NULL
        for index in range(self.policy.move_count):
            if not first or self.policy.moves[index].logit > first.logit:
                first = self.policy.moves + index
        return first
