"""The order in which a class's cells are fixed: those that most words cross come first."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from engine.ruzzle.board import Size, neighbours

_WALK_STEPS = 3


class CellOrder:
    def __init__(self, size: Size, pairs: Counter[tuple[str, str]]) -> None:
        self._touching, self._pairs = neighbours(size), pairs
        self._letters = "".join({first for first, _ in pairs})
        self._weight = cache(self._count_pairs)

    def __call__(self, letters: Sequence[str]) -> list[int]:
        """Each cell weighs the short walks from it, by how well their buckets follow each other."""
        weights = [1.0] * len(letters)
        for _ in range(_WALK_STEPS):
            weights = [
                sum(weights[other] * self._affinity(letters[cell], letters[other]) for other in near)
                for cell, near in enumerate(self._touching)
            ]
        return sorted(range(len(letters)), key=lambda cell: -weights[cell])

    def _affinity(self, one: str, other: str) -> float:
        """How often the buckets' letters are neighbours, over how often they would be by chance."""
        every = self._letters
        chance = self._weight(one, every) * self._weight(other, every) / self._weight(every, every)
        return self._weight(one, other) / chance

    def _count_pairs(self, one: str, other: str) -> int:
        return 1 + sum(self._pairs[first, second] for first in one for second in other)
