"""Rates the words of any English list by SCOWL's size classes, which the bundled game list carries."""

import gzip
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib import resources

from engine.ruzzle.words.lexicon import UNRATED

# English is also the guess for a list that nothing identifies; in such a list few words are known.
_LEAST_KNOWN = 0.25


def rate_english(words: dict[str, int]) -> None:
    """Sets each word's size class, unless the list has classes of its own."""
    if any(size != UNRATED for size in words.values()):
        return
    sizes = {word: size for word in words if (size := _size_of(word))}
    if len(sizes) >= _LEAST_KNOWN * len(words):
        words.update(sizes)


def english_share(words: Sequence[str]) -> float:
    """How many of these lower-case words the bundled game list has."""
    return sum(map(bool, map(_size_of, words))) / max(len(words), 1)


def _size_of(word: str) -> int | None:
    lines, start = _sorted_lines(), word + " "
    line = lines[bisect_left(lines, start, hi=len(lines) - 1)]
    return int(line[len(start) :]) if line.startswith(start) else None


@cache
def _sorted_lines() -> list[str]:
    """Each is a word, a space and its class. Searching them spares a small list the building of a table."""
    text = gzip.decompress(resources.files("dicts").joinpath("english-game.txt.gz").read_bytes()).decode()
    return text[text.index("\n", text.rindex("#")) + 1 :].splitlines()
