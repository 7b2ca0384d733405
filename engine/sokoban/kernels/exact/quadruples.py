"""Which sets of four boxes can be alive. A position with a set that cannot is dead: more boxes never help.

A set is filed under one of its boxes and the player's side of that box, which is all that a move tells."""

import cython
from cython.cimports.engine.native import bit, highest_bit, lowest_bit
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.exact.small_maze import SmallMaze, SmallMove
from cython.cimports.libc.stdint import uint64_t


class Quadruples:
    def __init__(self, maze: SmallMaze, size: int, memory: Memory) -> None:
        """`size` is the cells of the whole maze."""
        self.memory = memory
        self.place_at = memory.ints(size)
        for cell in range(size):
            self.place_at[cell] = maze.cells.index(cell) if cell in maze.cells else -1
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

    def allow_in(self, whole: Maze, moved: cython.int, player: cython.int) -> cython.bint:
        """The same, in the whole maze, with the player beside the box just moved."""
        move = SmallMove(boxes=0, move=0, target=self.place_at[moved], side=0, player=0)
        for index in range(whole.box_count):
            if self.place_at[whole.boxes[index]] < 0:
                return False
            move.boxes |= bit(self.place_at[whole.boxes[index]])
        while moved + whole.step[move.side] != player:
            move.side += 1
        whole.work += whole.box_count * whole.box_count // 8
        return self.allow(cython.address(move))
