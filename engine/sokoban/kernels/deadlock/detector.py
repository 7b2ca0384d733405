"""Every deadlock test, on the position in one state, from the cheapest to the dearest.

A test that says "lost" has proven it. One that does not has proven nothing.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.bipartite_matching import BipartiteMatching
from cython.cimports.engine.sokoban.kernels.core.bitset import empty, put, unite
from cython.cimports.engine.sokoban.kernels.core.maze import BOX, WALL
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.targets import Targets
from cython.cimports.engine.sokoban.kernels.deadlock.corral_search import CorralSearch
from cython.cimports.engine.sokoban.kernels.deadlock.freeze import Freeze
from cython.cimports.engine.sokoban.kernels.deadlock.target_reach import TargetReach
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

MOST_CORRAL_BOXES = cython.declare(cython.int, 14)


class DeadlockDetector:
    def __init__(self, state: SearchState, targets: Targets, cache_bytes: int) -> None:
        """Its caches take about `cache_bytes`."""
        self.state, self.maze, self.layout, self.targets = state, state.maze, state.layout, targets
        self.freeze = Freeze(self.maze, targets.dead_cells(), pulling=targets.pulling)
        self.reach, self.bipartite = TargetReach(targets, cache_bytes // 2), BipartiteMatching(targets.count)
        self.corral_search = None if targets.pulling else CorralSearch(targets, cache_bytes // 2)
        self.dead = targets.dead
        self.memory = memory = Memory()
        self.marked, self.members = memory.octets(self.maze.size), memory.ints(self.maze.size)
        self.corral_boxes = memory.words(self.layout.words)

    def work(self) -> uint64_t:
        """The work done on its mazes, the state's included."""
        return (
            self.maze.work
            + self.reach.maze.work
            + (0 if self.targets.pulling else self.corral_search.maze.work)
        )

    def frozen_or_known(self, moved: cython.int, player: cython.int) -> cython.bint:
        """A freeze around the box just moved (-1 for none), or a known pattern. It needs no flood."""
        if self.targets.pulling:
            return False
        if moved >= 0:
            for index in range(self.freeze.around(moved)):
                if not self.targets.is_target[self.freeze.frozen[index]]:
                    return True
        return self.corral_search.patterns.match(self.state, player) != cython.NULL

    def survey(self) -> cython.bint:
        """Find the frozen boxes and set `dead` to match. True if one of them is off the targets."""
        count = self.freeze.everywhere()
        for index in range(count):
            if not self.targets.is_target[self.freeze.frozen[index]]:
                return True
        self.reach.fix(self.freeze.frozen, count)
        self.dead = self.reach.dead
        return False

    def unmatched(self) -> cython.bint:
        """After `survey` and a flood: whether the boxes lack distinct targets, past the frozen ones."""
        self.bipartite.count = 0
        for index in range(self.maze.box_count):
            box = self.maze.boxes[index]
            options = self.bipartite.add_box()
            sides = self.maze.reached_sides(box) or self.targets.sides(box, self.state.player) or 15
            for side in range(4):
                if sides >> side & 1:
                    unite(options, self.reach.reachable(box, side), self.reach.words)
        return self.bipartite.left_over(1) > 0

    def corral_lost(self, moved: cython.int, effort: cython.int) -> cython.bint:
        """After a flood: search each corral next to the box just moved, meeting up to `effort` positions."""
        if self.targets.pulling or self.maze.area_size + self.maze.box_count == self.layout.floor_count:
            return False
        memset(self.marked, 0, self.maze.size)
        for turn in range(8):
            if self._region_lost(moved + self.maze.ring[turn], effort):
                return True
        return False

    def any_corral_lost(self, effort: cython.int) -> cython.bint:
        if self.targets.pulling:
            return False
        memset(self.marked, 0, self.maze.size)
        for index in range(self.layout.floor_count):
            if self._region_lost(self.layout.cell[index], effort):
                return True
        return False

    def _region_lost(self, seed: cython.int, effort: cython.int) -> cython.bint:
        """Try the corral's own fence first, then the fence with what lies behind it."""
        if self.maze.cells[seed] or self.marked[seed] or self.maze.reached(seed):
            return False
        fence = self._gather(seed, False)
        if fence > MOST_CORRAL_BOXES:
            return False
        if self.corral_search.refutes(self.corral_boxes, self.state.player, effort):
            return True
        wider = self._gather(seed, True)
        return wider > fence and self.corral_search.refutes(self.corral_boxes, self.state.player, effort)

    def _gather(self, seed: cython.int, beyond: cython.bint) -> cython.int:
        """Put into `corral_boxes` the boxes around a region, and if asked, those beyond while there is room.

        Bit 0 of `marked` stays on the regions that were seeds; bit 1 lasts for one call.
        """
        empty(self.corral_boxes, self.layout.words)
        self.members[0] = seed
        self.marked[seed] = 3
        count: cython.int = 1
        boxes: cython.int = 0
        for through_boxes in range(1 + beyond):
            index: cython.int = 0
            while index < count:
                cell = self.members[index]
                index += 1
                if self.maze.cells[cell] == BOX and not through_boxes:
                    continue
                for side in range(4):
                    near = cell + self.maze.step[side]
                    if self.maze.cells[near] == WALL or self.marked[near] & 2 or self.maze.reached(near):
                        continue
                    if self.maze.cells[near] == BOX:
                        if through_boxes and boxes >= MOST_CORRAL_BOXES:
                            continue
                        put(self.corral_boxes, self.layout.index[near])
                        boxes += 1
                    self.marked[near] |= 2 | (through_boxes == 0)
                    self.members[count] = near
                    count += 1
        for member in range(count):
            self.marked[self.members[member]] &= 1
        return boxes
