"""Whether a board has every required word, and no forbidden one. Limits: 64 cells, 32 letters."""

from collections.abc import Sequence

import cython
from cython import pointer
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.limits import LETTER_CODES
from cython.cimports.engine.ruzzle.kernels.optimize.required_words import END_OF_WORD, MOST_STEPS
from cython.cimports.libc.stdint import uint8_t, uint64_t


class RequiredWords:
    def __init__(self, words: Sequence[bytes], forbidden: Sequence[bytes], touching: Sequence[int]) -> None:
        self.words = b"".join([word + bytes([END_OF_WORD]) for word in [*words, *forbidden]])
        self.required_length = sum(map(len, words)) + len(words)
        self.letters = cython.cast(pointer[uint8_t], cython.cast(cython.p_char, self.words))
        self.length, self.cells = len(self.words), len(touching)
        for cell in range(self.cells):
            self.touching[cell] = touching[cell]

    def all_on(self, tiles: pointer[cython.const[uint8_t]]) -> cython.bint:
        if not self.length:
            return True
        self.look_at(tiles)
        for at in range(self.length):
            if at and self.letters[at - 1] != END_OF_WORD:
                continue
            if at < self.required_length:
                if not self.spells(self.letters + at):
                    return False
            elif self.may_spell(self.letters + at):
                return False
        return True

    def look_at(self, tiles: pointer[cython.const[uint8_t]]) -> cython.void:
        for letter in range(LETTER_CODES):
            self.holding[letter] = 0
        for cell in range(self.cells):
            self.holding[tiles[cell]] |= bit(cell)

    def may_spell(self, letters: pointer[cython.const[uint8_t]]) -> cython.bint:
        """As `spells`, but it says yes where that gives up."""
        return self.spells(letters) or self.steps_left <= 0

    def spells(self, letters: pointer[cython.const[uint8_t]]) -> cython.bint:
        """On the board last looked at. It says no rather than search repeated letters for long."""
        self.steps_left = MOST_STEPS
        found: cython.bint = self._spells(letters, ~cython.cast(uint64_t, 0), 0)
        self.steps_taken += MOST_STEPS - self.steps_left
        return found

    def _spells(self, rest: pointer[cython.const[uint8_t]], cells: uint64_t, used: uint64_t) -> cython.bint:
        if rest[0] == END_OF_WORD:
            return True
        self.steps_left -= 1
        cells &= self.holding[rest[0]] & ~used
        while cells and self.steps_left > 0:
            cell = lowest_bit(cells)
            cells = without_lowest(cells)
            if self._spells(rest + 1, self.touching[cell], used | bit(cell)):
                return True
        return False
