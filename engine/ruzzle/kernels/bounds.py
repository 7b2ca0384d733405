"""The tree of sums and choices whose root bounds every board of a class from above.

Trees are never changed, so a merged one shares what it can. Once `overflowed` is set, what was being made
is not whole and must not be used.
"""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.native import bit, highest_bit, lowest_bit, popcount
from cython.cimports.engine.ruzzle.kernels.bounds import Choice, Sum
from cython.cimports.engine.ruzzle.kernels.spellings import HIGH_RANKS, VALUE_BITS, Spelling
from cython.cimports.engine.ruzzle.kernels.workspace import Workspace
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)


class Bounds:
    def __init__(self, space: Workspace) -> None:
        self.space = space

    def build(self, spellings: pointer[Spelling], scratch: pointer[Spelling], count: cython.size_t) -> Sum:
        """Sort by the first cell's letter, and each part by the next. Both arrays are spent."""
        if count == 1:
            return self._chain(spellings[0])
        high: uint64_t = 0
        low: uint64_t = 0
        points: int32_t = 0
        for index in range(count):
            high |= spellings[index].high
            low |= spellings[index].low >> VALUE_BITS
            points += spellings[index].low & (bit(VALUE_BITS) - 1)
        self.space.spend(2 * count + 4)
        if not high | low or self.overflowed or self.space.trouble:
            return Sum(points=points, bound=points, first=0)
        rank: cython.int = lowest_bit(high) // 5 if high else HIGH_RANKS + lowest_bit(low) // 5
        ends = cython.declare(cython.size_t[32])
        letters = self._deal(spellings, scratch, count, rank, ends)
        rest = self.build(scratch, spellings, ends[0])
        place = self.space.grab(popcount(letters) * sizeof(Sum))
        self.overflowed |= place == 0
        sums = cast(pointer[Sum], self.space.at(place))
        start = ends[0]
        pending: uint32_t = letters
        best: int32_t = 0
        while pending and not self.overflowed:
            end = ends[lowest_bit(pending)]
            pending &= pending - 1
            sums[0] = self.build(scratch + start, spellings + start, end - start)
            best, start = max(best, sums.bound), end
            sums += 1
        return Sum(
            points=rest.points,
            bound=rest.bound + best,
            first=self._link(letters, place, rank, best, rest.first),
        )

    def _chain(self, spelling: Spelling) -> Sum:
        """Most of a tree is lone spellings, each a chain of choices of one letter, made from its far end."""
        value: int32_t = spelling.low & (bit(VALUE_BITS) - 1)
        chain = Sum(points=value, bound=value, first=0)
        for half in range(2):
            digits: uint64_t = spelling.high if half else spelling.low >> VALUE_BITS
            while digits:
                place: cython.int = highest_bit(digits) // 5
                first = self.space.grab(sizeof(Choice) + sizeof(Sum))
                if not first:
                    self.overflowed = True
                    return chain
                choice = self.choice(first)
                choice.letters, choice.sums = bit(digits >> 5 * place), first + sizeof(Choice) // 4
                choice.next, choice.bound, choice.rank = 0, value, place if half else HIGH_RANKS + place
                self.sums_of(choice)[0] = chain
                chain.points, chain.first = 0, first
                digits &= bit(5 * place) - 1
        return chain

    def _deal(
        self,
        spellings: pointer[cython.const[Spelling]],
        dealt: pointer[Spelling],
        count: cython.size_t,
        rank: cython.int,
        ends: pointer[cython.size_t],
    ) -> uint32_t:
        """Group by the digit of this rank, which is then cleared. Return the letters met."""
        shift: cython.int = 5 * rank if rank < HIGH_RANKS else VALUE_BITS + 5 * (rank - HIGH_RANKS)
        in_high: uint64_t = cast(uint64_t, 31) << shift if rank < HIGH_RANKS else 0
        in_low: uint64_t = 0 if rank < HIGH_RANKS else cast(uint64_t, 31) << shift
        letters: uint32_t = 0
        for digit in range(32):
            ends[digit] = 0
        for index in range(count):
            digit = (spellings[index].high & in_high | spellings[index].low & in_low) >> shift
            letters |= bit(digit)
            ends[digit] += 1
        start: cython.size_t = 0
        pending: uint32_t = letters
        while pending:
            digit = lowest_bit(pending)
            pending &= pending - 1
            ends[digit], start = start, start + ends[digit]
        for index in range(count):
            digit = (spellings[index].high & in_high | spellings[index].low & in_low) >> shift
            dealt[ends[digit]] = Spelling(
                high=spellings[index].high & ~in_high, low=spellings[index].low & ~in_low
            )
            ends[digit] += 1
        return letters & ~1

    def merge(self, one: uint32_t, other: uint32_t) -> uint32_t:
        """Two chains as one. Choices of one cell must then agree on its letter, which lowers the bound."""
        if not one or not other or self.overflowed:
            return one or other
        first, second = self.choice(one), self.choice(other)
        if first.rank > second.rank:
            first, second, other = second, first, one
        best: int32_t = first.bound - self.choice(first.next).bound
        if first.rank < second.rank:
            return self._link(first.letters, first.sums, first.rank, best, self.merge(first.next, other))
        sums = self._merge_sums(first, second, cython.address(best))
        return self._link(
            first.letters | second.letters, sums, first.rank, best, self.merge(first.next, second.next)
        )

    def _merge_sums(
        self, one: pointer[cython.const[Choice]], other: pointer[cython.const[Choice]], best: pointer[int32_t]
    ) -> uint32_t:
        letters: uint32_t = one.letters | other.letters
        place = self.space.grab(popcount(letters) * sizeof(Sum))
        self.overflowed |= place == 0
        self.space.spend(8)
        merged = cast(pointer[Sum], self.space.at(place))
        left: pointer[Sum] = self.sums_of(one)
        right: pointer[Sum] = self.sums_of(other)
        highest: int32_t = 0
        while letters and place:
            letter: uint32_t = letters & -letters
            letters ^= letter
            if one.letters & other.letters & letter:
                merged.points, merged.first = left.points + right.points, self.merge(left.first, right.first)
                merged.bound = merged.points + self.choice(merged.first).bound
            else:
                merged[0] = (left if one.letters & letter else right)[0]
            left += cast(cython.int, one.letters & letter != 0)
            right += cast(cython.int, other.letters & letter != 0)
            highest = max(highest, merged.bound)
            merged += 1
        best[0] = highest
        return place

    def _link(
        self, letters: uint32_t, sums: uint32_t, rank: cython.int, best: int32_t, next: uint32_t
    ) -> uint32_t:
        place = self.space.grab(sizeof(Choice))
        self.overflowed |= place == 0
        if place:
            bound: int32_t = best + self.choice(next).bound
            self.choice(place)[0] = Choice(letters=letters, sums=sums, next=next, bound=bound, rank=rank)
        return place
