"""Keeps a word with several paths from counting several times, where a cheap test can tell.

Say that a path would still be one if a cell of an earlier rank, the stand-in, took over one of its letters.
A board with that letter on the stand-in has both paths, so a term of the opposite value cancels this one.
Of a word's paths on a board, the one whose ranks add up to least is never cancelled, so the bound holds.
This is a case of Hunter's bound on a union of events (1976).
"""

from collections.abc import Mapping, Sequence

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, lowest_bit
from cython.cimports.engine.ruzzle.kernels.bit_sets import without_lowest
from cython.cimports.engine.ruzzle.kernels.proof.partial_path import PartialPath
from cython.cimports.engine.ruzzle.kernels.proof.term_list import TermList
from cython.cimports.engine.ruzzle.kernels.proof.terms import Letters, TermLayout
from cython.cimports.engine.ruzzle.kernels.words.scorer import Scorer
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset


class Corrections:
    def __init__(self, layout: TermLayout, terms: TermList, scorer: Scorer) -> None:
        self.layout, self.terms, self.touching = layout, terms, scorer.touching

    def begin(self, weights: Sequence[Mapping[int, int]]) -> cython.void:
        """For each rank, the letters of its cell that are worth a correction, and how much."""
        memset(self.stand_ins, 0, sizeof(self.stand_ins))
        memset(self.earlier, 0, sizeof(self.earlier))
        earlier: uint64_t = 0
        letter: cython.int
        for rank in range(self.layout.open_count):
            cell: cython.int = self.layout.cells[rank]
            self.earlier[cell] = earlier
            earlier |= bit(cell)
            for letter, weight in weights[rank].items():
                self.weights[cell][letter] = weight
                self.stand_ins[letter] |= bit(cell)

    def correct(self, path: pointer[cython.const[PartialPath]], value: uint32_t) -> cython.void:
        """Only one stand-in may cancel a path: it has one letter, so it cannot do so twice."""
        cells: uint64_t = self._find_stand_ins(path)
        best: cython.int = 0
        most: uint32_t = 0
        letters: uint32_t = 0
        while cells:
            cell = lowest_bit(cells)
            cells = without_lowest(cells)
            weight: uint32_t = self._weight(cell)
            if weight > most:
                best, most, letters = cell, weight, self.replaced[cell]
            self.replaced[cell] = 0
        while letters:
            digit: Letters = self.layout.digits[best][lowest_bit(letters)]
            letters = without_lowest(letters)
            self.terms.add(path.key | digit.key, path.prefix | digit.prefix, -cast(int64_t, value))

    def _find_stand_ins(self, path: pointer[cython.const[PartialPath]]) -> uint64_t:
        """Returns their cells, and leaves their letters in `replaced`."""
        found: uint64_t = 0
        unused: uint64_t = ~path.used
        beside_next: uint64_t = unused
        while path.used:
            before: pointer[cython.const[PartialPath]] = path - path.back
            cells: uint64_t = (
                self.stand_ins[path.letter] & self.earlier[path.cell] & before.onward & beside_next
            )
            found |= cells
            while cells:
                self.replaced[lowest_bit(cells)] |= bit(path.letter)
                cells = without_lowest(cells)
            beside_next = self.touching[path.cell] & unused
            path = before
        return found

    def _weight(self, cell: cython.int) -> uint32_t:
        total: uint32_t = 0
        letters: uint32_t = self.replaced[cell]
        while letters:
            total += self.weights[cell][lowest_bit(letters)]
            letters = without_lowest(letters)
        return total
