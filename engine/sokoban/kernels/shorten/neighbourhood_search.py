"""Large-neighbourhood search on a solution: pick a stretch and a few boxes that meet in it, and reroute them.

The choices are random, from a fixed seed, so the same calls always give the same solution.
"""

import cython
from cython.cimports.engine.native import lowest_bit, next_random, random_below
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.shorten.neighbourhood import MOST_FREE, Neighbourhood
from cython.cimports.engine.sokoban.kernels.shorten.push_list import PushList
from cython.cimports.engine.sokoban.kernels.shorten.rerouter import MOST_VISITS, Rerouter
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_WORK = cython.declare(uint64_t, 12_000_000)  # in one attempt, which cannot be interrupted


class NeighbourhoodSearch:
    def __init__(self, push_list: PushList, spare: Maze, memory: Memory) -> None:
        self.push_list, self.neighbourhood = push_list, Neighbourhood(push_list, spare, memory)
        self.rerouter, self.turns = Rerouter(self.neighbourhood), memory.ints(push_list.count + 1)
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

    def improve(self, work: uint64_t, room: cython.int, for_walks: cython.bint) -> None:
        """Make attempts for this much work. Most meet up to `room` positions, a power of two."""
        self.rerouter.for_walks = for_walks
        work += self.neighbourhood.maze.work
        with cython.nogil:
            while self.push_list.count and self.neighbourhood.maze.work < work:
                self.failures += 1
                if self._attempt(room):
                    self.failures = 0
                    self._find_turns()

    def _below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.random), bound)

    def _heads(self) -> cython.int:
        """The length of a run of heads in coin tosses, up to 10."""
        return lowest_bit(next_random(cython.address(self.random)) | 1024)

    def _find_turns(self) -> cython.void:
        self.turn_count = 0
        for index in range(self.push_list.count):
            if not index or self.push_list.pushes[index].box != self.push_list.pushes[index - 1].box:
                self.turns[self.turn_count] = index
                self.turn_count += 1
        self.turns[self.turn_count] = self.push_list.count

    def _attempt(self, room: cython.int) -> cython.bint:
        anchor = self._below(self.turn_count)
        scales: cython.int = 1
        while 1 << scales < self.turn_count:
            scales += 1
        reach: cython.int = 2 << self._below(scales + 1)
        first, last = (
            max(anchor - self._below(reach), 0),
            min(anchor + 1 + self._below(reach), self.turn_count),
        )
        self.neighbourhood.first, self.neighbourhood.last = self.turns[first], self.turns[last]
        self.neighbourhood.free[0], self.neighbourhood.free_count = (
            self.push_list.pushes[self.turns[anchor]].box,
            1,
        )
        more: cython.int = self._heads() + (0 if self.rerouter.for_walks else self._below(2))
        for _ in range(min(more, MOST_FREE - 1)):
            anchor = self._free_another(anchor, first, last)
        self.neighbourhood.prepare()
        self.rerouter.greed = 4 + self._below(2) * 4
        return self.rerouter.improve(min(room << self._heads() // 2, MOST_VISITS), MOST_WORK)

    def _free_another(self, anchor: cython.int, first: cython.int, last: cython.int) -> cython.int:
        """Free the box of a turn that is near the anchor's in time or in place, and return that turn."""
        pushes, width = self.push_list.pushes, self.push_list.maze.width
        cell = pushes[self.turns[anchor] + self._below(self.turns[anchor + 1] - self.turns[anchor])].source
        by_place: cython.int = self._below(4)
        chosen, least = anchor, 1 << 30
        for turn in range(max(first, anchor - 256), min(last, anchor + 256)):
            push = pushes + self.turns[turn]
            if self._is_free(push.box):
                continue
            apart = abs(push.source // width - cell // width) + abs(push.source % width - cell % width)
            score = by_place * apart + (3 - by_place) * abs(turn - anchor) + self._below(12)
            if score < least:
                chosen, least = turn, score
        if chosen != anchor:
            self.neighbourhood.free[self.neighbourhood.free_count] = pushes[self.turns[chosen]].box
            self.neighbourhood.free_count += 1
        return chosen if self._below(2) else anchor

    def _is_free(self, box: cython.int) -> cython.bint:
        found: cython.bint = False
        for index in range(self.neighbourhood.free_count):
            found |= self.neighbourhood.free[index] == box
        return found
