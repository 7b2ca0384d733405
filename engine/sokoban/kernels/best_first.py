"""The exact search: A*, or breadth first without its lower bound, one push or pull at a time.

Counting pushes, a position holds the player's region; counting moves, the player's cell. The bounds are
admissible but not consistent, so a node is opened again when a cheaper way to it turns up.
Costs stay below 2**24.
"""

import cython
from cython.cimports.engine.sokoban.kernels.agenda import Agenda, Task
from cython.cimports.engine.sokoban.kernels.best_first import FINISHED, FRESH, LOST, WEIGHED, Stage
from cython.cimports.engine.sokoban.kernels.bitset import same
from cython.cimports.engine.sokoban.kernels.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.judge import Judge
from cython.cimports.engine.sokoban.kernels.layout import make_move, target_of
from cython.cimports.engine.sokoban.kernels.matcher import Matcher
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.paces import Paces
from cython.cimports.engine.sokoban.kernels.pairs import Pairs
from cython.cimports.engine.sokoban.kernels.positions import Positions, boxes_of
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.engine.sokoban.kernels.targets import Targets
from cython.cimports.engine.sokoban.kernels.yard import WALL
from cython.cimports.libc.stdint import uint32_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

CORRAL_EFFORT = cython.declare(cython.int, 100)
MOST_COST = cython.declare(cython.int, (1 << 24) - 1)


