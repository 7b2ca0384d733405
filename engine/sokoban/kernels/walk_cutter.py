"""Makes each walk of a transcript a shortest one, a slice at a time."""

import cython
from cython import cclass, cfunc, final, nogil
from cython.cimports.engine.sokoban.kernels.paces import Paces
from cython.cimports.engine.sokoban.kernels.transcript import Transcript
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


@final
@cclass
class WalkCutter:
    transcript: Transcript
    yard: Yard
    paces: Paces
    player: cython.int

    def __init__(self, transcript: Transcript, yard: Yard) -> None:
        """The yard shows the position before the first move."""
        self.transcript, self.yard, self.paces, self.player = transcript, yard, Paces(yard), transcript.player
        transcript.rewind()

    def advance(self, work: uint64_t) -> bool:
        """False once the last push is read."""
        work += self.yard.work
        with cython.nogil:
            while self.yard.work < work and self.transcript.read < self.transcript.length:
                self._cut_walk()
                self._push()
        return self.transcript.read < self.transcript.length

    @cfunc
    @nogil
    def _cut_walk(self) -> cython.void:
        walk = self.transcript.next_walk()
        end = self.transcript.end_of_walk(self.player, walk)
        self.transcript.read += walk
        self.transcript.write_walk(self.paces, self.player, self.paces.between(end, self.player), False)
        self.player = end
        self.yard.work += walk + 1

    @cfunc
    @nogil
    def _push(self) -> cython.void:
        step = self.transcript.steps[self.transcript.letters[self.transcript.read]]
        self.player += step
        self.yard.move(self.player, self.player + step)
        self.transcript.keep(1)


def most_work(transcript: Transcript, cells: cython.longlong) -> int:
    """A bound on the work of cutting every walk, on a grid of so many cells."""
    work: cython.longlong = 0
    transcript.rewind()
    with cython.nogil:
        while transcript.read < transcript.length:
            walk: cython.longlong = transcript.next_walk()
            # A flood covers a diamond, one step larger than the walk.
            work += walk + 1 + (min(2 * (walk + 2) * (walk + 2), cells) if walk else 0)
            transcript.keep(walk + 1)
    return work
