"""A* for a better way through a neighbourhood, over the free boxes' spots and the fixed pushes made.

Boxes are alike, so the free ones may swap their ends. Positions are told apart by a 64-bit hash: a clash
can only miss an improvement.
"""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.maze import BOX
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenList
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.core.work import REROUTE_BOX_WORK
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, behind
from cython.cimports.engine.sokoban.kernels.shorten.rerouter import MOST_VISITS, Visit
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

TIE_BITS = cython.declare(cython.int, 36)
BOUND_BITS = cython.declare(cython.int, 12)


class Rerouter:
    def __init__(self, neighbourhood: Neighbourhood) -> None:
        self.neighbourhood, self.push_list, self.maze = (
            neighbourhood,
            neighbourhood.push_list,
            neighbourhood.maze,
        )
        self.memory = memory = neighbourhood.memory
        self.walks, self.matching, self.open_list = (
            Walks(self.maze),
            MinCostMatching(MOST_FREE),
            OpenList(memory),
        )
        self.visits = cython.cast(cython.pointer[Visit], memory.take(MOST_VISITS * cython.sizeof(Visit)))
        self.table = memory.ints(2 * MOST_VISITS)
        self.found = cython.cast(
            cython.pointer[ListedPush], memory.take(self.push_list.count * cython.sizeof(ListedPush))
        )

    def improve(self, room: cython.int, work: uint64_t) -> cython.bint:
        """Meet up to `room` positions, a power of two, and edit the push list if a better way turns up."""
        root = cython.declare(Visit)
        for box in range(self.neighbourhood.free_count):
            root.spots[box] = self.neighbourhood.starts[box]
        root.player, root.parent = self.push_list.player_before(self.neighbourhood.first), -1
        root.time = root.pushes = root.moves = root.target = 0
        self.matching.size, self.room = self.neighbourhood.free_count, room
        self.count = self.open_list.count = self.open_list.heaps[0].count = 0
        self._offer(cython.address(root), self._bound(cython.address(root)))
        self.overtime = self.maze.work + 2 * work
        work += self.maze.work
        while self.open_list.count and self.count < room and self.maze.work < work:
            entry = self.open_list.pop(0)
            if self.visits[entry.node].slot >= 0 and self._expand(entry.node):
                return self._adopt(entry.node)
        return False

    def _bound(self, visit: cython.pointer[cython.const[Visit]]) -> cython.int:
        """Only positions that have an assignment get here."""
        self.matching.clear()
        for box in range(self.matching.size):
            self.matching.rows[box] = self.neighbourhood.row(visit.spots[box])
            self.matching.assign(box)
        return self.matching.total()

    def _expand(self, number: cython.int) -> cython.bint:
        """True if the visit ends a better way."""
        visit = self.visits + number
        self.nodes += 1
        self.maze.work += REROUTE_BOX_WORK * (1 + self.matching.size)
        self.neighbourhood.seek(visit.time)
        for box in range(self.matching.size):
            self.maze.cells[visit.spots[box] >> 2] = BOX
        self.walks.measure(visit.player, 0)
        bound = self._bound(visit)
        better: cython.bint = not bound and self._is_better_end(visit)
        if not better:
            for box in range(self.matching.size):
                self._push_free(number, box)
            self._push_fixed(number, bound)
        for box in range(self.matching.size):
            self.maze.cells[visit.spots[box] >> 2] = 0
        return better

    def _is_better_end(self, visit: cython.pointer[cython.const[Visit]]) -> cython.bint:
        if visit.time < self.neighbourhood.fixed_count:
            return False
        moves = self._moves_to_end(visit)
        return moves >= 0 and (
            visit.pushes < self.neighbourhood.free_pushes or moves < self.neighbourhood.moves
        )

    def _moves_to_end(self, visit: cython.pointer[cython.const[Visit]]) -> cython.int:
        """The moves of the visit last expanded, with the walk to the push after the neighbourhood; or -1."""
        if self.neighbourhood.last == self.push_list.count:
            return visit.moves
        stand = behind(self.push_list.pushes + self.neighbourhood.last)
        return visit.moves + self.walks.steps[stand] if self.maze.reached(stand) else -1

    def _push_free(self, number: cython.int, box: cython.int) -> cython.void:
        visit = self.visits + number
        cell: cython.int = visit.spots[box] >> 2
        for side in range(4):
            stand, target = cell + self.maze.step[side], cell - self.maze.step[side]
            spot = self.neighbourhood.spot(target, side)
            if spot < 0 or self.maze.cells[target] or not self.maze.reached(stand):
                continue
            self.matching.unassign(box)
            self.matching.rows[box] = self.neighbourhood.row(spot)
            if self.matching.assign(box):
                child: Visit = visit[0]
                child.spots[box], child.player, child.parent, child.target = spot, cell, number, target
                child.pushes += 1
                child.moves += self.walks.steps[stand] + 1
                self._offer(cython.address(child), self.matching.total())
        if self.matching.rows[box] != self.neighbourhood.row(visit.spots[box]):
            self.matching.unassign(box)
            self.matching.rows[box] = self.neighbourhood.row(visit.spots[box])
            self.matching.assign(box)

    def _push_fixed(self, number: cython.int, bound: cython.int) -> cython.void:
        """Follow the push list until another box moves, or a free box is in the way."""
        child: Visit = self.visits[number]
        child.parent, child.target = number, -1
        while child.time < self.neighbourhood.fixed_count and self.maze.work < self.overtime:
            push = self.neighbourhood.fixed + child.time
            if child.time == self.visits[number].time:
                walk = self.walks.steps[behind(push)] if self.maze.reached(behind(push)) else -1
            else:
                walk = self.walks.between(child.player, behind(push))
            if walk < 0 or self.maze.cells[push.target]:
                break
            child.player = push.source
            child.moves += walk + 1
            child.time += 1
            self.neighbourhood.seek(child.time)
            if self.neighbourhood.pauses[child.time - 1]:
                break
        if child.time > self.visits[number].time:
            self._offer(cython.address(child), bound)

    def _offer(self, visit: cython.pointer[Visit], bound: cython.int) -> cython.void:
        if visit.pushes + bound >= self.neighbourhood.free_pushes + self.for_walks or self.count == self.room:
            return
        waiting: uint64_t = self.neighbourhood.fixed_count - visit.time
        # The weighted estimate, in quarters; below it, the fewest moves or else the fewest fixed pushes left.
        tie: uint64_t = visit.moves + waiting + bound if self.for_walks else waiting << BOUND_BITS | bound
        rank: uint64_t = 4 * visit.pushes + self.greed * bound
        rank = rank << TIE_BITS | tie
        visit.key = scramble(waiting << 32 | visit.player)
        for box in range(self.matching.size):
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
        self.open_list.add(0, rank, self.count, 0)
        self.count += 1

    def _adopt(self, number: cython.int) -> cython.bint:
        moves = self._moves_to_end(self.visits + number)
        count: cython.int = self.visits[number].pushes + self.neighbourhood.fixed_count
        at: cython.int = count
        while number:
            visit = self.visits + number
            number = visit.parent
            if visit.target >= 0:
                at -= 1
                self.found[at].source, self.found[at].target = visit.player, visit.target
            for time in range(visit.time - 1, self.visits[number].time - 1, -1):
                at -= 1
                self.found[at] = self.neighbourhood.fixed[time]
        return self.push_list.splice(
            self.neighbourhood.first, self.neighbourhood.last, self.found, count, moves
        )
