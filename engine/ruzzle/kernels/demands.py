"""Whether a board has every required word. Limits: 64 cells, 32 letters."""

from collections.abc import Sequence

import cython
from cython import cclass, final, pointer
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.libc.stdint import uint8_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

END = cython.declare(uint8_t, 255)


@final
@cclass
class Demands:
    def __init__(self, words: Sequence[bytes], touching: Sequence[int]) -> None:
        self.words = b"".join([word + b"\xff" for word in words])
        self.letters = cython.cast(pointer[uint8_t], cython.cast(cython.p_char, self.words))
        self.length, self.cells = len(self.words), len(touching)
        for cell in range(self.cells):
            self.touching[cell] = touching[cell]

    def met_by(self, tiles: pointer[cython.const[uint8_t]]) -> cython.bint:
        """It says no rather than search a board of repeated letters for long."""
        if not self.length:
            return True
        for letter in range(33):
            self.holding[letter] = 0
        for cell in range(self.cells):
            self.holding[tiles[cell]] |= bit(cell)
        self.patience = 100_000
        for at in range(self.length):
            starts_word: cython.bint = at == 0 or self.letters[at - 1] == END
            if starts_word and not self._spells(self.letters + at, ~cython.cast(uint64_t, 0), 0):
                return False
        return True

    def _spells(self, rest: pointer[cython.const[uint8_t]], cells: uint64_t, used: uint64_t) -> cython.bint:
        if rest[0] == END:
            return True
        self.patience -= 1
        cells &= self.holding[rest[0]] & ~used
        while cells and self.patience > 0:
            cell = lowest_bit(cells)
            cells &= cells - 1
            if self._spells(rest + 1, self.touching[cell], used | bit(cell)):
                return True
        return False
