"""Breadth-first search in which a step is a trip: one box taken any distance while the others stand.

Two directions share a table. If they take turns by whole layers, they first meet on a way with the fewest
trips, which is one with the fewest box changes.
"""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.core.layout import make_move, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.routes import Routes
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.work import LOAD_WORK, STORE_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.freeze import Freeze
from cython.cimports.libc.stdint import uint32_t, uint64_t

# The work by which a slice may overrun to finish a position. In an open room, one position can take minutes.
_OVERRUN = cython.declare(uint64_t, 5_000_000)


class TripSearch:
    def __init__(
        self, positions: TranspositionTable, players: Sequence[int], dead: Sequence[int], *, pulling: bool
    ) -> None:
        """It starts at its end of the table's layout, with the player on any of these free cells.

        No box enters a dead cell.
        """
        layout = positions.layout
        self.positions, self.pulling, self.state = positions, pulling, SearchState(layout)
        self.routes = Routes(self.state.maze, pulling=pulling)
        self.freeze = Freeze(self.state.maze, dead, pulling=pulling)
        self.routes.shunned = self.freeze.dead
        self.targets = layout.start_bits if pulling else layout.goal_bits
        self.sides = self.state.memory.ints(layout.box_count + 1)
        self.at = positions.count + 1
        for player in players:
            self.state.set_up(layout.goals if pulling else layout.boxes, player)
            self._store(0, 0)
        self.end = positions.count + 1

    @property
    def waiting(self) -> int:
        """The positions that are left of its layer."""
        return self.end - self.at

    @property
    def work(self) -> int:
        return self.state.maze.work

    def advance(self, work: uint64_t) -> bool:
        """True when it has finished a layer, met the other direction or run out of memory."""
        self.first_new = self.first_new or self.positions.count + 1
        work += self.state.maze.work
        with cython.nogil:
            while self.at < self.end and self.state.maze.work < work and not self._over():
                if self._expand(self.at, work + _OVERRUN):
                    self.at += 1
        if self._over():
            return True
        if self.at < self.end:
            return False
        self.at, self.end, self.first_new = self.first_new, self.positions.count + 1, 0
        return True

    def way(self) -> list[tuple[int, int, int]]:
        """Once they have met: each trip from the start, as source, target and the player's cell after it."""
        if not self.last:
            return []
        own = [(self.last, self.bridge, self.met), *self._trail(self.last)]
        pushes, pulls = (self._trail(self.met), own) if self.pulling else (own, self._trail(self.met))
        return [
            *[(source_of(move), target_of(move), self._player(node)) for _, move, node in pushes[::-1]],
            *[(target_of(move), source_of(move), self._player(parent)) for parent, move, _ in pulls],
        ]

    def _trail(self, number: uint32_t) -> list[tuple[int, int, int]]:
        """Each parent, move and node, back to a root."""
        steps = []
        while self.positions.node(number).parent:
            steps.append((self.positions.node(number).parent, self.positions.node(number).move, number))
            number = self.positions.node(number).parent
        return steps

    def _player(self, number: uint32_t) -> int:
        return self.positions.node(number).player

    def _over(self) -> cython.bint:
        return self.met != 0 or self.positions.memory.exhausted

    def _load(self, number: uint32_t) -> cython.void:
        self.state.load(boxes_of(self.positions.node(number)))
        self.state.put_in_order()
        self.state.stand(self.positions.node(number).player)
        self.state.maze.work += LOAD_WORK
        for box in range(self.state.maze.box_count):
            self.sides[box] = self.state.maze.reached_sides(self.state.maze.boxes[box])

    def _expand(self, number: uint32_t, until: uint64_t) -> cython.bint:
        """False if the work ran out first. The next call then goes on from there."""
        if not self.box and not self.stop:
            self._load(number)
        while self.box < self.state.maze.box_count:
            if self.sides[self.box]:
                source = self.state.maze.boxes[self.box]
                if not self.stop:
                    self.routes.from_box(source, self.sides[self.box], -1)
                while self.stop < self.routes.count:
                    stop = self.routes.stops + self.stop
                    self.stop += 1
                    if stop.pushes and not self._over():
                        self._arrive(number, source, stop.cell, stop.side)
                        if self.state.maze.work >= until:
                            return False
            self.box, self.stop = self.box + 1, 0
        self.box = 0
        return True

    def _arrive(
        self, parent: uint32_t, source: cython.int, target: cython.int, side: cython.int
    ) -> cython.void:
        self.state.move(source, target)
        self.state.maze.work += STORE_WORK
        if not self._freezes(target):
            self.state.stand(target + self.state.maze.step[side])
            move = make_move(source, target, side)
            if self._store(parent, move):
                self.last, self.bridge = parent, move
        self.state.move(target, source)

    def _freezes(self, box: cython.int) -> cython.bint:
        for index in range(self.freeze.around(box)):
            if not has(self.targets, self.state.layout.index[self.freeze.frozen[index]]):
                return True
        return False

    def _store(self, parent: uint32_t, move: uint32_t) -> uint32_t:
        """The other direction's node, if it has this position already."""
        number = self.positions.store(self.state, parent, move)
        if self.positions.added:
            self.positions.node(number).flags = self.pulling
        elif number and self.positions.node(number).flags != self.pulling:
            self.met = number
        return self.met
