"""A solution as a list of pushes that can be edited. It takes a maze of any size.

It keeps its buffer in step with it, and a copy of the best solution whenever an edit gives that up.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.maze import Maze
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.move_buffer import LOWER_CASE, MoveBuffer
from cython.cimports.engine.sokoban.kernels.shorten.push_list import ListedPush, behind
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memmove


class PushList:
    def __init__(self, buffer: MoveBuffer, maze: Maze, memory: Memory, *, moves_first: bool) -> None:
        """The maze shows the position before the first move."""
        self.buffer, self.maze, self.walks, self.memory = buffer, maze, Walks(maze), memory
        self.start, self.count = buffer.player, 0
        buffer.rewind()
        for index in range(buffer.length):
            self.count += not buffer.letters[index] & LOWER_CASE
        self.room, self.moves, self.moves_first = (
            self.count + min(self.count, 2048) + 16,
            buffer.length,
            moves_first,
        )
        self.record = self._score(self.count, self.moves)
        self.pushes = cython.cast(
            cython.pointer[ListedPush], memory.take(self.room * cython.sizeof(ListedPush))
        )
        for index in range(self.count):
            push = self.pushes + index
            push.walk = buffer.next_walk()
            step = buffer.steps[buffer.letters[buffer.read + push.walk]]
            push.source = buffer.end_of_walk(self.player_before(index), push.walk) + step
            push.target = push.source + step
            buffer.keep(push.walk + 1)
        self._label()

    def saved(self) -> str | None:
        """The best solution so far, unless the buffer has one as good."""
        if self._score(self.count, self.moves) == self.record:
            return None
        return cython.cast(cython.p_char, self.best_letters)[: self.best_length].decode("ascii")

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
        """Replace the pushes from `first` up to `last` with others that have the same effect.

        `moves` counts them and their shortest walks, with the walk to the push that follows. False if they
        are the same pushes, or there is no room for them.
        """
        old = self.moves_around(first, last)
        total: cython.int = self.count + count - (last - first)
        if total > self.room or (total == self.count and self._has_already(first, pushes, count)):
            return False
        score = self._score(total, self.moves + moves - old)
        if score > self.record == self._score(self.count, self.moves) and not self._save():
            return False
        if not self.buffer.make_room(self._moves_between(0, first), old, moves):
            return False
        self.moves, self.record = self.moves + moves - old, min(self.record, score)
        self.maze.work += self.count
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

    def moves_around(self, first: cython.int, last: cython.int) -> cython.int:
        """Of these pushes and their walks, with the walk to the push that follows."""
        return self._moves_between(first, last) + (self.pushes[last].walk if last < self.count else 0)

    def _score(self, pushes: uint64_t, moves: uint64_t) -> uint64_t:
        return moves << 32 | pushes if self.moves_first else pushes << 32 | moves

    def _has_already(
        self, first: cython.int, pushes: cython.pointer[cython.const[ListedPush]], count: cython.int
    ) -> cython.bint:
        for index in range(count):
            old = self.pushes + first + index
            if old.source != pushes[index].source or old.target != pushes[index].target:
                return False
        return True

    def _save(self) -> cython.bint:
        if not self.best_letters:
            self.best_letters = cython.cast(cython.pointer[uint8_t], self.memory.grab(self.buffer.capacity))
        if self.best_letters:
            self.buffer.rewind()
            self.best_length = self.buffer.length
            memcpy(self.best_letters, self.buffer.letters, self.best_length)
        return self.best_letters != cython.NULL

    def _moves_between(self, first: cython.int, last: cython.int) -> cython.int:
        moves: cython.int = 0
        for index in range(first, last):
            moves += self.pushes[index].walk + 1
        return moves

    def _label(self) -> cython.void:
        for index in range(self.made, self.count):
            self.pushes[index].box = self.maze.slot[self.pushes[index].source]
            self.seek(index + 1)