class BestFirst:
    def __init__(
        self, targets: Targets, memory: Memory, cache_bytes: int, *, guided: bool, count_moves: bool
    ) -> None:
        """The boxes must not all start on goals."""
        self.targets, self.layout, self.memory = targets, targets.layout, memory
        self.guided, self.count_moves, self.least_left = guided, count_moves, MOST_COST
        self.state = State(self.layout)
        self.yard = self.state.yard
        self.paces, self.judge = Paces(self.yard), Judge(self.state, targets, cache_bytes)
        self.corrals, self.matcher = Corrals(self.yard, targets), Matcher(targets.count)
        self.positions, self.agenda = Positions(self.layout, memory), Agenda(memory)
        self.state.load(self.layout.goal_bits if targets.pulling else self.layout.start_bits)
        if not targets.pulling:
            self._root(self.layout.player)
            return
        for box in range(self.yard.box_count):
            for side in range(4):
                self._root(self.yard.boxes[box] + self.yard.step[side])

    @property
    def memory_bytes(self) -> int:
        return self.memory.used

    def consult(self, pairs: Pairs) -> None:
        """Use this complete pattern database from now on."""
        self.pairs, self.has_pairs = pairs, True

    def advance(self, work: uint64_t) -> bool:
        """True once it is `solved`, or the memory is exhausted, or no position is left."""
        work += self.judge.work()
        with cython.nogil:
            while self.agenda.count and not self.solved and not self.memory.exhausted:
                if self.judge.work() >= work:
                    break
                self._take(self.agenda.pop(0))
        return self.solved or self.memory.exhausted or not self.agenda.count

    def _root(self, player: cython.int) -> cython.void:
        if not self.yard.cells[player]:
            self._offer(0, 0, player, 0, 0)

    def _take(self, task: Task) -> cython.void:
        node = self.positions.node(task.node)
        self.yard.work += 40
        if task.detail >> 2 != node.cost or node.flags & LOST:
            return
        self.estimate = task.rank >> 40
        if task.detail & 3 == FINISHED:
            self.solved = task.node
            return
        self.state.load(boxes_of(node))
        self.state.player = node.player
        if self.has_pairs and task.detail & 3 == FRESH:
            self.yard.work += self.yard.box_count * self.yard.box_count
            left = self.pairs.bound(self.yard, node.player)
            if left > self.estimate - cython.cast(cython.int, node.cost):
                self._queue(task.node, node.cost + left, WEIGHED)
                return
        self.paces.measure(node.player, 0)
        if same(self.state.bits, self.targets.bits, self.layout.words):
            self._finish(task.node)
        left = -1 if self._lost(task.node) else self._match(node.player)
        if left < 0:
            node.flags |= LOST
            return
        if left < self.least_left:
            self.least_left, self.nearest = left, task.node
        for index in range(self._list_leads()):
            self._follow(task.node, self.leads[index], self.walks[index])

    def _finish(self, number: uint32_t) -> cython.void:
        """A backward search must also get the player to the start."""
        cost: cython.int = self.positions.node(number).cost
        if not self.targets.pulling:
            self.solved = number
        elif self.yard.reached(self.layout.player):
            self._queue(number, cost + self.count_moves * self.paces.steps[self.layout.player], FINISHED)

    def _lost(self, number: uint32_t) -> cython.bint:
        node = self.positions.node(number)
        if self.has_pairs and self.pairs.bound(self.yard, node.player) < 0:
            return True
        if self.targets.pulling:
            return False
        if self.judge.lost_at_a_glance(-1, node.player) or self.judge.survey():
            return True
        if self.judge.freeze.count and self.judge.unmatched():
            return True
        return node.parent and self.judge.corral_lost(target_of(node.move), CORRAL_EFFORT)

    def _match(self, player: cython.int) -> cython.int:
        """Bring the assignment up to date with the boxes that moved. Return its cost, or -1."""
        self.expanded += 1
        if self.expanded % 4096 == 0:
            self.matcher.clear()  # or the prices drift without end
        for box in range(self.matcher.size):
            row = self.targets.row_for(self.yard.boxes[box], player)
            if row != self.matcher.rows[box]:
                self.matcher.unassign(box)
                self.matcher.rows[box] = row
        for box in range(self.matcher.size):
            if self.matcher.goal_of[box] < 0:
                assigned = self.matcher.assign(box)
                self.yard.work += self.matcher.settled * self.matcher.size // 2
                if not assigned:
                    return -1
        self.matcher.save()
        return self.matcher.total()

    def _list_leads(self) -> cython.int:
        count: cython.int = 0
        if not self.targets.pulling and not self.count_moves and self.corrals.narrow(self.judge.dead, True):
            for index in range(self.corrals.push_count):
                self.leads[index] = self.corrals.pushes[index]
            return self.corrals.push_count
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            for side in range(4):
                step = self.yard.step[side]
                if not self.yard.reached(box + step):
                    continue
                target: cython.int = box + step if self.targets.pulling else box - step
                if (
                    self.yard.cells[target + step if self.targets.pulling else target]
                    | self.judge.dead[target]
                ):
                    continue
                self.leads[count] = 4 * box + side
                self.walks[count] = self.count_moves * self.paces.steps[box + step]
                count += 1
        return count

    def _follow(self, parent: uint32_t, lead: cython.int, walk: cython.int) -> cython.void:
        source: cython.int = lead >> 2
        side: cython.int = lead & 3
        ahead: cython.int = self.yard.step[side if self.targets.pulling else side ^ 2]
        target: cython.int = source + ahead
        cost: uint32_t = self.positions.node(parent).cost + walk + 1
        while self._in_tunnel(target, side) and not self.yard.cells[target + ahead]:
            target += ahead
            cost += 1
        player: cython.int = target + self.yard.step[side]
        self.state.move(source, target)
        self.yard.work += 30
        if not self.judge.lost_at_a_glance(target, player):
            left = self._rematch(target, side) if self.guided else 0
            if left >= 0:
                self._offer(parent, make_move(source, target, side), player, cost, left)
        self.state.move(target, source)

    def _in_tunnel(self, cell: cython.int, side: cython.int) -> cython.bint:
        """Whether a box here plugs the only way between two parts of the floor, and must go on.

        Nothing on the player's side can need it to wait, so pushing on now costs no push. It can cost moves.
        """
        if self.targets.pulling or self.count_moves or self.targets.is_target[cell]:
            return False
        across = self.yard.step[side ^ 1]
        walled: cython.bint = self.yard.cells[cell + across] & self.yard.cells[cell - across] & WALL
        return walled and self.targets.facing[cell] != cython.NULL

    def _rematch(self, cell: cython.int, side: cython.int) -> cython.int:
        """The assignment's cost now that a box has come here, or -1. The matcher is left as it was."""
        box = self.yard.slot[cell]
        before = self.matcher.rows[box]
        self.matcher.unassign(box)
        self.matcher.rows[box] = self.targets.row(cell, side)
        left: cython.int = self.matcher.total() if self.matcher.assign(box) else -1
        self.yard.work += self.matcher.settled * self.matcher.size // 2
        self.matcher.rows[box] = before
        self.matcher.restore()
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
        if number and (self.positions.added or (cost < node.cost and not node.flags & LOST)):
            node.parent, node.move, node.cost = parent, move, cost
            self._queue(number, max(self.estimate, cython.cast(cython.int, cost + left)), FRESH)

    def _queue(self, number: uint32_t, estimate: cython.int, stage: Stage) -> cython.void:
        """Among equal estimates, the deepest goes first, and then the newest."""
        cost = self.positions.node(number).cost
        if estimate > MOST_COST:
            self.memory.exhausted = True
        rank: uint64_t = estimate
        rank = rank << 40 | cython.cast(uint64_t, MOST_COST - cost) << 16 | ~number & 0xFFFF
        self.agenda.add(0, rank, number, cost << 2 | stage)
