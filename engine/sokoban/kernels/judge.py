"""Every deadlock test, on the position in one state, from the cheapest to the dearest.

A test that says "lost" has proven it. One that does not has proven nothing.
"""

import cython
from cython.cimports.engine.sokoban.kernels.access import Access
from cython.cimports.engine.sokoban.kernels.bitset import empty, put, unite
from cython.cimports.engine.sokoban.kernels.freeze import Freeze
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.pairing import Pairing
from cython.cimports.engine.sokoban.kernels.prover import Prover
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.engine.sokoban.kernels.targets import Targets
from cython.cimports.engine.sokoban.kernels.yard import BOX, WALL
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

MOST_SUSPECTS = cython.declare(cython.int, 14)


class Judge:
    def __init__(self, state: State, targets: Targets, cache_bytes: int) -> None:
        """Its caches take about `cache_bytes`."""
        self.state, self.yard, self.layout, self.targets = state, state.yard, state.layout, targets
        self.freeze = Freeze(self.yard, targets.dead_cells(), pulling=targets.pulling)
        self.access, self.pairing = Access(targets, cache_bytes // 2), Pairing(targets.count)
        self.prover = None if targets.pulling else Prover(targets, cache_bytes // 2)
        self.dead = targets.dead
        self.memory = memory = Memory()
        self.marked, self.members = memory.octets(self.yard.size), memory.ints(self.yard.size)
        self.suspects = memory.words(self.layout.words)

    def work(self) -> uint64_t:
        """The work done on its yards, the state's included."""
        return self.yard.work + self.access.yard.work + (0 if self.targets.pulling else self.prover.yard.work)

    def lost_at_a_glance(self, moved: cython.int, player: cython.int) -> cython.bint:
        """A freeze around the box just moved (-1 for none), or a known pattern. It needs no flood."""
        if self.targets.pulling:
            return False
        if moved >= 0:
            for index in range(self.freeze.around(moved)):
                if not self.targets.is_target[self.freeze.frozen[index]]:
                    return True
        return self.prover.patterns.match(self.state, player) != cython.NULL

    def survey(self) -> cython.bint:
        """Find the frozen boxes and set `dead` to match. True if one of them is off the targets."""
        count = self.freeze.everywhere()
        for index in range(count):
            if not self.targets.is_target[self.freeze.frozen[index]]:
                return True
        self.access.fix(self.freeze.frozen, count)
        self.dead = self.access.dead
        return False

    def unmatched(self) -> cython.bint:
        """After `survey` and a flood: whether the boxes lack distinct targets, past the frozen ones."""
        self.pairing.count = 0
        for index in range(self.yard.box_count):
            box = self.yard.boxes[index]
            options = self.pairing.add_box()
            sides = self.yard.reached_sides(box) or self.targets.sides(box, self.state.player) or 15
            for side in range(4):
                if sides >> side & 1:
                    unite(options, self.access.reachable(box, side), self.access.words)
        return self.pairing.left_over(1) > 0

    def corral_lost(self, moved: cython.int, effort: cython.int) -> cython.bint:
        """After a flood: search each corral next to the box just moved, meeting up to `effort` positions."""
        if self.targets.pulling or self.yard.area_size + self.yard.box_count == self.layout.floor_count:
            return False
        memset(self.marked, 0, self.yard.size)
        for turn in range(8):
            if self._region_lost(moved + self.yard.ring[turn], effort):
                return True
        return False

    def any_corral_lost(self, effort: cython.int) -> cython.bint:
        if self.targets.pulling:
            return False
        memset(self.marked, 0, self.yard.size)
        for index in range(self.layout.floor_count):
            if self._region_lost(self.layout.cell[index], effort):
                return True
        return False

    def _region_lost(self, seed: cython.int, effort: cython.int) -> cython.bint:
        """Try the corral's own fence first, then the fence with what lies behind it."""
        if self.yard.cells[seed] or self.marked[seed] or self.yard.reached(seed):
            return False
        fence = self._gather(seed, False)
        if fence > MOST_SUSPECTS:
            return False
        if self.prover.refutes(self.suspects, self.state.player, effort):
            return True
        wider = self._gather(seed, True)
        return wider > fence and self.prover.refutes(self.suspects, self.state.player, effort)

    def _gather(self, seed: cython.int, beyond: cython.bint) -> cython.int:
        """Put into `suspects` the boxes around a region, and if asked, those beyond them while there is room.

        Bit 0 of `marked` stays on the regions that were seeds; bit 1 lasts for one call.
        """
        empty(self.suspects, self.layout.words)
        self.members[0] = seed
        self.marked[seed] = 3
        count: cython.int = 1
        boxes: cython.int = 0
        for through_boxes in range(1 + beyond):
            index: cython.int = 0
            while index < count:
                cell = self.members[index]
                index += 1
                if self.yard.cells[cell] == BOX and not through_boxes:
                    continue
                for side in range(4):
                    near = cell + self.yard.step[side]
                    if self.yard.cells[near] == WALL or self.marked[near] & 2 or self.yard.reached(near):
                        continue
                    if self.yard.cells[near] == BOX:
                        if through_boxes and boxes >= MOST_SUSPECTS:
                            continue
                        put(self.suspects, self.layout.index[near])
                        boxes += 1
                    self.marked[near] |= 2 | (through_boxes == 0)
                    self.members[count] = near
                    count += 1
        for member in range(count):
            self.marked[self.members[member]] &= 1
        return boxes
