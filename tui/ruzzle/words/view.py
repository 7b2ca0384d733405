"""Which of a board's words are listed, in what order, and their export."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from engine.ruzzle import Lexicon, Square, Word
from engine.ruzzle.languages import capitals, lower
from engine.ruzzle.meanings.grammar import stem
from engine.ruzzle.preferences import WordOrder
from engine.storage.spreadsheet import csv_bytes
from engine.text import plural

_Key = TypeVar("_Key")


class Group(NamedTuple):
    heading: str
    words: Sequence[Word]


@dataclass(frozen=True)
class WordView:
    order: WordOrder = WordOrder.LENGTH
    text: str = ""
    tile: Square | None = None
    common: bool = False

    def apply(self, words: Iterable[Word], lexicon: Lexicon, tile: Callable[[Square], str]) -> list[Group]:
        """`words` come longest first, and `tile` gives the text on a square."""
        text = lower(self.text.strip(), lexicon.language)
        kept = [
            word
            for word in words
            if (text in word.text or text in word.spelling.lower())
            and (self.tile is None or self.tile in word.path)
            and (not self.common or word.common)
        ]
        if self.order is WordOrder.POINTS:
            return [Group("Most points first", sorted(kept, key=lambda word: -word.points))] if kept else []
        if self.order is WordOrder.STEM:
            return _by_stem(kept, lexicon)
        if self.order is WordOrder.TILE:
            return [
                Group(f"From {tile((row, column))} in row {row + 1}, column {column + 1}", alike)
                for (row, column), alike in sorted(_grouped(kept, lambda word: word.path[0]).items())
            ]
        if self.order is WordOrder.ALPHABET:
            groups = _grouped(
                sorted(kept, key=lambda word: word.text),
                lambda word: capitals(word.text[0], lexicon.language),
            )
        else:
            groups = _grouped(kept, lambda word: plural(len(word.text), "letter"))
        return [Group(*group) for group in groups.items()]


def _by_stem(words: list[Word], lexicon: Lexicon) -> list[Group]:
    """The stems with most words first. Words that share theirs with no other come last, together."""
    stems = _grouped(words, lambda word: stem(word.text, lexicon))
    groups = [
        Group(
            f"Stem {capitals(name, lexicon.language)}",
            sorted(alike, key=lambda word: (len(word.text), word.text)),
        )
        for name, alike in sorted(stems.items(), key=lambda group: (-len(group[1]), group[0]))
        if len(alike) > 1
    ]
    alone = [alike[0] for alike in stems.values() if len(alike) == 1]
    return [*groups, Group("No stem in common", alone)] if alone else groups


def _grouped(words: Iterable[Word], key: Callable[[Word], _Key]) -> dict[_Key, list[Word]]:
    groups = defaultdict(list)
    for word in words:
        groups[key(word)].append(word)
    return groups


def as_csv(words: Iterable[Word], *, with_points: bool) -> bytes:
    rows: list[list[object]] = [["word", "length", "points", "path"]]
    for word in words:
        path = " ".join(f"r{row + 1}c{column + 1}" for row, column in word.path)
        rows.append([word.spelling, len(word.text), word.points if with_points else None, path])
    return csv_bytes(rows)
