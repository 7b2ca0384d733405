"""The exact search: A*, or breadth first without its lower bound, one push or pull at a time.

Counting pushes, a position holds the player's region; counting moves, the player's cell. The bounds are
admissible but not consistent, so a node is opened again when a cheaper way to it turns up.
PushCosts stay below 2**24.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import same
from cython.cimports.engine.sokoban.kernels.core.layout import make_move, target_of
from cython.cimports.engine.sokoban.kernels.core.maze import WALL
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenEntry, OpenList
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.core.work import ASTAR_POP_WORK, ASTAR_PUSH_WORK, simple_steps
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.exact.astar import (
    AGE_MASK,
    BOUND_STATE_MASK,
    COST_SHIFT,
    DEPTH_SHIFT,
    ESTIMATE_SHIFT,
    FINISHED,
    FRESH,
    LOST,
    RAISED,
    BoundState,
)
from cython.cimports.engine.sokoban.kernels.exact.pair_database import PairDatabase
from cython.cimports.libc.stdint import uint32_t, uint64_t

CORRAL_EFFORT = cython.declare(cython.int, 100)
NO_CEILING = 1 << 30
MOST_COST = cython.declare(cython.int, (1 << 24) - 1)


class AStar:
    def __init__(
        self, targets: Targets, memory: Memory, cache_bytes: int, *, guided: bool, count_moves: bool
    ) -> None:
        """The boxes must not all start on goals."""
        self.targets, self.layout, self.memory = targets, targets.layout, memory
        self.guided, self.count_moves, self.least_left = guided, count_moves, MOST_COST
        self.ceiling = NO_CEILING
        self.state = SearchState(self.layout)
        self.maze = self.state.maze
        self.walks, self.detector = Walks(self.maze), DeadlockDetector(self.state, targets, cache_bytes)
        self.corrals, self.matching = Corrals(self.maze, targets), MinCostMatching(targets.count)
        self.positions, self.open_list = TranspositionTable(self.layout, memory), OpenList(memory)
        self.state.load(self.layout.goal_bits if targets.pulling else self.layout.start_bits)
        if not targets.pulling:
            self._root(self.layout.player)
            return
        for box in range(self.maze.box_count):
            for side in range(4):
                self._root(self.maze.boxes[box] + self.maze.step[side])

    @property
    def memory_bytes(self) -> int:
        return self.memory.used

    def consult(self, pairs: PairDatabase) -> None:
        """Use this complete pattern database from now on."""
        self.pairs, self.has_pairs = pairs, True

    @property
    def work(self) -> int:
        return self.detector.work()

    def advance(self, work: uint64_t) -> bool:
        """True once it is `solved`, or the memory is exhausted, or no position is left."""
        work += self.detector.work()
        with cython.nogil:
            while self.open_list.count and not self.solved and not self.memory.exhausted:
                if self.detector.work() >= work:
                    break
                self._take(self.open_list.pop(0))
        return self.solved or self.memory.exhausted or not self.open_list.count

    def _root(self, player: cython.int) -> cython.void:
        if not self.maze.cells[player]:
            self._offer(0, 0, player, 0, 0)

    def _take(self, entry: OpenEntry) -> cython.void:
        node = self.positions.node(entry.node)
        self.maze.work += ASTAR_POP_WORK
        if entry.detail >> COST_SHIFT != node.note.cost or node.flags & LOST:
            return
        self.estimate = entry.rank >> ESTIMATE_SHIFT
        if entry.detail & BOUND_STATE_MASK == FINISHED:
            self.solved = entry.node
            return
        self.state.load(boxes_of(node))
        self.state.player = node.player
        if self.has_pairs and entry.detail & BOUND_STATE_MASK == FRESH:
            self.maze.work += self.maze.box_count * self.maze.box_count
            left = self.pairs.bound(self.maze, node.player)
            if left > self.estimate - cython.cast(cython.int, node.note.cost):
                self._queue(entry.node, node.note.cost + left, RAISED)
                return
        self.walks.measure(node.player, 0)
        if same(self.state.bits, self.targets.bits, self.layout.words):
            self._finish(entry.node)
        left = -1 if self._lost(entry.node) else self._match(node.player)
        if left < 0:
            node.flags |= LOST
            return
        if left < self.least_left:
            self.least_left, self.nearest = left, entry.node
        for index in range(self._list_pushes()):
            self._follow(entry.node, self.pushes[index], self.walk_lengths[index])

    def _finish(self, number: uint32_t) -> cython.void:
        """A backward search must also get the player to the start."""
        cost: cython.int = self.positions.node(number).note.cost
        if not self.targets.pulling:
            self.solved = number
        elif self.maze.reached(self.layout.player):
            self._queue(number, cost + self.count_moves * self.walks.steps[self.layout.player], FINISHED)

    def _lost(self, number: uint32_t) -> cython.bint:
        node = self.positions.node(number)
        if self.has_pairs and self.pairs.bound(self.maze, node.player) < 0:
            return True
        if self.targets.pulling:
            return False
        if self.detector.frozen_or_known(-1, node.player) or self.detector.survey():
            return True
        if self.detector.freeze.count and self.detector.unmatched():
            return True
        return node.parent and self.detector.corral_lost(target_of(node.move), CORRAL_EFFORT)

    def _match(self, player: cython.int) -> cython.int:
        """Bring the assignment up to date with the boxes that moved. Return its cost, or -1."""
        self.expanded += 1
        if self.expanded % 4096 == 0:
            self.matching.clear()  # or the prices drift without end
        for box in range(self.matching.size):
            row = self.targets.row_for(self.maze.boxes[box], player)
            if row != self.matching.rows[box]:
                self.matching.unassign(box)
                self.matching.rows[box] = row
        for box in range(self.matching.size):
            if self.matching.goal_of[box] < 0:
                assigned = self.matching.assign(box)
                self.maze.work += simple_steps(self.matching.settled * self.matching.size)
                if not assigned:
                    return -1
        self.matching.save()
        return self.matching.total()

    def _list_pushes(self) -> cython.int:
        count: cython.int = 0
        if (
            not self.targets.pulling
            and not self.count_moves
            and self.corrals.narrow(self.detector.dead, True)
        ):
            for index in range(self.corrals.push_count):
                self.pushes[index] = self.corrals.pushes[index]
            return self.corrals.push_count
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            for side in range(4):
                step = self.maze.step[side]
                if not self.maze.reached(box + step):
                    continue
                target: cython.int = box + step if self.targets.pulling else box - step
                if (
                    self.maze.cells[target + step if self.targets.pulling else target]
                    | self.detector.dead[target]
                ):
                    continue
                self.pushes[count] = 4 * box + side
                self.walk_lengths[count] = self.count_moves * self.walks.steps[box + step]
                count += 1
        return count

    def _follow(self, parent: uint32_t, push: cython.int, walk: cython.int) -> cython.void:
        source: cython.int = push >> 2
        side: cython.int = push & 3
        ahead: cython.int = self.maze.step[side if self.targets.pulling else side ^ 2]
        target: cython.int = source + ahead
        cost: uint32_t = self.positions.node(parent).note.cost + walk + 1
        while self._in_tunnel(target, side) and not self.maze.cells[target + ahead]:
            target += ahead
            cost += 1
        player: cython.int = target + self.maze.step[side]
        self.state.move(source, target)
        self.maze.work += ASTAR_PUSH_WORK
        if not self.detector.frozen_or_known(target, player):
            left = self._rematch(target, side) if self.guided else 0
            if left >= 0 and cost + left < self.ceiling:
                self._offer(parent, make_move(source, target, side), player, cost, left)
        self.state.move(target, source)

    def _in_tunnel(self, cell: cython.int, side: cython.int) -> cython.bint:
        """Whether a box here plugs the only way between two parts of the floor, and must go on.

        Nothing on the player's side can need it to wait, so pushing on now costs no push. It can cost moves.
        """
        if self.targets.pulling or self.count_moves or self.targets.is_target[cell]:
            return False
        across = self.maze.step[side ^ 1]
        walled: cython.bint = self.maze.cells[cell + across] & self.maze.cells[cell - across] & WALL
        return walled and self.targets.facing[cell] != cython.NULL

    def _rematch(self, cell: cython.int, side: cython.int) -> cython.int:
        """The assignment's cost now that a box has come here, or -1. The matching is left as it was."""
        box = self.maze.slot[cell]
        before = self.matching.rows[box]
        self.matching.unassign(box)
        self.matching.rows[box] = self.targets.row(cell, side)
        left: cython.int = self.matching.total() if self.matching.assign(box) else -1
        self.maze.work += simple_steps(self.matching.settled * self.matching.size)
        self.matching.rows[box] = before
        self.matching.restore()
        return left

    def _offer(
        self, parent: uint32_t, move: uint32_t, player: cython.int, cost: uint32_t, left: cython.int
    ) -> cython.void:
        if self.count_moves:
            self.state.player = player
        else:
            self.state.stand(player)
        number = self.positions.store(self.state, parent, move)
        node = self.positions.node(number)
        if number and (self.positions.added or (cost < node.note.cost and not node.flags & LOST)):
            node.parent, node.move, node.note.cost = parent, move, cost
            self._queue(number, max(self.estimate, cython.cast(cython.int, cost + left)), FRESH)

    def _queue(self, number: uint32_t, estimate: cython.int, bound_state: BoundState) -> cython.void:
        """Among equal estimates, the deepest goes first, and then the newest."""
        cost = self.positions.node(number).note.cost
        if estimate > MOST_COST:
            self.memory.exhausted = True
        rank: uint64_t = estimate
        rank = (
            rank << ESTIMATE_SHIFT
            | cython.cast(uint64_t, MOST_COST - cost) << DEPTH_SHIFT
            | ~number & AGE_MASK
        )
        self.open_list.add(0, rank, number, cost << COST_SHIFT | bound_state)
