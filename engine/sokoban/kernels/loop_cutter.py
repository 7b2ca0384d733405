"""Cuts the pushes of a transcript that come back to an earlier position, a slice at a time.

Positions are told apart by a 128-bit hash. When the table is full it starts afresh, and so misses only the
loops that span that point.
"""

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.native import scramble
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.transcript import Transcript
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

# A position after a push: its hash, the letters that lead to it, and the older entry of its bucket.
Entry = cython.struct(low=uint64_t, high=uint64_t, end=cython.int, older=cython.int)
_LEAST_ENTRIES = 1 << 15  # under a megabyte, taken whatever the limit
_PUSH_WORK = cython.declare(cython.int, 20)  # a miss in the cache, counted in cells visited


@final
@cclass
class LoopCutter:
    transcript: Transcript
    memory: Memory
    entries: cython.pointer[Entry]  # a stack, from index 1
    buckets: cython.p_int  # the newest entry of each, or 0
    count: cython.int
    room: cython.int
    player: cython.int
    low: uint64_t  # the hash of the boxes, in two halves
    high: uint64_t

    def __init__(self, transcript: Transcript, pushes: int, memory_bytes: int) -> None:
        self.transcript, self.player, self.memory = transcript, transcript.player, Memory()
        fitting = memory_bytes // (cython.sizeof(Entry) + cython.sizeof(cython.int))
        self.room = min(pushes + 1, max(fitting, _LEAST_ENTRIES))
        block = self.memory.take((self.room + 1) * cython.sizeof(Entry))
        self.entries, self.buckets = cython.cast(cython.pointer[Entry], block), self.memory.ints(self.room)
        transcript.rewind()

    def advance(self, work: cython.longlong) -> bool:
        """False once the last push is read."""
        with cython.nogil:
            while work > 0 and self.transcript.read < self.transcript.length:
                work -= self._read_push() + _PUSH_WORK
                self._note_position()
        return self.transcript.read < self.transcript.length

    @cfunc
    @nogil
    def _read_push(self) -> cython.int:
        """Returns the steps before it."""
        walk = self.transcript.next_walk()
        step = self.transcript.steps[self.transcript.letters[self.transcript.read + walk]]
        self.player = self.transcript.end_of_walk(self.player, walk) + step
        self.transcript.keep(walk + 1)
        self.low ^= _key(self.player, 0) ^ _key(self.player + step, 0)
        self.high ^= _key(self.player, 1) ^ _key(self.player + step, 1)
        return walk

    @cfunc
    @nogil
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
        self.entries[self.count] = Entry(low=low, high=high, end=self.transcript.written, older=bucket[0])
        bucket[0] = self.count

    @cfunc
    @nogil
    def _go_back(self, entry: cython.int) -> cython.void:
        while self.count > entry:
            self._bucket(self.entries[self.count].low)[0] = self.entries[self.count].older
            self.count -= 1
        self.transcript.written = self.entries[entry].end

    @cfunc
    @nogil
    def _bucket(self, low: uint64_t) -> cython.p_int:
        return self.buckets + ((low >> 32) * self.room >> 32)


@cfunc
@cython.inline
@nogil
def _key(cell: uint64_t, kind: cython.int) -> uint64_t:
    return scramble(4 * cell + kind)
