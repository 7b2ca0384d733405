"""Keeps a limited number of words, by giving up the longest."""

from collections.abc import Iterator
from itertools import chain


class ShortestWords:
    """Holds every word of up to `longest` letters. Lengths go whole, so the order of adding plays no part."""

    def __init__(self, most: int, longest: int) -> None:
        self.most, self.longest = most, longest
        self._by_length: list[dict[str, None]] = [{} for _ in range(longest + 1)]  # sets that keep order

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self._by_length)

    def __len__(self) -> int:
        return sum(map(len, self._by_length))

    def __contains__(self, word: str) -> bool:
        return len(word) <= self.longest and word in self._by_length[len(word)]

    def add(self, words: list[str]) -> None:
        by_length, longest = self._by_length, self.longest
        for word in words:
            if len(word) <= longest:
                by_length[len(word)][word] = None
        while len(self) > self.most:
            by_length.pop()
            self.longest -= 1

    def discard(self, word: str) -> None:
        if len(word) <= self.longest:
            self._by_length[len(word)].pop(word, None)
