"""Large-neighbourhood search on a script: pick a stretch and a few boxes that meet in it, and reroute them.

The choices are random, from a fixed seed, so the same calls always give the same script.
"""

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.native import lowest_bit, next_random, random_below
from cython.cimports.engine.sokoban.kernels.excerpt import MOST_FREE, Excerpt
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.rerouter import MOST_VISITS, Rerouter
from cython.cimports.engine.sokoban.kernels.script import Script
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_WORK = cython.declare(uint64_t, 12_000_000)  # in one attempt, which cannot be interrupted


@final
@cclass
class Reviser:
    script: Script
    excerpt: Excerpt
    rerouter: Rerouter
    random: uint64_t
    turns: cython.p_int  # the pushes with which a box sets off
    turn_count: cython.int
    failures = cython.declare(cython.longlong, visibility="public")  # attempts since the last gain

    def __init__(self, script: Script, spare: Yard, memory: Memory) -> None:
        self.script, self.excerpt = script, Excerpt(script, spare, memory)
        self.rerouter, self.turns = Rerouter(self.excerpt), memory.ints(script.count + 1)
        self._find_turns()

    @property
    def work(self) -> int:
        return self.excerpt.yard.work + self.script.yard.work

    @property
    def memory_bytes(self) -> int:
        return self.excerpt.memory.used

    @property
    def nodes(self) -> int:
        return self.rerouter.nodes

    def revise(self, work: uint64_t, room: cython.int, for_walks: cython.bint) -> None:
        """Make attempts for this much work. Most meet up to `room` positions, a power of two."""
        self.rerouter.for_walks = for_walks
        work += self.excerpt.yard.work
        with cython.nogil:
            while self.script.count and self.excerpt.yard.work < work:
                self.failures += 1
                if self._attempt(room):
                    self.failures = 0
                    self._find_turns()

    @cfunc
    @nogil
    def _below(self, bound: cython.int) -> cython.int:
        return random_below(cython.address(self.random), bound)

    @cfunc
    @nogil
    def _heads(self) -> cython.int:
        """The length of a run of heads in coin tosses, up to 10."""
        return lowest_bit(next_random(cython.address(self.random)) | 1024)

    @cfunc
    @nogil
    def _find_turns(self) -> cython.void:
        self.turn_count = 0
        for index in range(self.script.count):
            if not index or self.script.pushes[index].box != self.script.pushes[index - 1].box:
                self.turns[self.turn_count] = index
                self.turn_count += 1
        self.turns[self.turn_count] = self.script.count

    @cfunc
    @nogil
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
        self.excerpt.first, self.excerpt.last = self.turns[first], self.turns[last]
        self.excerpt.free[0], self.excerpt.free_count = self.script.pushes[self.turns[anchor]].box, 1
        more: cython.int = self._heads() + (0 if self.rerouter.for_walks else self._below(2))
        for _ in range(min(more, MOST_FREE - 1)):
            anchor = self._free_another(anchor, first, last)
        self.excerpt.prepare()
        self.rerouter.greed = 4 + self._below(2) * 4
        return self.rerouter.improve(min(room << self._heads() // 2, MOST_VISITS), MOST_WORK)

    @cfunc
    @nogil
    def _free_another(self, anchor: cython.int, first: cython.int, last: cython.int) -> cython.int:
        """Free the box of a turn that is near the anchor's in time or in place, and return that turn."""
        pushes, width = self.script.pushes, self.script.yard.width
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
            self.excerpt.free[self.excerpt.free_count] = pushes[self.turns[chosen]].box
            self.excerpt.free_count += 1
        return chosen if self._below(2) else anchor

    @cfunc
    @nogil
    def _is_free(self, box: cython.int) -> cython.bint:
        found: cython.bint = False
        for index in range(self.excerpt.free_count):
            found |= self.excerpt.free[index] == box
        return found
