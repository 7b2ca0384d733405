"""A solution as a list of pushes that can be edited. It never grows, and it takes a yard of any size.

It keeps its transcript in step with it.
"""

import cython
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.paces import Paces
from cython.cimports.engine.sokoban.kernels.script import Push, behind
from cython.cimports.engine.sokoban.kernels.transcript import LOWER_CASE, Transcript
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.string import memmove

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Script:
    def __init__(self, transcript: Transcript, yard: Yard, memory: Memory) -> None:
        """The yard shows the position before the first move."""
        self.transcript, self.yard, self.paces, self.memory = transcript, yard, Paces(yard), memory
        self.start, self.count = transcript.player, 0
        transcript.rewind()
        for index in range(transcript.length):
            self.count += not transcript.letters[index] & LOWER_CASE
        self.pushes = cython.cast(cython.pointer[Push], memory.take(self.count * cython.sizeof(Push)))
        for index in range(self.count):
            push = self.pushes + index
            push.walk = transcript.next_walk()
            step = transcript.steps[transcript.letters[transcript.read + push.walk]]
            push.source = transcript.end_of_walk(self.player_before(index), push.walk) + step
            push.target = push.source + step
            transcript.keep(push.walk + 1)
        self._label()

    def seek(self, index: cython.int) -> cython.void:
        """Show the position before this push."""
        while self.made < index:
            self.yard.move(self.pushes[self.made].source, self.pushes[self.made].target)
            self.made += 1
        while self.made > index:
            self.made -= 1
            self.yard.move(self.pushes[self.made].target, self.pushes[self.made].source)

    def splice(
        self,
        first: cython.int,
        last: cython.int,
        pushes: cython.pointer[cython.const[Push]],
        count: cython.int,
        moves: cython.int,
    ) -> cython.bint:
        """Replace the pushes from `first` up to `last` with at most as many that have the same effect.

        `moves` counts them and their shortest walks, with the walk to the push that follows. False if the
        transcript has no room for so many.
        """
        old = self._moves_between(first, last) + (self.pushes[last].walk if last < self.count else 0)
        if not self.transcript.make_room(self._moves_between(0, first), old, moves):
            return False
        self.seek(first)
        memmove(self.pushes + first + count, self.pushes + last, (self.count - last) * cython.sizeof(Push))
        memmove(self.pushes + first, pushes, count * cython.sizeof(Push))
        self.count += first + count - last
        for index in range(first, min(first + count + 1, self.count)):
            self.seek(index)
            push = self.pushes + index
            push.walk = self.paces.between(self.player_before(index), behind(push))
            self.transcript.write_walk(self.paces, behind(push), push.walk, True)
            if index < first + count:
                letter = self.transcript.letter(push.target - push.source)
                self.transcript.letters[self.transcript.written] = letter ^ LOWER_CASE
                self.transcript.written += 1
        self.seek(first)
        self._label()
        return True

    def _moves_between(self, first: cython.int, last: cython.int) -> cython.int:
        moves: cython.int = 0
        for index in range(first, last):
            moves += self.pushes[index].walk + 1
        return moves

    def _label(self) -> cython.void:
        for index in range(self.made, self.count):
            self.pushes[index].box = self.yard.slot[self.pushes[index].source]
            self.seek(index + 1)
