"""Large-neighbourhood search on a solution: pick a stretch and a few boxes that meet in it, and reroute them.

A worse solution may be kept, as in annealing. The same seed and calls always give the same solution."""

from collections.abc import Mapping

import cython
from cython.cimports.engine.native import highest_bit, lowest_bit, next_random, random_below
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, PushList, behind
from cython.cimports.engine.sokoban.kernels.shorten.rerouter import (
    DETOURS,
    FEWER_PUSHES,
    PUSH_DISTANCES,
    Rerouter,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy

NEAR_ENOUGH = cython.declare(cython.int, 2)  # steps, which the walks inside the blocks might save


class Reorderer:
    """Two neighbouring blocks of pushes change places, if that is legal and walks no further."""

    def __init__(self, push_list: PushList, scratch: Rerouter) -> None:
        """It borrows the rerouter's room for pushes."""
        self.push_list, self.maze, self.swapped = push_list, push_list.maze, scratch.found

    def swap(
        self, first: cython.int, middle: cython.int, last: cython.int, allowance: cython.int
    ) -> cython.bint:
        """The new order may take so many more moves. True if it has edited the push list."""
        self.maze.work += 8
        if self._least_change(first, middle, last) > allowance + NEAR_ENOUGH:
            return False
        pushes, size = self.push_list.pushes, cython.sizeof(ListedPush)
        memcpy(self.swapped, pushes + middle, (last - middle) * size)
        memcpy(self.swapped + last - middle, pushes + first, (middle - first) * size)
        moves = self._replay(first, last)
        if moves < 0 or moves > self.push_list.moves_around(first, last) + allowance:
            return False
        return self.push_list.splice(first, last, self.swapped, last - first, moves)

    def _least_change(self, first: cython.int, middle: cython.int, last: cython.int) -> cython.int:
        """Of the three walks that join the blocks."""
        change = self._change(first, middle) + self._change(last, first)
        return change + (self._change(middle, last) if last < self.push_list.count else 0)

    def _change(self, after: cython.int, to: cython.int) -> cython.int:
        push = self.push_list.pushes + to
        return self.maze.apart(self.push_list.player_before(after), behind(push)) - push.walk

    def _replay(self, first: cython.int, last: cython.int) -> cython.int:
        """The moves of the new order, with the walk to the push after it; or -1."""
        self.push_list.seek(first)
        player = self.push_list.player_before(first)
        moves: cython.int = 0
        made: cython.int = 0
        while made < last - first:
            push = self.swapped + made
            if self.maze.cells[push.source] != BOX or self.maze.cells[push.target]:
                break
            walk = self.push_list.walks.between(player, behind(push))
            if walk < 0:
                break
            self.maze.move(push.source, push.target)
            player, moves, made = push.source, moves + walk + 1, made + 1
        walk = 0 if made == last - first else -1
        if not walk and last < self.push_list.count:
            walk = self.push_list.walks.between(player, behind(self.push_list.pushes + last))
        for index in range(made - 1, -1, -1):
            self.maze.move(self.swapped[index].target, self.swapped[index].source)
        self.maze.work += 2 * made + (last - first) // 4
        return moves + walk if walk >= 0 else -1


MOST_WORK = cython.declare(uint64_t, 12_000_000)  # in one attempt, which cannot be interrupted
TURNS_LOOKED_AT = cython.declare(cython.int, 256)  # either side, in choosing a box to free


class NeighbourhoodSearch:
    def __init__(self, push_list: PushList, spare: Maze, memory: Memory, seed: int) -> None:
        self.push_list, self.neighbourhood = push_list, Neighbourhood(push_list, spare, memory)
        self.rerouter, self.random = Rerouter(self.neighbourhood, seed + 1), seed
        self.reorderer, self.turns = Reorderer(push_list, self.rerouter), memory.ints(push_list.room + 1)
        self._find_turns()

    @property
    def work(self) -> int:
        return self.neighbourhood.maze.work + self.push_list.maze.work

    @property
    def memory_bytes(self) -> int:
        return self.neighbourhood.memory.used

    @property
    def nodes(self) -> int:
        return self.rerouter.nodes

    def improve(self, work: uint64_t, settings: Mapping[str, int]) -> None:
        """Make attempts for this much work. The mapping has the fields of Settings."""
        self.settings = settings
        work += self.work
        with cython.nogil:
            while self.push_list.count and self.neighbourhood.maze.work + self.push_list.maze.work < work:
                record = self.push_list.record
                if self._reroute():
                    self._find_turns()
                for _ in range(self.settings.swaps):
                    if self.turn_count > 1 and self._reorder():
                        self._find_turns()
                self.failures = 0 if self.push_list.record < record else self.failures + 1

    def _below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.random), bound)

    def _chance(self, percent: cython.int) -> cython.bint:
        return self._below(100) < percent

    def _heads(self) -> cython.int:
        """The length of a run of heads in coin tosses, up to 10."""
        return lowest_bit(next_random(cython.address(self.random)) | 1024)

    def _allowance(self) -> cython.int:
        """About exponential."""
        return self._heads() * self.settings.temperature + self._below(self.settings.temperature + 1)

    def _span(self) -> cython.int:
        """A number of turns, at any scale."""
        scales: cython.int = min(highest_bit(self.turn_count) + 1, self.settings.longest)
        return 2 << self._below(scales)

    def _find_turns(self) -> cython.void:
        self.turn_count = 0
        for index in range(self.push_list.count):
            if not index or self.push_list.pushes[index].box != self.push_list.pushes[index - 1].box:
                self.turns[self.turn_count] = index
                self.turn_count += 1
        self.turns[self.turn_count] = self.push_list.count
        self.push_list.maze.work += self.push_list.count // 4

    def _reorder(self) -> cython.bint:
        middle: cython.int = 1 + self._below(self.turn_count - 1)
        first: cython.int = max(middle - 1 - self._below(self._span()), 0)
        last: cython.int = min(middle + 1 + self._below(self._span()), self.turn_count)
        allowance: cython.int = self._allowance() // self.settings.move_cost
        return self.reorderer.swap(self.turns[first], self.turns[middle], self.turns[last], allowance)

    def _reroute(self) -> cython.bint:
        anchor, span = self._below(self.turn_count), self._span()
        first: cython.int = max(anchor - self._below(span), 0)
        last: cython.int = min(anchor + 1 + self._below(span), self.turn_count)
        self.neighbourhood.first, self.neighbourhood.last = self.turns[first], self.turns[last]
        self.neighbourhood.whole_trips = self._chance(self.settings.whole_trips)
        self.neighbourhood.free_count = 0
        self._free(self.push_list.pushes[self.turns[anchor]].box)
        while self.neighbourhood.free_count < MOST_FREE and self._chance(self.settings.boxes):
            anchor = self._free_another(anchor, first, last)
        if self.neighbourhood.free_count < MOST_FREE and self._chance(self.settings.still_box):
            self._free_nearest(self._cell_of_turn(anchor))
        if not self.neighbourhood.prepare():
            return False
        self._take_aim()
        return self.rerouter.improve(self.settings.room << self._heads() // 2, MOST_WORK)

    def _take_aim(self) -> cython.void:
        aim, settings = cython.address(self.rerouter.aim), cython.address(self.settings)
        aim.push_cost, aim.move_cost, aim.allowance = (
            settings.push_cost,
            settings.move_cost,
            self._allowance(),
        )
        aim.most_toll = self._below(
            2 * settings.temperature * settings.tolls // (100 * settings.move_cost) + 1
        )
        aim.more_pushes = 2 * self._below(settings.more_pushes // 2 + 1)
        aim.guide, aim.greed = (
            DETOURS if self._chance(settings.detours) else PUSH_DISTANCES,
            3 + self._below(7),
        )
        if self._chance(settings.fewer_pushes):
            aim.guide, aim.greed, aim.more_pushes = FEWER_PUSHES, 4 + 4 * self._below(2), -1

    def _cell_of_turn(self, turn: cython.int) -> cython.int:
        """Mostly where it begins or ends."""
        first, last = self.turns[turn], self.turns[turn + 1] - 1
        if self._chance(40):
            return self.push_list.pushes[first + self._below(last + 1 - first)].source
        return self.push_list.pushes[first].source if self._below(2) else self.push_list.pushes[last].target

    def _free_another(self, anchor: cython.int, first: cython.int, last: cython.int) -> cython.int:
        """Free the box of a turn that is near the anchor's in time or in place, and return either turn."""
        pushes, cell = self.push_list.pushes, self._cell_of_turn(anchor)
        by_place: cython.int = self._below(4)
        chosen = anchor
        least: cython.int = 1 << 30
        for turn in range(max(first, anchor - TURNS_LOOKED_AT), min(last, anchor + TURNS_LOOKED_AT)):
            apart = self.push_list.maze.apart(pushes[self.turns[turn]].source, cell)
            apart = min(apart, self.push_list.maze.apart(pushes[self.turns[turn + 1] - 1].target, cell))
            score: cython.int = by_place * apart + (3 - by_place) * abs(turn - anchor) + self._below(12)
            if score < least and not self._is_free(pushes[self.turns[turn]].box):
                chosen, least = turn, score
        self.push_list.maze.work += 2 * min(last - first, 2 * TURNS_LOOKED_AT)
        self._free(pushes[self.turns[chosen]].box)
        return chosen if self._below(2) else anchor

    def _free_nearest(self, cell: cython.int) -> cython.void:
        """Of all boxes where the stretch begins, so mostly one that stands still and may be in the way."""
        self.push_list.seek(self.neighbourhood.first)
        boxes, count = self.push_list.maze.boxes, self.push_list.maze.box_count
        chosen = self.neighbourhood.free[0]
        least: cython.int = 1 << 30
        for box in range(count):
            score: cython.int = self.push_list.maze.apart(boxes[box], cell) + self._below(4)
            if score < least and not self._is_free(box):
                chosen, least = box, score
        self.push_list.maze.work += count
        self._free(chosen)

    def _free(self, box: cython.int) -> cython.void:
        if not self._is_free(box):
            self.neighbourhood.free[self.neighbourhood.free_count] = box
            self.neighbourhood.free_count += 1

    def _is_free(self, box: cython.int) -> cython.bint:
        found: cython.bint = False
        for index in range(self.neighbourhood.free_count):
            found |= self.neighbourhood.free[index] == box
        return found
