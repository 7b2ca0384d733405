"""The classes of a proof. A class gives each cell one bucket of letters; turned copies are left out."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import gcd, prod
from random import Random

from engine.ruzzle.board import neighbours
from engine.ruzzle.constraints import BoardSpace
from engine.ruzzle.lexicon import Lexicon
from engine.ruzzle.proof.buckets import letter_pairs, split_letters

Buckets = Sequence[Sequence[str]]  # for each cell, its buckets


def choose_buckets(lexicon: Lexicon, space: BoardSpace) -> Buckets:
    """More free tiles need more, smaller classes. A corner is on few paths, and needs fewer buckets."""
    pairs, free = letter_pairs(lexicon), len(space.free)
    split = cache(lambda count: split_letters(space.letters, count, pairs))
    inner, corner = (1, 1) if free < 4 else (2, 2) if free < 13 else (3, 2)
    return [
        (space.locked[cell],) if cell in space.locked else split(corner if len(near) <= 3 else inner)
        for cell, near in enumerate(neighbours(space.size))
    ]


class Classes:
    """A class is known by a number, whose digits are its cells' buckets."""

    def __init__(self, buckets: Buckets, symmetries: Sequence[Sequence[int]]) -> None:
        """The symmetries must take each cell to one with the same buckets."""
        self.buckets = buckets
        self._symmetries = set(map(tuple, symmetries))
        self.numbers = prod(map(len, buckets))  # turned copies included

    @cached_property
    def count(self) -> int:
        """By Burnside's lemma: the mean number of classes that a symmetry leaves unchanged."""
        return sum(map(self._unchanged_by, self._symmetries)) // len(self._symmetries)

    def __iter__(self) -> Iterator[int]:
        """In a scattered order, so that the classes done are a fair sample of those to come."""
        stride = self.numbers * 618 // 1000 + 1
        while gcd(stride, self.numbers) > 1:
            stride += 1
        return filter(self.includes, (step * stride % self.numbers for step in range(self.numbers)))

    def sample(self, random: Random) -> Iterator[int]:
        """Every class once, in a random order."""
        drawn: set[int] = set()
        while len(drawn) < self.count:
            number = random.randrange(self.numbers)
            if number not in drawn and self.includes(number):
                drawn.add(number)
                yield number

    def includes(self, number: int) -> bool:
        digits = self._digits(number)
        return 0 <= number < self.numbers and all(
            digits <= [digits[c] for c in order] for order in self._symmetries
        )

    def letters(self, number: int) -> tuple[str, ...]:
        return tuple(
            buckets[digit] for buckets, digit in zip(self.buckets, self._digits(number), strict=True)
        )

    def _digits(self, number: int) -> list[int]:
        digits = []
        for buckets in self.buckets:
            number, digit = divmod(number, len(buckets))
            digits.append(digit)
        return digits

    def _unchanged_by(self, order: Sequence[int]) -> int:
        unchanged, seen = 1, set[int]()
        for cell, buckets in enumerate(self.buckets):
            unchanged *= 1 if cell in seen else len(buckets)
            while cell not in seen:
                seen.add(cell)
                cell = order[cell]
        return unchanged
