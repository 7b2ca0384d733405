"""Sets of boxes proven dead during the search. A position that contains one is dead too.

Each is filed under one of its cells. A full list forgets its oldest; so does running out of memory.
"""

import cython
from cython.cimports.engine.sokoban.kernels.core.bitset import copy, empty, has, put, within
from cython.cimports.engine.sokoban.kernels.core.layout import Layout
from cython.cimports.engine.sokoban.kernels.core.memory import Memory
from cython.cimports.engine.sokoban.kernels.core.state import SearchState
from cython.cimports.engine.sokoban.kernels.deadlock.patterns import LIST_ROOM, PatternList
from cython.cimports.libc.stdint import uint64_t


class Patterns:
    def __init__(self, layout: Layout, most_bytes: int) -> None:
        self.layout, self.memory = layout, Memory()
        self.lists = cython.cast(
            cython.pointer[PatternList], self.memory.take(layout.size * cython.sizeof(PatternList))
        )
        self.memory.limit = self.memory.used + most_bytes

    def learn(self, state: SearchState) -> cython.void:
        """Keep the state's boxes, with the player anywhere in the flooded region."""
        words = self.layout.words
        filed_under = self.lists + state.maze.boxes[0]
        for index in range(state.maze.box_count):
            if self.lists[state.maze.boxes[index]].filed < filed_under.filed:
                filed_under = self.lists + state.maze.boxes[index]
        if not filed_under.digests:
            filed_under.digests = cython.cast(
                cython.pointer[uint64_t], self.memory.grab(8 * LIST_ROOM * (1 + 2 * words))
            )
            if not filed_under.digests:
                return
            filed_under.patterns = filed_under.digests + LIST_ROOM
        place = filed_under.filed % LIST_ROOM
        pattern = filed_under.patterns + 2 * words * place
        filed_under.digests[place] = self._digest(state.bits)
        copy(pattern, state.bits, words)
        empty(pattern + words, words)
        for index in range(state.maze.area_size):
            put(pattern + words, self.layout.index[state.maze.area[index]])
        filed_under.filed += 1
        self.count += 1

    def match(self, state: SearchState, player: cython.int) -> cython.pointer[cython.const[uint64_t]]:
        """The boxes of a pattern that the state contains, or NULL. The maze need not be flooded."""
        words = self.layout.words
        absent: uint64_t = ~self._digest(state.bits)
        for index in range(state.maze.box_count):
            filed_under = self.lists + state.maze.boxes[index]
            digests = filed_under.digests
            for place in range(min(filed_under.filed, LIST_ROOM)):
                if not digests[place] & absent:
                    pattern = filed_under.patterns + 2 * words * place
                    if within(pattern, state.bits, words) and has(pattern + words, self.layout.index[player]):
                        return pattern
        return cython.NULL

    def _digest(self, boxes: cython.pointer[cython.const[uint64_t]]) -> uint64_t:
        """One word that rules out most patterns at a glance."""
        digest: uint64_t = 0
        for word in range(self.layout.words):
            digest |= boxes[word]
        return digest
