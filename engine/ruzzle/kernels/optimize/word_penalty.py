"""A price for lacking part of the required words, or having a forbidden one. Limits: 64 cells, 32 letters.

Boards that have all the words lie far apart, so a search must cross others. Each fragment of the words
has a weight, which grows while it is missing; all shrink while none is. So a search keeps leaving the
allowed boards and being drawn back, however tightly the words fit. This is clause weighting, as in
local search for satisfiability.
"""

from collections.abc import Sequence

import cython
from cython import cast, double, nogil, pointer, sizeof
from cython.cimports.engine.native import bit, popcount
from cython.cimports.engine.ruzzle.kernels.limits import MAX_CELLS
from cython.cimports.engine.ruzzle.kernels.optimize.mutator import Mutator
from cython.cimports.engine.ruzzle.kernels.optimize.required_words import END_OF_WORD, RequiredWords
from cython.cimports.engine.ruzzle.kernels.optimize.word_penalty import (
    MEND_ODDS,
    PERIOD,
    TRACING_PER_STEP,
    Fragment,
)
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcpy

# As shares of a tile's value. Faster changes cross more layouts, but leave less time to fit the other tiles.
_FIRST_WEIGHT = 0.4
_GROWTH = 0.025
_DECAY = 0.985


class WordPenalty:
    def __init__(
        self, tracer: RequiredWords, mutator: Mutator, fragments: Sequence[tuple[bytes, int, bool]]
    ) -> None:
        """A fragment is its `letters`, `copies` and `forbidden`. The whole words must be among them."""
        self.tracer, self.mutator = tracer, mutator
        self.first_weight, self.growth = _FIRST_WEIGHT / tracer.cells, _GROWTH / tracer.cells
        self.decay = _DECAY
        self.text = b"".join([letters + bytes([END_OF_WORD]) for letters, _, _ in fragments])
        self.fragments = cast(pointer[Fragment], calloc(len(fragments) + 1, sizeof(Fragment)))
        if not self.fragments:
            raise MemoryError
        start: pointer[uint8_t] = self.text
        for letters, copies, forbidden in fragments:
            fragment: pointer[Fragment] = self.fragments + self.count
            fragment.letters, fragment.copies, fragment.forbidden = start, copies, forbidden
            for letter in letters:
                fragment.letter_set |= bit(letter)
            start += len(letters) + 1
            self.count += 1

    def __dealloc__(self) -> None:
        free(self.fragments)

    def find_board(self, steps: cython.int) -> bytes | None:
        """The letter codes of a random board with every word, if so many steps reach one."""
        tiles = cython.declare(uint8_t[MAX_CELLS])
        with nogil:
            self.mutator.deal(tiles)
            found: cython.bint = self.repair(tiles, steps)
        return tiles[: self.tracer.cells] if found else None

    def begin(self, tiles: pointer[cython.const[uint8_t]]) -> cython.void:
        """Stand on this board, with the first weights."""
        self.tracer.look_at(tiles)
        self.missing = self.steps = 0
        for index in range(self.count):
            fragment: pointer[Fragment] = self.fragments + index
            fragment.weight, fragment.missing = self.first_weight, self._lacks(fragment)
            self.missing += fragment.missing

    def rise(self, tiles: pointer[cython.const[uint8_t]], trial: pointer[cython.const[uint8_t]]) -> double:
        """What the price rises by, from the board stood on to the trial."""
        moved: uint32_t = 0
        for cell in range(self.tracer.cells):
            if tiles[cell] != trial[cell]:
                moved |= bit(tiles[cell]) | bit(trial[cell])
        self.tracer.look_at(trial)
        self.missing_on_trial = 0
        total: double = 0
        for index in range(self.count):
            fragment: pointer[Fragment] = self.fragments + index
            missing: cython.int = self._lacks(fragment) if fragment.letter_set & moved else fragment.missing
            fragment.missing_on_trial = missing
            self.missing_on_trial += missing
            if missing != fragment.missing:
                total += fragment.weight if missing else -fragment.weight
        return total

    def accept(self) -> cython.void:
        """Stand on the last trial."""
        self.missing = self.missing_on_trial
        for index in range(self.count):
            self.fragments[index].missing = self.fragments[index].missing_on_trial

    def adapt(self) -> cython.void:
        """Call after each step."""
        self.steps += 1
        if self.steps < PERIOD:
            return
        self.steps = 0
        for index in range(self.count):
            if self.fragments[index].missing:
                self.fragments[index].weight += self.growth
            elif not self.missing:
                self.fragments[index].weight *= self.decay

    def mend(self, tiles: pointer[uint8_t]) -> cython.bint:
        """Now and then, puts a letter of the first missing fragment anywhere. Whether it did."""
        if not self.missing or self.mutator.below(MEND_ODDS):
            return False
        fragment: pointer[Fragment] = self.fragments
        while not fragment.missing:
            fragment += 1
        if fragment.forbidden:
            return False
        length: cython.int = 1
        while fragment.letters[length] != END_OF_WORD:
            length += 1
        self.mutator.put(tiles, fragment.letters[self.mutator.below(length)])
        return True

    def repair(self, tiles: pointer[uint8_t], steps: cython.int) -> cython.bint:
        """Changes the board, heedless of its value, until it has every word. False if the steps run out."""
        trial = cython.declare(uint8_t[MAX_CELLS])
        self.begin(tiles)
        most_tracing: uint64_t = self.tracer.steps_taken + cast(uint64_t, steps) * TRACING_PER_STEP
        while self.missing and steps > 0 and self.tracer.steps_taken < most_tracing:
            steps -= 1
            memcpy(trial, tiles, self.tracer.cells)
            if not self.mend(trial):
                self.mutator.change(trial)
            if self.rise(tiles, trial) <= 0:
                self.accept()
                memcpy(tiles, trial, self.tracer.cells)
            self.adapt()
        return not self.missing

    def _lacks(self, fragment: pointer[cython.const[Fragment]]) -> cython.bint:
        if fragment.forbidden:
            return self.tracer.may_spell(fragment.letters)
        if fragment.copies:
            return popcount(self.tracer.holding[fragment.letters[0]]) < fragment.copies
        return not self.tracer.spells(fragment.letters)
