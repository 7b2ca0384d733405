"""Cuts the pushes of a solution that come back to an earlier position, a slice at a time.

Positions are told apart by a 128-bit hash. When the table is full it starts afresh, and so misses only the
loops that span that point.
"""

import cython
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.shorten.loop_cutter import Visited
from cython.cimports.engine.sokoban.kernels.shorten.move_buffer import MoveBuffer
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

_LEAST_ENTRIES = 1 << 15  # under a megabyte, taken whatever the limit
_PUSH_WORK = cython.declare(cython.int, 20)  # a miss in the cache, counted in cells visited


class LoopCutter:
    def __init__(self, buffer: MoveBuffer, pushes: int, memory_bytes: int) -> None:
        self.buffer, self.player, self.memory = buffer, buffer.player, Memory()
        fitting = memory_bytes // (cython.sizeof(Visited) + cython.sizeof(cython.int))
        self.room = min(pushes + 1, max(fitting, _LEAST_ENTRIES))
        block = self.memory.take((self.room + 1) * cython.sizeof(Visited))
        self.entries, self.buckets = cython.cast(cython.pointer[Visited], block), self.memory.ints(self.room)
        buffer.rewind()

    def advance(self, work: cython.longlong) -> bool:
        """False once the last push is read."""
        with cython.nogil:
            while work > 0 and self.buffer.read < self.buffer.length:
                work -= self._read_push() + _PUSH_WORK
                self._note_position()
        return self.buffer.read < self.buffer.length

    def _read_push(self) -> cython.int:
        """Returns the steps before it."""
        walk = self.buffer.next_walk()
        step = self.buffer.steps[self.buffer.letters[self.buffer.read + walk]]
        self.player = self.buffer.end_of_walk(self.player, walk) + step
        self.buffer.keep(walk + 1)
        self.low ^= _key(self.player, 0) ^ _key(self.player + step, 0)
        self.high ^= _key(self.player, 1) ^ _key(self.player + step, 1)
        return walk

    def _note_position(self) -> cython.void:
        low, high = self.low ^ _key(self.player, 2), self.high ^ _key(self.player, 3)
        at = self._bucket(low)[0]
        while at and not (self.entries[at].low == low and self.entries[at].high == high):
            at = self.entries[at].older
        if at:
            self._go_back(at)
            return
        if self.count == self.room:
            memset(self.buckets, 0, self.room * cython.sizeof(cython.int))
            self.count = 0
        self.count += 1
        bucket = self._bucket(low)
        self.entries[self.count] = Visited(low=low, high=high, end=self.buffer.written, older=bucket[0])
        bucket[0] = self.count

    def _go_back(self, entry: cython.int) -> cython.void:
        while self.count > entry:
            self._bucket(self.entries[self.count].low)[0] = self.entries[self.count].older
            self.count -= 1
        self.buffer.written = self.entries[entry].end

    def _bucket(self, low: uint64_t) -> cython.p_int:
        return self.buckets + ((low >> 32) * self.room >> 32)


@cython.cfunc
@cython.inline
@cython.nogil
def _key(cell: uint64_t, kind: cython.int) -> uint64_t:
    return scramble(4 * cell + kind)
