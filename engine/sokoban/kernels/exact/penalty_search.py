"""The least penalty that some of the boxes must pay, with all others taken off the board.

A push's penalty is one plus the change in its box's potential, and is never negative. A solution's pushes are
the potentials' bound plus all its penalties. Taking a box away can only lower those, so a box leaves the
board once it could get to an exit for nothing. The few positions that are left are searched cheapest first.
"""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import within
from cython.cimports.engine.sokoban.kernels.core.layout import make_move, side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.maze import group_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.open_list import OpenEntry, OpenList
from cython.cimports.engine.sokoban.kernels.core.transposition_table import TranspositionTable, boxes_of
from cython.cimports.engine.sokoban.kernels.core.work import ROUTE_STOP_WORK, STORE_WORK
from cython.cimports.engine.sokoban.kernels.deadlock.corrals import Corrals
from cython.cimports.engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from cython.cimports.engine.sokoban.kernels.exact.penalty_search import BEYOND, EXIT
from cython.cimports.engine.sokoban.kernels.exact.potentials import NO_POTENTIAL, Potentials
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy

CORRAL_EFFORT = cython.declare(cython.int, 60)
DEAD_END = cython.declare(cython.int, 1 << 20)  # the penalty of a move that cannot be made


class PenaltySearch:
    def __init__(
        self, detector: DeadlockDetector, potentials: Potentials, beyond: Iterable[int], *, plain: bool
    ) -> None:
        """It moves as the detector does. A box pays nothing more once it has been on a cell `beyond`.

        If `plain`, it knows nothing of corrals, and so finds no more than a certificate's checker does.
        """
        self.plain = plain
        self.detector, self.targets, self.potentials = detector, detector.targets, potentials
        self.layout, self.state, self.maze = detector.layout, detector.state, detector.maze
        self.corrals, self.tables, self.nodes = Corrals(self.maze, self.targets), Memory(), 0
        self.sign = 1 if potentials.targets is self.targets else -1
        self.kind, self.pending = self.tables.octets(self.maze.size), self.tables.ints(4 * self.maze.size + 1)
        self.covered = cython.cast(cython.pointer[uint32_t], self.tables.ints(self.maze.size))
        self.first_bits = self.tables.words(self.layout.words)
        for cell in self.targets.cells:
            self.kind[cell] = EXIT
        for cell in beyond:
            self.kind[cell] = EXIT | BEYOND

    def start(self, boxes: Iterable[int], ceiling: int, memory: Memory) -> None:
        """These boxes are where its direction begins. It looks for no penalty above the ceiling."""
        self.memory, self.positions, self.open_list = (
            memory,
            TranspositionTable(self.layout, memory),
            OpenList(memory),
        )
        self.penalty, self.ceiling, self.finished, self.last = 0, ceiling, False, 0
        self.state.clear()
        for cell in boxes:
            self.state.add(cell)
        memcpy(self.first_bits, self.state.bits, 8 * self.layout.words)
        if not self.targets.pulling:
            self.open_list.add(0, 0, 0, self.layout.player)
            return
        self.maze.fresh_stamp()
        for index in range(self.layout.floor_count):
            player = self.layout.cell[index]
            if not (self.maze.cells[player] or self.maze.reached(player)):
                self.maze.spread(player)
                self.open_list.add(0, 0, 0, player)

    @property
    def work(self) -> int:
        return self.detector.work()

    def advance(self, work: uint64_t) -> bool:
        """True once more work cannot raise the penalty."""
        work += self.detector.work()
        with cython.nogil:
            while self.open_list.count and not self.finished and not self.memory.exhausted:
                if self.detector.work() >= work:
                    break
                self._take(self.open_list.pop(0))
        if not (self.open_list.count or self.finished or self.memory.exhausted):
            self.penalty, self.finished = self.ceiling, True
        return self.finished or self.memory.exhausted

    def pushes(self) -> list[tuple[int, int]]:
        """Of the cheapest way, once it has found one."""
        moves = self.positions.trail(self.last) if self.last else []
        return [(move[1], move[0]) if self.targets.pulling else (move[0], move[1]) for move in moves]

    def _take(self, entry: OpenEntry) -> cython.void:
        """A rank is the penalty so far, above the boxes left (8 bits), above the parent's number inverted."""
        self.penalty = entry.rank >> 40
        self.maze.work += STORE_WORK
        player = self._make(entry)
        if player < 0 or not self._store(entry, player):
            return
        self.nodes += 1
        if (
            entry.node
            and not self.plain
            and self.detector.corral_lost(target_of(entry.detail), CORRAL_EFFORT)
        ):
            return
        count = self.maze.box_count
        while self._remove_boxes():
            self.state.stand(player)
        self.finished = within(self.state.bits, self.targets.bits, self.layout.words)
        self.last = self.positions.count if self.finished else 0
        if self.finished or (self.maze.box_count < count and not self._store(entry, player)):
            return
        self._expand(self.positions.count)

    def _make(self, entry: OpenEntry) -> cython.int:
        """Put the entry's position on the board. Return the player's cell, or -1 if it is dead."""
        if not entry.node:
            self.state.load(self.first_bits)
            return entry.detail
        target = target_of(entry.detail)
        player: cython.int = target + self.maze.step[side_of(entry.detail)]
        self.state.load(boxes_of(self.positions.node(entry.node)))
        self.state.move(source_of(entry.detail), target)
        return -1 if self.detector.frozen_or_known(target, player) else player

    def _store(self, entry: OpenEntry, player: cython.int) -> cython.bint:
        """False if it has been met, and so at no higher penalty."""
        self.state.stand(player)
        self.positions.store(self.state, entry.node, entry.detail)
        return self.positions.added

    def _remove_boxes(self) -> cython.bint:
        """Whether any has left. The player's marks may then be too few, never too many."""
        count = self.maze.box_count
        for index in range(count - 1, -1, -1):
            box = self.maze.boxes[index]
            if self.kind[box] & BEYOND or self._gets_out(box):
                self.state.remove(box)
        self.maze.work += count
        return self.maze.box_count < count

    def _gets_out(self, box: cython.int) -> cython.bint:
        self.stamp += 16
        self.maze.lift(box)
        self.covered[box] = self.stamp | self.maze.reached_sides(box)
        count = self._go_on(box, self.covered[box] & 15, 0)
        while count > 0:
            count -= 1
            cell: cython.int = self.pending[count] >> 2
            side: cython.int = self.pending[count] & 3
            known: cython.int = self.covered[cell] & 15 if self.covered[cell] >> 4 == self.stamp >> 4 else 0
            if not known >> side & 1:
                sides = group_of(self.maze.side_groups(cell), side)
                self.covered[cell] = self.stamp | known | sides
                count = self._go_on(cell, sides & ~known, count)
                self.maze.work += 2 * ROUTE_STOP_WORK
        self.maze.drop(self.maze.slot[box], box)
        return count < 0

    def _go_on(self, cell: cython.int, sides: cython.int, count: cython.int) -> cython.int:
        """Add the free moves to the pending ones, and return their new count; -1 if one gets out."""
        while sides:
            side = lowest_bit(sides)
            sides &= sides - 1
            if not self._penalty_of(cell, side):
                if self.kind[self._target(cell, side)]:
                    return -1
                self.pending[count] = self._target(cell, side) << 2 | side
                count += 1
        return count

    def _target(self, cell: cython.int, side: cython.int) -> cython.int:
        return cell + self.maze.step[side if self.targets.pulling else side ^ 2]

    def _penalty_of(self, cell: cython.int, side: cython.int) -> cython.int:
        """For a move with the player on this side. The move between here and beyond counts only as a push."""
        target = self._target(cell, side)
        if (
            self.maze.cells[target]
            or self.targets.dead[target]
            or (self.targets.pulling and self.maze.cells[2 * target - cell])
        ):
            return DEAD_END
        before, after = self.potentials.of(cell, side), self.potentials.of(target, side)
        if before == NO_POTENTIAL or after == NO_POTENTIAL:
            return DEAD_END if after == NO_POTENTIAL else 0
        return 0 if self.targets.pulling and self.kind[target] & BEYOND else 1 + self.sign * (after - before)

    def _expand(self, number: uint32_t) -> cython.void:
        if not (self.targets.pulling or self.plain) and self.corrals.narrow(self.targets.dead, False):
            for index in range(self.corrals.push_count):
                self._queue(number, self.corrals.pushes[index] >> 2, self.corrals.pushes[index] & 3)
            return
        for index in range(self.maze.box_count):
            sides = self.maze.reached_sides(self.maze.boxes[index])
            while sides:
                self._queue(number, self.maze.boxes[index], lowest_bit(sides))
                sides &= sides - 1

    def _queue(self, number: uint32_t, box: cython.int, side: cython.int) -> cython.void:
        penalty: uint64_t = self.penalty + self._penalty_of(box, side)
        if penalty < self.ceiling:
            rank: uint64_t = (penalty << 8 | self.maze.box_count) << 32 | cython.cast(uint32_t, ~number)
            self.open_list.add(0, rank, number, make_move(box, self._target(box, side), side))
            self.maze.work += 4
