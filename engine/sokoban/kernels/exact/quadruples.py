"""Which sets of four boxes can be alive. A position with a set that cannot is dead: more boxes never help.

A set is filed under one of its boxes and the player's side of that box, which is all that a move tells."""

import cython
from cython.cimports.engine.native import bit, highest_bit, lowest_bit
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.exact.small_maze import SmallMaze, SmallMove
from cython.cimports.libc.stdint import uint64_t


class Quadruples:
    def __init__(self, maze: SmallMaze, memory: Memory) -> None:
        self.maze, self.pairs = maze, maze.count * maze.count // 2 + 1
        self.fourths = memory.words(4 * maze.count * self.pairs)

    def add(self, boxes: uint64_t, reach: uint64_t) -> cython.void:
        pending = boxes
        while pending:
            box = lowest_bit(pending)
            pending &= pending - 1
            others: uint64_t = boxes ^ bit(box)
            high = highest_bit(others)
            others ^= bit(high)
            for side in range(4):
                if self.maze.next[box][side] & reach:
                    self.row(box, side)[high * (high - 1) // 2 + highest_bit(others)] |= bit(
                        lowest_bit(others)
                    )

    def allow(self, move: cython.pointer[SmallMove]) -> cython.bint:
        """Whether every set with the moved box is among those added."""
        row = self.row(move.target, move.side)
        others: uint64_t = move.boxes ^ bit(move.target)
        while others:
            high = highest_bit(others)
            others ^= bit(high)
            fourths, lower = row + high * (high - 1) // 2, others
            unknown: uint64_t = 0
            while lower:
                middle = highest_bit(lower)
                lower ^= bit(middle)
                unknown |= lower & ~fourths[middle]
            if unknown:
                return False
        return True
