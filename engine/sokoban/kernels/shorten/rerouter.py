"""A* for another way through a neighbourhood, over the free boxes' spots and the gap.

Boxes are alike, so the free ones may swap their ends, and that changes the packing order."""

import cython
from cython.cimports.engine.native import random_below, scramble
from cython.cimports.engine.sokoban.kernels.core.maze import BOX
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.min_cost_matching import MinCostMatching
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenEntry, OpenList
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.core.work import REROUTE_BOX_WORK
from cython.cimports.engine.sokoban.kernels.shorten.detours import Detours, FixedWalks
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, behind
from cython.cimports.engine.sokoban.kernels.shorten.rerouter import DETOURS, FEWER_PUSHES, MOST_VISITS, Visit
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset


class Visits:
    """The positions of one rerouting. They are told apart by a 64-bit hash: a clash can only miss a gain."""

    def __init__(self, memory: Memory) -> None:
        self.visits = cython.cast(cython.pointer[Visit], memory.take(MOST_VISITS * cython.sizeof(Visit)))
        self.table = memory.ints(2 * MOST_VISITS)

    def clear(self, room: cython.int, boxes: cython.int) -> cython.void:
        """The room is a power of two."""
        self.count, self.room, self.boxes = 0, min(room, MOST_VISITS), boxes

    def add(self, visit: cython.pointer[Visit]) -> cython.bint:
        """As the last one. False if it is full, or has the position at no higher cost."""
        if self.count == self.room:
            return False
        visit.key = scramble(cython.cast(uint64_t, visit.gap) << 32 | visit.player)
        for box in range(self.boxes):
            visit.key += scramble(~cython.cast(uint64_t, visit.spots[box]))
        at: cython.int = visit.key & (2 * self.room - 1)
        while self.table[at] < self.count and self.visits[self.table[at]].slot == at:
            old = self.visits + self.table[at]
            if old.key == visit.key:
                if old.cost <= visit.cost:
                    return False
                old.slot = -1
                break
            at = (at + 1) & (2 * self.room - 1)
        visit.slot, self.table[at] = at, self.count
        self.visits[self.count] = visit[0]
        self.count += 1
        return True


# A rank is an estimate above a tie-break.
TIE_BITS = cython.declare(cython.int, 20)
NEVER = cython.declare(int64_t, 1 << 62)


