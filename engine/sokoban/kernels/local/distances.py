"""How far a lone box is from a cell, by pushes or by pulls. A cell's table is made when it is first needed.

A table covers the nearest few thousand cells. Beyond them, or out of memory, the distance is a guess.
"""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import has, put
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.local.bitboards import Bitboards
from cython.cimports.libc.stdint import uint8_t

MOST_CELLS = cython.declare(cython.int, 4096)  # in one table
MOST_DISTANCE = cython.declare(cython.int, 254)


class PushDistances:
    def __init__(self, board: Bitboards, targets: Sequence[int], table_bytes: int, *, pulling: bool) -> None:
        """The targets are cells of the maze."""
        self.board, self.pulling, self.memory = board, pulling, Memory(table_bytes)
        block = board.memory.take(board.size * cython.sizeof(cython.p_void))
        self.tables = cython.cast(cython.pointer[cython.pointer[uint8_t]], block)
        self.unknown, self.queue = board.memory.octets(board.size), board.memory.ints(board.size)
        self.live = board.new()
        for index, target in enumerate(targets):
            self.queue[index] = board.from_maze(target)
            put(self.live, self.queue[index])
        self._mark_live(len(targets))

    def _mark_live(self, count: cython.int) -> cython.void:
        done: cython.int = 0
        while done < count:
            for side in range(4):
                source = self._source(self.queue[done], side)
                if source and not has(self.live, source):
                    put(self.live, source)
                    self.queue[count] = source
                    count += 1
            done += 1

    def _source(self, cell: cython.int, side: cython.int) -> cython.int:
        """The neighbour on this side if a box can come from there, or 0."""
        step = self.board.step[side]
        player: cython.int = cell - step if self.pulling else cell + 2 * step
        return cell + step if has(self.board.floor, cell + step) and has(self.board.floor, player) else 0

    def _measure(self, target: cython.int) -> cython.pointer[uint8_t]:
        table = cython.cast(cython.pointer[uint8_t], self.memory.grab(self.board.size))
        self.tables[target] = table if table else self.unknown
        if not table:
            return self.unknown
        table[target], self.queue[0] = 1, target
        count: cython.int = 1
        done: cython.int = 0
        while done < count < MOST_CELLS and table[self.queue[done]] <= MOST_DISTANCE:
            for side in range(4):
                source = self._source(self.queue[done], side)
                if source and not table[source]:
                    table[source], self.queue[count] = table[self.queue[done]] + 1, source
                    count += 1
            done += 1
        table[0] = done == count
        self.board.work += 4 * count
        return table
