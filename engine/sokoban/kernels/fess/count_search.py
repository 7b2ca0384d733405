"""Best-first search by single pulls. A pull costs more each time that it is made in like surroundings.

So what has been tried in one place is not tried again for every arrangement of the others (count-based
exploration: Tang and others, 2017). It follows long, narrow ways on which few boxes are out of place.
"""

from collections.abc import Mapping
from math import log2

import cython
from cython.cimports.engine.native import random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.assignment import Assignment
from cython.cimports.engine.sokoban.kernels.core.layout import make_move, side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.work import STORE_WORK
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from cython.cimports.engine.sokoban.kernels.fess.count_search import (
    BUCKETS,
    COUNT_BITS,
    KINDS,
    MOST_COUNT,
    NEAR,
    PROGRESS,
    WIDE,
    WaitingPull,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

IN_REACH = cython.declare(cython.int, 4)  # in the view, beside WALL and BOX
THREE_CELLS = cython.declare(uint64_t, 0x07070700)  # of five in a row, a byte each
FIVE_CELLS = cython.declare(uint64_t, 0x0303030303)  # without the reach
MIXER = cython.declare(uint64_t, 0x5851F42D4C957F2D)
STALE = cython.declare(cython.int, 30)  # a pull is queued again if its priority has risen by more
NOISE = cython.declare(cython.int, 30)
PULL_WORK = cython.declare(cython.int, 3)
_DOUBLINGS = [log2(1 + count) for count in range(MOST_COUNT + 1)]


class CountSearch:
    def __init__(
        self,
        shared: BidirectionalTable,
        targets: Targets,
        weights: Mapping[str, int],
        memory: Memory,
        room: int,
        seed: int,
    ) -> None:
        """Its positions are too many for the shared table, so it keeps its own.

        It ends at one that has been pushed to there, or when more than `room` pulls are waiting.
        """
        self.shared, self.targets, self.weights, self.memory, self.random = (
            shared,
            targets,
            weights,
            memory,
            seed,
        )
        self.positions, self.state = TranspositionTable(targets.layout, memory), SearchState(targets.layout)
        maze: Maze = self.state.maze
        self.maze = maze
        self.assignment = Assignment(maze, targets)
        # The spare bytes let `_add` read a word of any row of a square.
        self.view = memory.octets(maze.size + 4 * maze.width + 16) + 2 * maze.width + 8
        self.counts, self.buckets = memory.shorts(KINDS << COUNT_BITS), memory.ints(BUCKETS)
        self.penalties = memory.ints(KINDS * (MOST_COUNT + 1))
        for kind, weight in enumerate((self.weights.near, self.weights.wide, self.weights.progress)):
            for count in range(MOST_COUNT + 1):
                self.penalties[kind * (MOST_COUNT + 1) + count] = int(weight * _DOUBLINGS[count])
        self.room = min(room, (memory.limit - memory.used) // 2 // cython.sizeof(WaitingPull))
        self.pulls = cython.cast(
            cython.pointer[WaitingPull], memory.take(self.room * cython.sizeof(WaitingPull))
        )

    def start_from(self, boxes: list[int], player: int) -> None:
        self.state.set_up(boxes, player)
        self._expand(self.positions.store(self.state, 0, 0))

    @property
    def work(self) -> int:
        return self.maze.work

    def advance(self, work: uint64_t) -> None:
        work += self.maze.work
        with cython.nogil:
            while self.maze.work < work and not self.ended:
                self._step()

    def _step(self) -> cython.void:
        number = self._next_pull()
        if not number or self.memory.exhausted:
            self.ended = True
            return
        pull: WaitingPull = self.pulls[number]
        self.pulls[number].next, self.spare = self.spare, number
        target = target_of(pull.move)
        player: cython.int = target + self.maze.step[side_of(pull.move)]
        self.state.load(boxes_of(self.positions.node(pull.node)))
        self.state.move(source_of(pull.move), target)
        self.maze.work += STORE_WORK // 2
        if self.shared.lacks_a_set(self.maze, True, target, player):
            return
        self.state.stand(player)
        node = self.positions.store(self.state, pull.node, pull.move)
        if not self.positions.added:
            return
        for kind in range(KINDS):
            self.counts[pull.slots[kind]] += self.counts[pull.slots[kind]] < MOST_COUNT
        if self.shared.has_pushed_to(self.state):
            self.met, self.ended = node, True
        self._expand(node)

    def _next_pull(self) -> uint32_t:
        """A pull whose counts have risen since it was queued waits again."""
        while self.lowest < BUCKETS:
            number = self.buckets[self.lowest]
            if not number:
                self.lowest += 1
                continue
            self.buckets[self.lowest] = self.pulls[number].next
            priority = self._priority(self.pulls + number)
            self.maze.work += PULL_WORK
            if priority <= self.lowest + STALE:
                return number
            self._queue(number, priority)
        return 0

    def _priority(self, pull: cython.pointer[WaitingPull]) -> cython.int:
        priority: cython.int = pull.cost
        for kind in range(KINDS):
            priority += self.penalties[kind * (MOST_COUNT + 1) + self.counts[pull.slots[kind]]]
        return min(max(priority, 0), BUCKETS - 1)

    def _queue(self, number: uint32_t, priority: cython.int) -> cython.void:
        self.pulls[number].next, self.buckets[priority] = self.buckets[priority], number
        self.lowest = min(self.lowest, priority)

    def _expand(self, node: uint32_t) -> cython.void:
        """The state holds the node, flooded."""
        boxes, is_target = self.maze.boxes, self.targets.is_target
        misplaced: cython.int = 0
        distance: cython.int = 0
        for index in range(self.maze.box_count):
            misplaced += not is_target[boxes[index]]
            distance += self.targets.nearest[boxes[index]]
        if self.weights.assigning:
            self.assignment.update(self.state.player)
            if self.assignment.stranded:
                return
            distance = self.assignment.pushes
        memcpy(self.view, self.maze.cells, self.maze.size)
        for index in range(self.maze.area_size):
            self.view[self.maze.area[index]] = IN_REACH
        self.maze.work += self.maze.box_count
        for index in range(self.maze.box_count):
            box = boxes[index]
            for side in range(4):
                step = self.maze.step[side]
                target: cython.int = box + step
                if self.view[target] != IN_REACH or self.view[target + step] != IN_REACH:
                    continue
                if not self.targets.dead[target]:
                    gain: cython.int = self._distance_from(box, side) - self._distance_from(target, side)
                    left: cython.int = misplaced + is_target[box] - is_target[target]
                    self._add(node, make_move(box, target, side), left, distance - gain)

    def _distance_from(self, cell: cython.int, side: cython.int) -> cython.int:
        return self.assignment.cost(cell, side) if self.weights.assigning else self.targets.nearest[cell]

    def _add(
        self, node: uint32_t, move: uint32_t, misplaced: cython.int, distance: cython.int
    ) -> cython.void:
        number = self.spare or self.pull_count + 1
        if number >= self.room:
            self.ended = True
            return
        pull = self.pulls + number
        self.spare, self.pull_count = pull.next, max(self.pull_count, number)
        near: uint64_t = move
        wide: uint64_t = move
        cells: uint64_t = 0
        for row in range(-2, 3):
            memcpy(cython.address(cells), self.view + target_of(move) + row * self.maze.width - 2, 8)
            wide = wide * MIXER + (cells & FIVE_CELLS)
            near = near * MIXER + (cells & THREE_CELLS if -2 < row < 2 else 0)
        pull.node, pull.move = node, move
        pull.cost = self.weights.misplaced * misplaced + self.weights.distance * distance
        pull.cost += random_below(cython.address(self.random), NOISE)
        pull.slots[NEAR] = NEAR << COUNT_BITS | scramble(near) >> 64 - COUNT_BITS
        pull.slots[WIDE] = WIDE << COUNT_BITS | scramble(wide) >> 64 - COUNT_BITS
        progress = cython.cast(uint64_t, distance) << 8 | misplaced  # an estimated distance can be negative
        pull.slots[PROGRESS] = PROGRESS << COUNT_BITS | scramble(progress) >> 64 - COUNT_BITS
        self._queue(number, self._priority(pull))
        self.maze.work += 2 * PULL_WORK
