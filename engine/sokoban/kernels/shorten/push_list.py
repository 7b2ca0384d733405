"""A solution as a list of pushes that can be edited. It never grows, and it takes a maze of any size.

It keeps its buffer in step with it.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.move_buffer import LOWER_CASE, MoveBuffer
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, behind
from cython.cimports.libc.string import memmove

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class PushList:
    def __init__(self, buffer: MoveBuffer, maze: Maze, memory: Memory) -> None:
        """The maze shows the position before the first move."""
        self.buffer, self.maze, self.walks, self.memory = buffer, maze, Walks(maze), memory
        self.start, self.count = buffer.player, 0
        buffer.rewind()
        for index in range(buffer.length):
            self.count += not buffer.letters[index] & LOWER_CASE
        self.pushes = cython.cast(
            cython.pointer[ListedPush], memory.take(self.count * cython.sizeof(ListedPush))
        )
        for index in range(self.count):
            push = self.pushes + index
            push.walk = buffer.next_walk()
            step = buffer.steps[buffer.letters[buffer.read + push.walk]]
            push.source = buffer.end_of_walk(self.player_before(index), push.walk) + step
            push.target = push.source + step
            buffer.keep(push.walk + 1)
        self._label()

    def seek(self, index: cython.int) -> cython.void:
        """Show the position before this push."""
        while self.made < index:
            self.maze.move(self.pushes[self.made].source, self.pushes[self.made].target)
            self.made += 1
        while self.made > index:
            self.made -= 1
            self.maze.move(self.pushes[self.made].target, self.pushes[self.made].source)

    def splice(
        self,
        first: cython.int,
        last: cython.int,
        pushes: cython.pointer[cython.const[ListedPush]],
        count: cython.int,
        moves: cython.int,
    ) -> cython.bint:
        """Replace the pushes from `first` up to `last` with at most as many that have the same effect.

        `moves` counts them and their shortest walks, with the walk to the push that follows. False if the
        buffer has no room for so many.
        """
        old = self._moves_between(first, last) + (self.pushes[last].walk if last < self.count else 0)
        if not self.buffer.make_room(self._moves_between(0, first), old, moves):
            return False
        self.seek(first)
        memmove(
            self.pushes + first + count, self.pushes + last, (self.count - last) * cython.sizeof(ListedPush)
        )
        memmove(self.pushes + first, pushes, count * cython.sizeof(ListedPush))
        self.count += first + count - last
        for index in range(first, min(first + count + 1, self.count)):
            self.seek(index)
            push = self.pushes + index
            push.walk = self.walks.between(self.player_before(index), behind(push))
            self.buffer.write_walk(self.walks, behind(push), push.walk, True)
            if index < first + count:
                letter = self.buffer.letter(push.target - push.source)
                self.buffer.letters[self.buffer.written] = letter ^ LOWER_CASE
                self.buffer.written += 1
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
            self.pushes[index].box = self.maze.slot[self.pushes[index].source]
            self.seek(index + 1)
