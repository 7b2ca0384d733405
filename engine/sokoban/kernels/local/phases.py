"""A line as a window sees it.

The moves that are not wholly inside the window stay as they are, and part the line into phases. In a phase
the outside stands still, so all that matters of it is its ports: the regions that touch the window."""

import cython
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import flip, has
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards, Bits
from cython.cimports.engine.sokoban.kernels.local.line import ANYWHERE, Line, box_of
from cython.cimports.engine.sokoban.kernels.local.phases import MOST_PHASES, MOST_PORTS, Phase, Place, Port
from cython.cimports.engine.sokoban.kernels.local.window import Window
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset


class Phases:
    def __init__(self, window: Window, line: Line) -> None:
        board: Bitboards = window.board
        self.board, self.window, self.line = board, window, line
        self.free, self.region = board.new(), board.new()
        self.phases = cython.cast(
            cython.pointer[Phase], board.memory.take(MOST_PHASES * cython.sizeof(Phase))
        )

    def divide(self, first: cython.int) -> cython.bint:
        """Part the line from this move on. False if that takes too many phases."""
        count = self.line.count
        self.line.cut(first)
        player = self.line.player
        self.boxes = self.window.cells & ~self.window.part_of(self.line.free)
        for word in range(self.board.words):
            self.free[word] = self.line.free[word] & self.window.outside[word]
        self.line.redo(count)
        self.count = self.known_ring = 0
        for last in range(first, count):
            move = self.line.moves[last]
            if self.is_inside(move):
                continue
            if first < last or self._matters(player, move):
                if self.count == MOST_PHASES - 1:
                    return False
                self._end_with(self._add(first, last, player), move)
            self._shift(move)
            first, player = last + 1, self.line.player_after(move)
        self._add(first, count, player)
        self.board.work += 3 * (count - self.phases[0].first)
        return True

    def is_inside(self, move: cython.int) -> cython.bint:
        return self.window.bit_of(box_of(move)) != 0 and self.window.bit_of(self.line.target(move)) != 0

    def _matters(self, player: cython.int, move: cython.int) -> cython.bint:
        """Whether a phase with no moves of its own needs the window, or opens a new way into it."""
        stand = self.line.stand(move)
        if self._touches(move) or self._bit_of(player):
            return True
        if player == stand or player == ANYWHERE:
            return player == ANYWHERE
        self.board.flood(self.free, self.region, player)
        if not has(self.region, stand):
            return True
        return self.count < MOST_PHASES // 4 and self._ring_of(self.region) & ~self.known_ring != 0

    def _bit_of(self, player: cython.int) -> uint64_t:
        return 0 if player == ANYWHERE else self.window.bit_of(player)

    def _touches(self, move: cython.int) -> cython.bint:
        stand, after = self.line.stand(move), self.line.player_after(move)
        cells = self.window.bit_of(box_of(move)) | self.window.bit_of(self.line.target(move))
        return cells | self.window.bit_of(stand) | self.window.bit_of(after) != 0

    def _ring_of(self, region: Bits) -> uint64_t:
        ring: uint64_t = 0
        for index in range(self.window.ring_count):
            ring |= cython.cast(uint64_t, has(region, self.window.ring[index])) << index
        self.board.work += self.window.ring_count // 4
        return ring

    def _add(self, first: cython.int, last: cython.int, player: cython.int) -> cython.pointer[Phase]:
        phase = self.phases + self.count
        self.count += 1
        phase.first, phase.last, phase.port_count = first, last, 0
        stand: cython.int = self.line.stand(self.line.moves[last]) if last < self.line.count else ANYWHERE
        phase.entry = Place(cells=self._bit_of(player), ports=0)
        phase.exit = Place(cells=self._bit_of(stand), ports=0)
        covered = self._add_port(phase, player, player, stand)
        self.known_ring = covered
        if not phase.exit.ports:
            covered |= self._add_port(phase, stand, player, stand)
        left: uint64_t = self._ring_of(self.free) & ~covered
        while left and phase.port_count < MOST_PORTS:  # a way that is left out is only not taken
            left &= ~self._add_port(phase, self.window.ring[lowest_bit(left)], player, stand)
        if player == ANYWHERE:
            phase.entry = Place(cells=self.window.cells, ports=bit(phase.port_count) - 1)
        return phase

    def _add_port(
        self, phase: cython.pointer[Phase], seed: cython.int, player: cython.int, stand: cython.int
    ) -> uint64_t:
        """Add the region of a cell, if that is outside, and return its part of the ring."""
        if seed == ANYWHERE or not has(self.free, seed):
            return 0
        self.board.flood(self.free, self.region, seed)
        port = phase.ports + phase.port_count
        memset(port, 0, cython.sizeof(Port))
        port.ring = self._ring_of(self.region)
        ring = port.ring
        while ring:
            cell = self.window.ring[lowest_bit(ring)]
            ring &= ring - 1
            for direction in range(4):
                port.toward[direction] |= self.window.bit_of(cell - self.board.step[direction])
                port.touched |= port.toward[direction]
        phase.entry.ports |= (player != ANYWHERE and has(self.region, player)) << phase.port_count
        phase.exit.ports |= (stand != ANYWHERE and has(self.region, stand)) << phase.port_count
        phase.port_count += 1
        self.board.work += 20
        return port.ring

    def _end_with(self, phase: cython.pointer[Phase], move: cython.int) -> cython.void:
        phase.leaving = self.window.bit_of(box_of(move))
        phase.arriving = self.window.bit_of(self.line.target(move))
        phase.passed = self.window.bit_of(self.line.player_after(move)) if self.line.pulling else 0

    def _shift(self, move: cython.int) -> cython.void:
        if has(self.window.outside, box_of(move)):
            flip(self.free, box_of(move))
        if has(self.window.outside, self.line.target(move)):
            flip(self.free, self.line.target(move))