class Rerouter:
    def __init__(self, neighbourhood: Neighbourhood, seed: int) -> None:
        self.neighbourhood, self.push_list, self.maze = (
            neighbourhood,
            neighbourhood.push_list,
            neighbourhood.maze,
        )
        memory: Memory = neighbourhood.memory
        self.walks, self.open_list, self.met, self.random = (
            Walks(self.maze),
            OpenList(memory),
            Visits(memory),
            seed,
        )
        self.matching, self.detour_matching = MinCostMatching(MOST_FREE), MinCostMatching(MOST_FREE)
        self.fixed_walks = FixedWalks(neighbourhood, self.walks)
        self.detours, self.visits = Detours(self.fixed_walks), self.met.visits
        self.found = cython.cast(
            cython.pointer[ListedPush], memory.take(self.push_list.room * cython.sizeof(ListedPush))
        )

    def improve(self, room: cython.int, work: uint64_t) -> cython.bint:
        """Meet up to `room` positions, a power of two. True if it has edited the push list."""
        root = cython.declare(Visit)
        memset(cython.address(root), 0, cython.sizeof(Visit))
        memcpy(root.spots, self.neighbourhood.starts, cython.sizeof(root.spots))
        root.player, root.target = self.neighbourhood.player_at(0), -1
        self.matching.size = self.detour_matching.size = self.neighbourhood.free_count
        bound = self._bound(cython.address(root))
        if bound > self.neighbourhood.free_pushes + self.aim.more_pushes:
            return False
        self._set_up(room)
        self._offer(cython.address(root), bound)
        self.overtime = self.maze.work + 2 * work
        work += self.maze.work
        while self.open_list.count and self.met.count < self.met.room and self.maze.work < work:
            entry = self.open_list.pop(0)
            if self.best >= 0 and (
                self.aim.guide == FEWER_PUSHES or entry.rank >> TIE_BITS >= self.best_cost
            ):
                break
            if self.visits[entry.node].slot >= 0:
                self._expand(entry)
        return self.best >= 0 and self._adopt()

    def _set_up(self, room: cython.int) -> cython.void:
        self.met.clear(room, self.matching.size)
        self.open_list.count = self.open_list.heaps[0].count = 0
        self.best, self.best_cost = -1, NEVER
        self.most_cost = (
            self._cost(self.neighbourhood.free_pushes, self.neighbourhood.moves) + self.aim.allowance
        )
        self.has_walks = self.aim.guide != FEWER_PUSHES and self.fixed_walks.measure()
        for gap in range(self.neighbourhood.last_gap + 1 if self.has_walks else 0):
            self.detours.tolls[gap] = random_below(cython.address(self.random), self.aim.most_toll + 1)
        self.has_detours = self.has_walks and self.aim.guide == DETOURS and self.detours.measure()

    def _cost(self, pushes: cython.int, moves: cython.int) -> int64_t:
        return self.aim.push_cost * pushes + self.aim.move_cost * moves

    def _bound(self, visit: cython.pointer[Visit]) -> cython.int:
        """Only positions that have an assignment get here."""
        self.matching.clear()
        for box in range(self.matching.size):
            self.matching.rows[box] = self.neighbourhood.row(visit.spots[box])
            self.matching.assign(box)
        return self.matching.total()

    def _expand(self, entry: OpenEntry) -> cython.void:
        visit = self.visits + entry.node
        self.nodes += 1
        self.maze.work += REROUTE_BOX_WORK * (1 + self.matching.size)
        self.neighbourhood.seek(self.neighbourhood.made_before[visit.gap])
        self._place_boxes(visit, BOX)
        bound = self._bound(visit)
        if not self._push_straight_on(entry):
            self.walks.measure(visit.player, 0)
            for box in range(self.matching.size):
                self._push_free(entry.node, box)
            if visit.gap < self.neighbourhood.last_gap:
                self._push_fixed(entry.node, bound)
            elif not bound:
                self._finish(entry.node)
        self._place_boxes(visit, 0)

    def _place_boxes(self, visit: cython.pointer[Visit], content: cython.int) -> cython.void:
        for box in range(self.matching.size):
            self.maze.cells[visit.spots[box] >> 2] = content

    def _push_straight_on(self, entry: OpenEntry) -> cython.bint:
        """If that looks best, the other moves and their flood are put off. An entry's detail says so."""
        visit = self.visits + entry.node
        if entry.detail or visit.target < 0 or not self.has_detours:
            return False
        box: cython.int = 0
        while visit.spots[box] >> 2 != visit.target:
            box += 1
        side: cython.int = 0
        while visit.target + self.maze.step[side] != visit.player:
            side += 1
        if self._try_push(entry.node, box, side, 0) > entry.rank >> TIE_BITS:
            return False
        self.open_list.add(0, entry.rank + (self.aim.move_cost << TIE_BITS), entry.node, True)
        return True

    def _push_free(self, number: cython.int, box: cython.int) -> cython.void:
        for side in range(4):
            stand: cython.int = (self.visits[number].spots[box] >> 2) + self.maze.step[side]
            if self.maze.reached(stand):
                self._try_push(number, box, side, self.walks.steps[stand])

    def _try_push(self, number: cython.int, box: cython.int, side: cython.int, walk: cython.int) -> int64_t:
        """Return the new position's estimate, or NEVER."""
        child: Visit = self.visits[number]
        cell: cython.int = child.spots[box] >> 2
        target: cython.int = cell - self.maze.step[side]
        spot = self.neighbourhood.spot(target, side)
        if spot < 0 or self.maze.cells[target]:
            return NEVER
        bound = self._bound_with(box, spot)
        if self.has_walks and child.target != cell:
            child.tolls += self.detours.tolls[child.gap]
        child.spots[box], child.player, child.parent, child.target = spot, cell, number, target
        child.pushes += 1
        child.moves += walk + 1
        return self._offer(cython.address(child), bound) if bound >= 0 else NEVER

    def _bound_with(self, box: cython.int, spot: cython.int) -> cython.int:
        """If a box were on this spot; or -1. The matching is left as it was."""
        if self.matching.size == 1:
            return self.neighbourhood.row(spot)[0]
        before = self.matching.rows[box]
        self.matching.save()
        self.matching.unassign(box)
        self.matching.rows[box] = self.neighbourhood.row(spot)
        bound: cython.int = self.matching.total() if self.matching.assign(box) else -1
        self.matching.rows[box] = before
        self.matching.restore()
        self.maze.work += 3 * self.matching.size
        return bound

    def _push_fixed(self, number: cython.int, bound: cython.int) -> cython.void:
        child: Visit = self.visits[number]
        first = self.neighbourhood.made_before[child.gap]
        child.parent, child.target, child.gap = number, -1, child.gap + 1
        for index in range(first, self.neighbourhood.made_before[child.gap]):
            push = self.neighbourhood.fixed + index
            self.neighbourhood.seek(index)
            walk = (
                self.walks.between(child.player, behind(push))
                if index > first
                else self._walk_to(behind(push))
            )
            if walk < 0 or self.maze.cells[push.target] or self.maze.work > self.overtime:
                return
            child.player = push.source
            child.moves += walk + 1
        self._offer(cython.address(child), bound)

    def _walk_to(self, cell: cython.int) -> cython.int:
        return self.walks.steps[cell] if self.maze.reached(cell) else -1

    def _finish(self, number: cython.int) -> cython.void:
        visit, stand = self.visits + number, self.neighbourhood.stand_after(self.neighbourhood.last_gap)
        walk: cython.int = self._walk_to(stand) if stand else 0
        cost = self._cost(visit.pushes, visit.moves + walk)
        if walk < 0 or (cost > self.most_cost and self.aim.guide != FEWER_PUSHES):
            return
        cost += self._cost(0, visit.tolls)
        if cost < self.best_cost:
            self.best, self.best_cost, self.best_moves = number, cost, visit.moves + walk

    def _offer(self, visit: cython.pointer[Visit], bound: cython.int) -> int64_t:
        """Return its estimate, or NEVER if it is not queued."""
        if visit.pushes + bound > self.neighbourhood.free_pushes + self.aim.more_pushes:
            return NEVER
        waiting: cython.int = self.neighbourhood.fixed_count - self.neighbourhood.made_before[visit.gap]
        ahead = waiting
        if self.has_walks:
            ahead = self.fixed_walks.field(visit.gap)[visit.player] + self.fixed_walks.later[visit.gap]
        counts_moves: cython.bint = self.aim.guide != FEWER_PUSHES
        if (
            counts_moves
            and self._cost(visit.pushes + bound, visit.moves + max(ahead, waiting + bound)) > self.most_cost
        ):
            return NEVER
        visit.cost = self._cost(visit.pushes, visit.moves + visit.tolls) if counts_moves else visit.pushes
        if not self.met.add(visit):
            return NEVER
        estimate = self._estimate(visit, bound, ahead)
        tie: cython.int = min(waiting + bound, 0xFFF) << 8 | random_below(cython.address(self.random), 256)
        self.open_list.add(0, estimate << TIE_BITS | tie, self.met.count - 1, False)
        return estimate

    def _estimate(self, visit: cython.pointer[Visit], bound: cython.int, ahead: cython.int) -> int64_t:
        if self.aim.guide == FEWER_PUSHES:
            return 4 * visit.pushes + self.aim.greed * bound
        if self.has_detours:
            return visit.cost + self._cost(bound, ahead + self._detours(visit))
        return visit.cost + self._cost(bound, ahead) + self.aim.move_cost * self.aim.greed * bound // 4

    def _detours(self, visit: cython.pointer[Visit]) -> cython.int:
        rows, size = self.detour_matching.rows, self.detour_matching.size
        for box in range(size):
            cell: cython.int = visit.spots[box] >> 2
            rows[box] = self.detours.fresh + self.detours.at(visit.gap, cell)
            if cell == visit.target:
                rows[box] = self.detours.row_in_hand(visit.gap, cell, visit.player)
        self.maze.work += 4 + size * size
        if size <= 2:
            return rows[0][0] if size == 1 else min(rows[0][0] + rows[1][1], rows[0][1] + rows[1][0])
        self.detour_matching.clear()
        for box in range(size):
            self.detour_matching.assign(box)
        return self.detour_matching.total()

    def _adopt(self) -> cython.bint:
        number = self.best
        count: cython.int = self.visits[number].pushes + self.neighbourhood.fixed_count
        if count > self.push_list.room:
            return False
        at = count
        while number:
            visit = self.visits + number
            number = visit.parent
            if visit.target >= 0:
                at -= 1
                self.found[at].source, self.found[at].target = visit.player, visit.target
            else:
                first = self.neighbourhood.made_before[visit.gap - 1]
                length: cython.int = self.neighbourhood.made_before[visit.gap] - first
                at -= length
                memcpy(self.found + at, self.neighbourhood.fixed + first, length * cython.sizeof(ListedPush))
        return self.push_list.splice(
            self.neighbourhood.first, self.neighbourhood.last, self.found, count, self.best_moves
        )
