"""A solution's letters, rewritten in place. They are a solution between any two edits, so work can end there.

A pass reads from the front and writes behind itself, as in a gap buffer.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.walks import Walks
from cython.cimports.engine.sokoban.kernels.shorten.move_buffer import LOWER_CASE
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memmove


class MoveBuffer:
    def __init__(self, solution: str, capacity: int, width: int, player: int) -> None:
        """Legal moves, with pushes in upper case, on a grid of this width. It ends at the last push."""
        self.capacity, self.player = max(capacity, len(solution)), player
        self.memory = Memory()
        self.letters = self.memory.octets(self.capacity)
        for sign in solution:
            self.letters[self.length] = ord(sign)
            self.length += 1
        while self.length and self.letters[self.length - 1] & LOWER_CASE:
            self.length -= 1
        for letter, step in zip(b"urdlURDL", (-width, 1, width, -1) * 2, strict=True):
            self.steps[letter] = step

    def text(self) -> str:
        """It ends the pass that is under way."""
        self.rewind()
        return cython.cast(cython.p_char, self.letters)[: self.length].decode("ascii")

    def rewind(self) -> cython.void:
        """Close the gap, and go back to the first move."""
        memmove(self.letters + self.written, self.letters + self.read, self.length - self.read)
        self.length -= self.read - self.written
        self.read = self.written = 0

    def next_walk(self) -> cython.int:
        """The steps before the next unread push, of which there must be one."""
        walk: cython.int = 0
        while self.letters[self.read + walk] & LOWER_CASE:
            walk += 1
        return walk

    def end_of_walk(self, cell: cython.int, walk: cython.int) -> cython.int:
        for index in range(self.read, self.read + walk):
            cell += self.steps[self.letters[index]]
        return cell

    def keep(self, count: cython.int) -> cython.void:
        """Pass over letters that stay as they are."""
        if self.written != self.read:
            memmove(self.letters + self.written, self.letters + self.read, count)
        self.written += count
        self.read += count

    def make_room(self, start: cython.int, old: cython.int, new: cython.int) -> cython.bint:
        """Drop `old` letters, for `new` ones that must be written next. False if those do not fit."""
        self.rewind()
        if self.length - old + new > self.capacity:
            return False
        memmove(self.letters + start + new, self.letters + start + old, self.length - start - old)
        self.length += new - old
        self.written, self.read = start, start + new
        return True

    def letter(self, step: cython.int) -> uint8_t:
        """In lower case."""
        if abs(step) == 1:
            return ord("r") if step > 0 else ord("l")
        return ord("d") if step > 0 else ord("u")

    def write_walk(
        self, walks: Walks, cell: cython.int, walk: cython.int, outward: cython.bint
    ) -> cython.void:
        """The walk from `cell` to the start of the last flood; or, if outward, the other way."""
        for left in range(walk - 1, -1, -1):
            step = walks.step_nearer(cell, left)
            cell += step
            if outward:
                self.letters[self.written + left] = self.letter(-step)
            else:
                self.letters[self.written + walk - 1 - left] = self.letter(step)
        self.written += walk
