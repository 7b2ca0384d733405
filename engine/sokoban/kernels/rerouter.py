"""A* for a better way through an excerpt, over the free boxes' spots and the number of fixed pushes made.

Boxes are alike, so the free ones may swap their ends. Positions are told apart by a 64-bit hash: a clash
can only miss an improvement.
"""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.agenda import Agenda
from cython.cimports.engine.sokoban.kernels.excerpt import MOST_FREE, Excerpt
from cython.cimports.engine.sokoban.kernels.matcher import Matcher
from cython.cimports.engine.sokoban.kernels.paces import Paces
from cython.cimports.engine.sokoban.kernels.rerouter import MOST_VISITS, Visit
from cython.cimports.engine.sokoban.kernels.script import Push, behind
from cython.cimports.engine.sokoban.kernels.yard import BOX
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Rerouter:
    def __init__(self, excerpt: Excerpt) -> None:
        self.excerpt, self.script, self.yard = excerpt, excerpt.script, excerpt.yard
        self.memory = memory = excerpt.memory
        self.paces, self.matcher, self.agenda = Paces(self.yard), Matcher(MOST_FREE), Agenda(memory)
        self.visits = cython.cast(cython.pointer[Visit], memory.take(MOST_VISITS * cython.sizeof(Visit)))
        self.table = memory.ints(2 * MOST_VISITS)
        self.found = cython.cast(cython.pointer[Push], memory.take(self.script.count * cython.sizeof(Push)))

    def improve(self, room: cython.int, work: uint64_t) -> cython.bint:
        """Meet up to `room` positions, a power of two, and edit the script if a better way turns up."""
        root = cython.declare(Visit)
        for box in range(self.excerpt.free_count):
            root.spots[box] = self.excerpt.starts[box]
        root.player, root.parent = self.script.player_before(self.excerpt.first), -1
        root.time = root.pushes = root.moves = root.target = 0
        self.matcher.size, self.room = self.excerpt.free_count, room
        self.count = self.agenda.count = self.agenda.heaps[0].count = 0
        self._offer(cython.address(root), self._bound(cython.address(root)))
        self.overtime = self.yard.work + 2 * work
        work += self.yard.work
        while self.agenda.count and self.count < room and self.yard.work < work:
            task = self.agenda.pop(0)
            if self.visits[task.node].slot >= 0 and self._expand(task.node):
                return self._adopt(task.node)
        return False

    def _bound(self, visit: cython.pointer[cython.const[Visit]]) -> cython.int:
        """Only positions that have an assignment get here."""
        self.matcher.clear()
        for box in range(self.matcher.size):
            self.matcher.rows[box] = self.excerpt.row(visit.spots[box])
            self.matcher.assign(box)
        return self.matcher.total()

    def _expand(self, number: cython.int) -> cython.bint:
        """True if the visit ends a better way."""
        visit = self.visits + number
        self.nodes += 1
        self.yard.work += 20 * (1 + self.matcher.size)
        self.excerpt.seek(visit.time)
        for box in range(self.matcher.size):
            self.yard.cells[visit.spots[box] >> 2] = BOX
        self.paces.measure(visit.player, 0)
        bound = self._bound(visit)
        better: cython.bint = not bound and self._is_better_end(visit)
        if not better:
            for box in range(self.matcher.size):
                self._push_free(number, box)
            self._push_fixed(number, bound)
        for box in range(self.matcher.size):
            self.yard.cells[visit.spots[box] >> 2] = 0
        return better

    def _is_better_end(self, visit: cython.pointer[cython.const[Visit]]) -> cython.bint:
        if visit.time < self.excerpt.fixed_count:
            return False
        moves = self._moves_to_end(visit)
        return moves >= 0 and (visit.pushes < self.excerpt.free_pushes or moves < self.excerpt.moves)

    def _moves_to_end(self, visit: cython.pointer[cython.const[Visit]]) -> cython.int:
        """The moves of the visit last expanded, with the walk to the push after the excerpt; or -1."""
        if self.excerpt.last == self.script.count:
            return visit.moves
        stand = behind(self.script.pushes + self.excerpt.last)
        return visit.moves + self.paces.steps[stand] if self.yard.reached(stand) else -1

    def _push_free(self, number: cython.int, box: cython.int) -> cython.void:
        visit = self.visits + number
        cell: cython.int = visit.spots[box] >> 2
        for side in range(4):
            stand, target = cell + self.yard.step[side], cell - self.yard.step[side]
            spot = self.excerpt.spot(target, side)
            if spot < 0 or self.yard.cells[target] or not self.yard.reached(stand):
                continue
            self.matcher.unassign(box)
            self.matcher.rows[box] = self.excerpt.row(spot)
            if self.matcher.assign(box):
                child: Visit = visit[0]
                child.spots[box], child.player, child.parent, child.target = spot, cell, number, target
                child.pushes += 1
                child.moves += self.paces.steps[stand] + 1
                self._offer(cython.address(child), self.matcher.total())
        if self.matcher.rows[box] != self.excerpt.row(visit.spots[box]):
            self.matcher.unassign(box)
            self.matcher.rows[box] = self.excerpt.row(visit.spots[box])
            self.matcher.assign(box)

    def _push_fixed(self, number: cython.int, bound: cython.int) -> cython.void:
        """Follow the script until another box moves, or a free box is in the way."""
        child: Visit = self.visits[number]
        child.parent, child.target = number, -1
        while child.time < self.excerpt.fixed_count and self.yard.work < self.overtime:
            push = self.excerpt.fixed + child.time
            if child.time == self.visits[number].time:
                walk = self.paces.steps[behind(push)] if self.yard.reached(behind(push)) else -1
            else:
                walk = self.paces.between(child.player, behind(push))
            if walk < 0 or self.yard.cells[push.target]:
                break
            child.player = push.source
            child.moves += walk + 1
            child.time += 1
            self.excerpt.seek(child.time)
            if self.excerpt.pauses[child.time - 1]:
                break
        if child.time > self.visits[number].time:
            self._offer(cython.address(child), bound)

    def _offer(self, visit: cython.pointer[Visit], bound: cython.int) -> cython.void:
        if visit.pushes + bound >= self.excerpt.free_pushes + self.for_walks or self.count == self.room:
            return
        waiting: uint64_t = self.excerpt.fixed_count - visit.time
        rank: uint64_t = 4 * visit.pushes + self.greed * bound
        rank = rank << 36 | (visit.moves + waiting + bound if self.for_walks else waiting << 12 | bound)
        visit.key = scramble(waiting << 32 | visit.player)
        for box in range(self.matcher.size):
            visit.key += scramble(~cython.cast(uint64_t, visit.spots[box]))
        at: cython.int = visit.key & (2 * self.room - 1)
        while self.table[at] < self.count and self.visits[self.table[at]].slot == at:
            old = self.visits + self.table[at]
            if old.key == visit.key:
                if old.pushes == visit.pushes and (not self.for_walks or old.moves <= visit.moves):
                    return
                if old.pushes < visit.pushes:
                    return
                old.slot = -1  # it stays as a parent, but is not expanded
                break
            at = (at + 1) & (2 * self.room - 1)
        visit.slot, self.table[at] = at, self.count
        self.visits[self.count] = visit[0]
        self.agenda.add(0, rank, self.count, 0)
        self.count += 1

    def _adopt(self, number: cython.int) -> cython.bint:
        moves = self._moves_to_end(self.visits + number)
        count: cython.int = self.visits[number].pushes + self.excerpt.fixed_count
        at: cython.int = count
        while number:
            visit = self.visits + number
            number = visit.parent
            if visit.target >= 0:
                at -= 1
                self.found[at].source, self.found[at].target = visit.player, visit.target
            for time in range(visit.time - 1, self.visits[number].time - 1, -1):
                at -= 1
                self.found[at] = self.excerpt.fixed[time]
        return self.script.splice(self.excerpt.first, self.excerpt.last, self.found, count, moves)
