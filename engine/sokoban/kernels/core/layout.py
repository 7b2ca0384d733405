"""The fixed facts of a level that every search shares. Nothing here changes, so threads may share it."""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.bitset import has, put
from cython.cimports.engine.sokoban.kernels.core.layout import MOST_BOXES, MOST_CELLS
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.libc.stdint import uint64_t

from engine.sokoban.kernels.core.maze import Maze

MAX_BOXES: int = MOST_BOXES
MAX_CELLS: int = MOST_CELLS


class Layout:
    def __init__(
        self, width: int, walls: bytes, boxes: Sequence[int], goals: Sequence[int], player: int
    ) -> None:
        """As many goals as boxes, all on the floor, within MAX_BOXES and MAX_CELLS."""
        self.width, self.size, self.walls = width, len(walls), walls
        self.boxes, self.goals, self.player, self.box_count = tuple(boxes), tuple(goals), player, len(boxes)
        self.step = [-width, 1, width, -1]
        self.memory = Memory()
        self.index, self.cell = self.memory.ints(self.size), self.memory.ints(self.size)
        self.box_key, self.player_key = self.memory.words(self.size), self.memory.words(self.size)
        for cell in range(self.size):
            if not walls[cell]:
                self.index[cell], self.cell[self.floor_count] = self.floor_count, cell
                self.floor_count += 1
                self.box_key[cell] = scramble(scramble(2 * cell + 1))
                self.player_key[cell] = scramble(scramble(2 * cell + 2))
        self.words = (self.floor_count + 63) // 64
        self.start_bits, self.goal_bits = self.bits_of(boxes, self.memory), self.bits_of(goals, self.memory)

    def maze(self) -> Maze:
        """A fresh one with no boxes."""
        return Maze(self.width, self.walls)

    def bits_of(self, cells: Iterable[int], memory: Memory) -> cython.pointer[uint64_t]:
        bits = memory.words(self.words)
        for cell in cells:
            put(bits, self.index[cell])
        return bits

    def cells_of(self, bits: cython.pointer[cython.const[uint64_t]]) -> list:  # type: ignore[type-arg]
        return [self.cell[index] for index in range(self.floor_count) if has(bits, index)]
