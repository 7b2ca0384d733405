"""Tells moves that lead somewhere new from those that only shuffle (Lipovetzky and Geffner, 2012).

A move has width 1 if no position so far had a box on its target with the player on that side, and width 2
if none had that together with each of the other boxes. Each group of positions keeps its own record.
"""

import cython
from cython.cimports.engine.native import bit, scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import has, unite, within
from cython.cimports.engine.sokoban.kernels.core.layout import side_of, source_of, target_of
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.libc.stdint import uint32_t, uint64_t


class Novelty:
    def __init__(self, state: SearchState, most_bytes: int) -> None:
        """Groups share records when there is no room for more."""
        self.state, self.layout, self.memory = state, state.layout, Memory()
        self.table_words = 4 * self.layout.floor_count * self.layout.words
        self.table_count = min(max(most_bytes // (8 * self.table_words), 1), 1021)
        self.tables = self.memory.words(self.table_count * self.table_words)

    def note(self, group: uint64_t, sides: cython.p_const_int) -> cython.int:
        """Record the state, given the sides in reach of each box, and return its width."""
        self.table = self.tables + scramble(group) % self.table_count * self.table_words
        words = self.layout.words
        least: cython.int = 3
        for index in range(self.state.maze.box_count):
            number = self.layout.index[self.state.maze.boxes[index]]
            for side in range(4):
                if sides[index] >> side & 1:
                    seen = self.table + (4 * number + side) * words
                    if not within(self.state.bits, seen, words):
                        least = min(least, 1 + has(seen, number))
                        unite(seen, self.state.bits, words)
        return least

    def width(self, move: uint32_t) -> cython.int:
        """Of a move from the state last noted: 1, 2, or 3 for nothing new."""
        source, target = self.layout.index[source_of(move)], self.layout.index[target_of(move)]
        seen = self.table + (4 * target + side_of(move)) * self.layout.words
        if not has(seen, target):
            return 1
        for word in range(self.layout.words):
            if self.state.bits[word] & ~seen[word] & ~(bit(source & 63) if word == source >> 6 else 0):
                return 2
        return 3
