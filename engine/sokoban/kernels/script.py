"""A solution as a list of pushes that can be edited. It never grows, and it takes a yard of any size."""

from collections.abc import Sequence

import cython
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.paces import Paces
from cython.cimports.engine.sokoban.kernels.script import Push, behind
from cython.cimports.engine.sokoban.kernels.yard import Yard
from cython.cimports.libc.string import memmove

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Script:
    def __init__(self, yard: Yard, player: int, pushes: Sequence[tuple[int, int, int]]) -> None:
        """Legal pushes in the yard, each as source, target and the steps walked before it."""
        self.yard, self.paces, self.start, self.count = yard, Paces(yard), player, len(pushes)
        self.memory = Memory()
        self.pushes = cython.cast(cython.pointer[Push], self.memory.take(self.count * cython.sizeof(Push)))
        for index in range(self.count):
            push = self.pushes + index
            push.source, push.target, push.walk = pushes[index]
        self._label()

    def lurd(self) -> str:
        """The moves, with the shortest walks between the pushes."""
        letters = []
        for index in range(self.count):
            self.seek(index)
            push, cell = self.pushes + index, self.player_before(index)
            for left in range(self.paces.between(behind(push), cell) - 1, -1, -1):
                for side in range(4):
                    near = cell + self.yard.step[side]
                    if self.yard.reached(near) and self.paces.steps[near] == left:
                        letters.append("urdl"[side])
                        cell = near
                        break
            for side in range(4):
                if push.source + self.yard.step[side] == push.target:
                    letters.append("URDL"[side])
        return "".join(letters)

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
    ) -> cython.void:
        """Replace the pushes from `first` up to `last` with at most as many that have the same effect."""
        self.seek(first)
        memmove(self.pushes + first + count, self.pushes + last, (self.count - last) * cython.sizeof(Push))
        memmove(self.pushes + first, pushes, count * cython.sizeof(Push))
        self.count += first + count - last
        for index in range(first, min(first + count + 1, self.count)):
            self.seek(index)
            push = self.pushes + index
            push.walk = self.paces.between(self.player_before(index), behind(push))
        self.seek(first)
        self._label()

    def _label(self) -> cython.void:
        for index in range(self.made, self.count):
            self.pushes[index].box = self.yard.slot[self.pushes[index].source]
            self.seek(index + 1)
