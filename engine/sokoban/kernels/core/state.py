"""The position that a search is looking at: a maze, with its boxes as a bit set and an incremental hash."""

from collections.abc import Iterable

import cython
from cython.cimports.engine.native import lowest_bit
from cython.cimports.engine.sokoban.kernels.core.bitset import flip
from cython.cimports.engine.sokoban.kernels.core.layout import Layout
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.libc.stdint import uint64_t


class SearchState:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.maze, self.memory = layout, layout.maze(), Memory()
        self.bits = self.memory.words(layout.words)

    def set_up(self, boxes: Iterable[int], player: int) -> None:
        self.clear()
        for cell in boxes:
            self.add(cell)
        self.stand(player)

    def clear(self) -> cython.void:
        while self.maze.box_count:
            self.remove(self.maze.boxes[0])

    def load(self, bits: cython.pointer[cython.const[uint64_t]]) -> cython.void:
        """Only the boxes that differ are touched, so the order of the maze's boxes is not fixed."""
        for word in range(self.layout.words):
            gone: uint64_t = self.bits[word] & ~bits[word]
            fresh: uint64_t = bits[word] & ~self.bits[word]
            while gone:
                self.remove(self.layout.cell[64 * word + lowest_bit(gone)])
                gone &= gone - 1
            while fresh:
                self.add(self.layout.cell[64 * word + lowest_bit(fresh)])
                fresh &= fresh - 1

    def put_in_order(self) -> cython.void:
        """Number the maze's boxes by cell, so that what follows does not depend on earlier positions."""
        index: cython.int = 0
        for word in range(self.layout.words):
            rest: uint64_t = self.bits[word]
            while rest:
                self.maze.drop(index, self.layout.cell[64 * word + lowest_bit(rest)])
                rest &= rest - 1
                index += 1

    def add(self, cell: cython.int) -> cython.void:
        self.maze.add(cell)
        flip(self.bits, self.layout.index[cell])
        self.hash ^= self.layout.box_key[cell]

    def remove(self, cell: cython.int) -> cython.void:
        self.maze.remove(cell)
        flip(self.bits, self.layout.index[cell])
        self.hash ^= self.layout.box_key[cell]

    def move(self, source: cython.int, target: cython.int) -> cython.void:
        """The box keeps its index in the maze."""
        self.maze.move(source, target)
        flip(self.bits, self.layout.index[source])
        flip(self.bits, self.layout.index[target])
        self.hash ^= self.layout.box_key[source] ^ self.layout.box_key[target]
