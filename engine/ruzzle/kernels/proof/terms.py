"""Says where each open cell's digit lies in a term."""

import cython
from cython import pointer, sizeof
from cython.cimports.engine.native import bit, highest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bit_sets import count_below
from cython.cimports.engine.ruzzle.kernels.limits import MAX_LETTERS
from cython.cimports.engine.ruzzle.kernels.proof.terms import (
    KEY_BITS,
    MOST_KEY_RANKS,
    PREFIX_BITS,
    VALUE_BITS,
    VALUE_MASK,
    Letters,
)
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset


class TermLayout:
    def lay_out(
        self, letters: pointer[cython.const[uint32_t]], cells: cython.p_const_int, open_count: cython.int
    ) -> cython.bint:
        """`letters` is by cell, and `cells` by rank. False if the digits do not fit."""
        self.open_count = open_count
        for rank in range(open_count):
            self.cells[rank], self.choices[rank] = cells[rank], popcount(letters[cells[rank]])
        self._lay_key()
        self.prefix_bits = 0
        for rank in range(self.prefix_ranks - 1, -1, -1):
            self.shifts[rank] = self.prefix_bits
            self.prefix_bits += highest_bit(self.choices[rank]) + 1
        if self.prefix_bits > PREFIX_BITS:
            return False
        memset(self.digits, 0, sizeof(self.digits))
        memset(self.fields, 0, sizeof(self.fields))
        for rank in range(open_count):
            self._tabulate(rank, letters[cells[rank]])
        return True

    def _lay_key(self) -> cython.void:
        """Gives the key as many of the last ranks as it can hold."""
        rank: cython.int = self.open_count
        used: cython.int = VALUE_BITS
        self.from_rank[rank] = VALUE_MASK
        for place in range(VALUE_BITS):
            self.rank_at[place], self.digit_at[place] = rank, 0
        while rank and self.open_count - rank < MOST_KEY_RANKS:
            width: cython.int = highest_bit(self.choices[rank - 1]) + 1
            if used + width > KEY_BITS:
                break
            rank -= 1
            digit: uint64_t = (bit(width) - 1) << used
            self.shifts[rank], self.from_rank[rank] = used, self.from_rank[rank + 1] | digit
            for place in range(used, used + width):
                self.rank_at[place], self.digit_at[place] = rank, digit
            used += width
        self.prefix_ranks = rank
        for place in range(used):
            self.rank_at[place] -= rank

    def _tabulate(self, rank: cython.int, letters: uint32_t) -> cython.void:
        cell: cython.int = self.cells[rank]
        unit: uint64_t = bit(self.shifts[rank])
        in_key: uint64_t = 0 if rank < self.prefix_ranks else unit
        in_prefix: uint32_t = unit - in_key
        full: uint32_t = bit(highest_bit(self.choices[rank]) + 1) - 1
        self.fields[cell] = Letters(key=full * in_key, prefix=full * in_prefix)
        for letter in range(MAX_LETTERS):
            digit: uint32_t = count_below(letters, letter) + 1
            self.digits[cell][letter] = Letters(key=digit * in_key, prefix=digit * in_prefix)
