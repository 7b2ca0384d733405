"""The table that the searches from both ends share.

Each learns from it what the others have proven dead, and the level is solved when two directions meet.
"""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.layout import (
    Layout,
    make_move,
    side_of,
    source_of,
    target_of,
)
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.work import STORE_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.exact.quadruples import Quadruples
from cython.cimports.engine.sokoban.kernels.fess.bidirectional_table import DEAD, PULLED, filter_bits
from cython.cimports.libc.stdint import uint32_t


class BidirectionalTable:
    def __init__(self, layout: Layout, memory: Memory, filter_bytes: int) -> None:
        self.memory, self.positions, self.state = (
            memory,
            TranspositionTable(layout, memory),
            SearchState(layout),
        )
        self.mask = (1 << max(filter_bytes // 16, 64).bit_length()) - 1
        self.bloom = memory.words(self.mask + 1)

    def add_root(self, boxes: Iterable[int], player: int, *, pulling: bool) -> int:
        """Store a position from which searches in that direction start."""
        self.state.set_up(boxes, player)
        number = self.positions.store(self.state, 0, 0)
        if not number:
            raise MemoryError
        self._file(number, pulling)
        return number

    def keep_to(self, pushed: Quadruples, pulled: Quadruples) -> None:
        """From now on, admit only positions whose sets of four boxes are among their direction's."""
        self.pushed_sets, self.pulled_sets, self.knows_sets = pushed, pulled, True

    def follow(self, detector: DeadlockDetector, trips: Sequence[Sequence[int]], effort: int) -> int:
        """Store the positions along legal trips from the detector's end. Return the last living one."""
        layout: Layout = self.state.layout
        pulling = detector.targets.pulling
        self.state.set_up(
            layout.goals if pulling else layout.boxes, trips[0][1] if pulling else layout.player
        )
        number: uint32_t = self.positions.find(self.state)
        for trip in trips:
            last = len(trip) - 1
            player = 2 * trip[last] - trip[last - 1] if pulling else trip[last - 1]
            side = [trip[last] + layout.step[each] for each in range(4)].index(player)
            after = self.admit(detector, number, make_move(trip[0], trip[last], side), 0, effort)
            if not after:
                break
            number = after
        return number

    def solution(self) -> list[tuple[int, int, int]]:
        """After meeting: every move from the start to the goals, with the pulls turned into pushes."""
        target = target_of(self.bridge)
        bridge = source_of(self.bridge), target, target + self.state.layout.step[side_of(self.bridge)]
        pushes, pulls, pulled = (
            [*self.positions.trail(self.last), bridge],
            self.positions.trail(self.met),
            self.met,
        )
        if self.positions.node(self.last).flags & PULLED:
            pushes, pulls, pulled = pulls, pushes, self.last
        # A push leaves the player where the pull that it undoes found the player.
        player = self.positions.node(self.positions.root(pulled)).player
        undone = []
        for pull in pulls:
            undone.append((pull[1], pull[0], player))
            player = pull[2]
        return pushes + undone[::-1]

    def admit(
        self, detector: DeadlockDetector, parent: uint32_t, move: uint32_t, mark: uint32_t, effort: cython.int
    ) -> uint32_t:
        """Make a move and mark its node. Return that, or 0 if it is dead, marked already, or a meeting."""
        target = target_of(move)
        player = target + self.state.layout.step[side_of(move)]
        self.state.load(boxes_of(self.positions.node(parent)))
        self.state.move(source_of(move), target)
        self.state.maze.work += STORE_WORK
        if self.lacks_a_set(
            self.state.maze, detector.targets.pulling, target, player
        ) or detector.frozen_or_known(target, player):
            return 0
        self.state.stand(player)
        number = self.positions.store(self.state, parent, move)
        if not number:
            return 0
        node = self.positions.node(number)
        if self.positions.added:
            self._file(number, detector.targets.pulling)
            if detector.survey() or detector.unmatched() or detector.corral_lost(target, effort):
                node.flags |= DEAD
        elif node.flags & PULLED != detector.targets.pulling:
            self.last, self.bridge, self.met = parent, move, number
            return 0
        if node.flags & DEAD or node.note.queued_by & mark:
            return 0
        node.note.queued_by |= mark
        return number

    def has_pushed_to(self, state: SearchState) -> cython.bint:
        """Whether a forward search has stored the position in another state."""
        number: uint32_t = self.positions.find(state) if self.may_have(state.hash, False) else 0
        return number != 0 and not self.positions.node(number).flags & PULLED

    def unmark(self, mark: uint32_t) -> cython.void:
        for number in range(1, self.positions.count + 1):
            self.positions.node(number).note.queued_by &= ~mark

    def lacks_a_set(
        self, maze: Maze, pulling: cython.bint, moved: cython.int, player: cython.int
    ) -> cython.bint:
        if not self.knows_sets:
            return False
        if pulling:
            return not self.pulled_sets.allow_in(maze, moved, player)
        return not self.pushed_sets.allow_in(maze, moved, player)

    def _file(self, number: uint32_t, pulling: cython.bint) -> cython.void:
        self.positions.node(number).flags = PULLED if pulling else 0
        self.bloom[(2 * self.state.hash + pulling) & self.mask] |= filter_bits(self.state.hash)
