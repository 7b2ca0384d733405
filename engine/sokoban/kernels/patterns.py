"""Sets of boxes proven dead during the search. A position that contains one is dead too.

Each is shelved under one of its cells. A full shelf forgets its oldest; so does running out of memory.
"""

import cython
from cython.cimports.engine.sokoban.kernels.bitset import copy, empty, has, put, within
from cython.cimports.engine.sokoban.kernels.layout import Layout
from cython.cimports.engine.sokoban.kernels.memory import Memory
from cython.cimports.engine.sokoban.kernels.patterns import SHELF_ROOM, Shelf
from cython.cimports.engine.sokoban.kernels.state import State
from cython.cimports.libc.stdint import uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Patterns:
    def __init__(self, layout: Layout, most_bytes: int) -> None:
        self.layout, self.memory = layout, Memory()
        self.shelves = cython.cast(
            cython.pointer[Shelf], self.memory.take(layout.size * cython.sizeof(Shelf))
        )
        self.memory.limit = self.memory.used + most_bytes

    def learn(self, state: State) -> cython.void:
        """Keep the state's boxes, with the player anywhere in the flooded region."""
        words = self.layout.words
        shelf = self.shelves + state.yard.boxes[0]
        for index in range(state.yard.box_count):
            if self.shelves[state.yard.boxes[index]].filed < shelf.filed:
                shelf = self.shelves + state.yard.boxes[index]
        if not shelf.digests:
            shelf.digests = cython.cast(
                cython.pointer[uint64_t], self.memory.grab(8 * SHELF_ROOM * (1 + 2 * words))
            )
            if not shelf.digests:
                return
            shelf.patterns = shelf.digests + SHELF_ROOM
        place = shelf.filed % SHELF_ROOM
        pattern = shelf.patterns + 2 * words * place
        shelf.digests[place] = self._digest(state.bits)
        copy(pattern, state.bits, words)
        empty(pattern + words, words)
        for index in range(state.yard.area_size):
            put(pattern + words, self.layout.index[state.yard.area[index]])
        shelf.filed += 1
        self.count += 1

    def match(self, state: State, player: cython.int) -> cython.pointer[cython.const[uint64_t]]:
        """The boxes of a pattern that the state contains, or NULL. The yard need not be flooded."""
        words = self.layout.words
        absent: uint64_t = ~self._digest(state.bits)
        for index in range(state.yard.box_count):
            shelf = self.shelves + state.yard.boxes[index]
            digests = shelf.digests
            for place in range(min(shelf.filed, SHELF_ROOM)):
                if not digests[place] & absent:
                    pattern = shelf.patterns + 2 * words * place
                    if within(pattern, state.bits, words) and has(pattern + words, self.layout.index[player]):
                        return pattern
        return cython.NULL

    def _digest(self, boxes: cython.pointer[cython.const[uint64_t]]) -> uint64_t:
        """One word that rules out most patterns at a glance."""
        digest: uint64_t = 0
        for word in range(self.layout.words):
            digest |= boxes[word]
        return digest
