"""Up to 64 cells of the floor, in any shape, so that a set of them is one word."""

import cython
from cython.cimports.engine.native import bit, random_below
from cython.cimports.engine.sokoban.kernels.core.bitset import flip, has
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards, Bits
from cython.cimports.engine.sokoban.kernels.local.distances import PushDistances
from cython.cimports.engine.sokoban.kernels.local.window import MOST_RING, MOST_VISITS
from cython.cimports.libc.stdint import uint64_t


class Window:
    def __init__(self, pushes: PushDistances, pulls: PushDistances) -> None:
        board: Bitboards = pushes.board
        self.usable = board.new()
        for word in range(board.words):
            self.usable[word] = pushes.live[word] & pulls.live[word]
        self.board, self.outside, self.number_of = board, board.new(), board.memory.octets(board.size)
        board.copy(self.outside, board.floor)

    def place(self, centre: cython.int, cells: cython.int, random: cython.pointer[uint64_t]) -> cython.bint:
        """Take about so many usable cells, roughly the nearest. False if their ring is too long."""
        for index in range(self.count):
            self.number_of[self.cell_of[index]] = 0
            flip(self.outside, self.cell_of[index])
        self.count = self.cells = self.queued = 0
        self.board.clear(self.board.scratch)
        self._visit(centre)
        done: cython.int = 0
        while done < self.queued and self.count < cells:
            other: cython.int = done + random_below(random, min(self.queued - done, 4))
            self.queue[done], self.queue[other] = self.queue[other], self.queue[done]
            for direction in range(4):
                self._visit(self.queue[done] + self.board.step[direction])
            done += 1
        self.board.work += 4 * done + 8 * self.count + self.board.words
        return self._survey()

    def part_of(self, bits: Bits) -> uint64_t:
        part: uint64_t = 0
        for index in range(self.count):
            part |= bit(index) if has(bits, self.cell_of[index]) else 0
        return part

    def freezes(self, boxes: uint64_t, index: cython.int, goals: uint64_t) -> cython.bint:
        """Whether this box completes a 2x2 square of boxes and walls, with a box that is off the goals."""
        frozen: cython.bint = False
        for corner in range(4):
            square = self.squares[index][corner]
            frozen |= (square & ~goals != 0) & (square & ~boxes == 0)
        return frozen

    def _visit(self, cell: cython.int) -> cython.void:
        if self.queued == MOST_VISITS or not has(self.board.floor, cell) or has(self.board.scratch, cell):
            return
        flip(self.board.scratch, cell)
        self.queue[self.queued] = cell
        self.queued += 1
        if self.count < 64 and has(self.usable, cell):
            flip(self.outside, cell)
            self.cells |= bit(self.count)
            self.cell_of[self.count], self.number_of[cell] = cell, self.count + 1
            self.count += 1

    def _survey(self) -> cython.bint:
        self.board.clear(self.board.scratch)
        self.ring_count = 0
        for index in range(self.count):
            self.neighbours[index] = 0
            for direction in range(4):
                near: cython.int = self.cell_of[index] + self.board.step[direction]
                self.next[index][direction] = self.bit_of(near)
                self.neighbours[index] |= self.bit_of(near)
                self.squares[index][direction] = self._square(self.cell_of[index], direction)
                if has(self.outside, near) and not has(self.board.scratch, near):
                    if self.ring_count == MOST_RING:
                        return False
                    flip(self.board.scratch, near)
                    self.ring[self.ring_count] = near
                    self.ring_count += 1
        return True

    def _square(self, cell: cython.int, corner: cython.int) -> uint64_t:
        one: cython.int = cell + self.board.step[corner]
        other: cython.int = cell + self.board.step[(corner + 1) & 3]
        far: cython.int = one + other - cell
        if has(self.outside, one) or has(self.outside, other) or has(self.outside, far):
            return 0
        return self.bit_of(cell) | self.bit_of(one) | self.bit_of(other) | self.bit_of(far)
