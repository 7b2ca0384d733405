"""The classes of a proof. A class gives each cell one bucket of letters; turned copies are left out.

A bucket's letters seldom stand next to each other in a word.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import ceil, gcd, prod
from random import Random

from engine.ruzzle.board import neighbours
from engine.ruzzle.problem import BoardSpace
from engine.ruzzle.words.lexicon import Lexicon

Buckets = Sequence[Sequence[str]]  # for each cell, its buckets

# From so many free tiles: the buckets of an inner cell, an edge and a corner. Large classes share more
# work, and a corner is on too few paths to loosen a bound much; small ones fit in memory and share out well.
_COUNTS = {0: (1, 1, 1), 4: (2, 2, 2), 9: (2, 3, 1), 10: (2, 2, 1), 13: (4, 2, 1)}

MOST_LETTERS = 31  # on one cell: the kernels' MOST_CHOICES
_BUCKET_LETTERS = 15  # so many make a digit of four bits, and then a 4x4 class fits in a term
_SAMPLED_NODES = 2500
_STARTS = 20


def choose_buckets(pairs: Counter[tuple[str, str]], space: BoardSpace) -> Buckets:
    fewest = 2 if len(space.letters) > MOST_LETTERS else 1
    split = cache(lambda count: split_letters(space.letters, max(count, fewest), pairs))
    inner, edge, corner = _COUNTS[max(least for least in _COUNTS if least <= len(space.free))]
    by_neighbours, in_one_row = {8: inner, 5: edge, 3: corner}, min(inner, 2)
    return [
        (space.locked[cell],) if cell in space.locked else split(by_neighbours.get(len(near), in_one_row))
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


def letter_pairs(lexicon: Lexicon) -> Counter[tuple[str, str]]:
    """How often two letters are neighbours, in either order, at nodes spread through the trie."""
    pairs = Counter[tuple[str, str]]()
    nodes = len(lexicon.sizes)
    for node in range(0, nodes, nodes // _SAMPLED_NODES + 1):
        for first, child in lexicon.children(node):
            for second, _ in lexicon.children(child):
                if first != second:
                    pairs.update([(first, second), (second, first)])
    return pairs


def split_letters(letters: str, count: int, pairs: Counter[tuple[str, str]]) -> tuple[str, ...]:
    """A local search for a maximum cut. In most languages it parts the vowels from the rest first."""
    random = Random(0)

    def clash(letter: str, bucket: int, home: dict[str, int]) -> int:
        return sum(pairs[letter, other] for other in letters if home[other] == bucket)

    def settle() -> dict[str, int]:
        home, before = {letter: random.randrange(count) for letter in letters}, None
        while home != before:
            before = home.copy()
            for letter in letters:
                home[letter] = min(range(count), key=lambda to: (clash(letter, to, home), to != home[letter]))
        return home

    tries = [settle() for _ in range(_STARTS)]
    best = min(tries, key=lambda home: sum(clash(letter, home[letter], home) for letter in letters))
    buckets = [[letter for letter in letters if best[letter] == bucket] for bucket in range(count)]
    while len(max(buckets, key=len)) > max(_BUCKET_LETTERS, ceil(len(letters) / count)):
        large, small = max(buckets, key=len), min(buckets, key=len)
        rarest = min(large, key=lambda letter: sum(pairs[letter, other] for other in letters))
        large.remove(rarest)
        small.append(rarest)
    return tuple(sorted("".join(sorted(bucket)) for bucket in buckets if bucket))
