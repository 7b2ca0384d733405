"""A class's terms, in the order in which they are found."""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.ruzzle.kernels.proof.arena import CACHE_LINE, Arena
from cython.cimports.libc.stdint import uint16_t, uint64_t

_KEYS_PERCENT = cython.declare(
    cython.int, 56
)  # of the memory: with more, the tree would seldom fit after them


class TermList:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena

    def begin(self) -> cython.p_char:
        """Takes the start of an empty arena, and returns the end of what it may fill."""
        self.count = self.total = 0
        self.room = self.arena.size // 100 * _KEYS_PERCENT // CACHE_LINE * CACHE_LINE // sizeof(uint64_t)
        self.offset = self.arena.allocate(0)
        self.keys = cast(pointer[uint64_t], self.arena.at(self.offset))
        self.prefixes = cast(pointer[uint16_t], self.keys + self.room)
        return cast(cython.p_char, self.prefixes + self.room)
