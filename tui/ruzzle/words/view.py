"""Which of a board's words are listed, in what order, and their export."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.ruzzle import Square, Word


class Order(StrEnum):
    LENGTH = "length"
    POINTS = "points"
    ALPHABET = "alphabet"


@dataclass(frozen=True)
class WordView:
    order: Order = Order.LENGTH
    text: str = ""
    tile: Square | None = None
    common: bool = False

    def apply(self, words: Iterable[Word]) -> list[Word]:
        """`words` come longest first."""
        text = self.text.strip().lower()
        kept = [
            word
            for word in words
            if (text in word.text or text in word.spelling.lower())
            and (self.tile is None or self.tile in word.path)
            and (not self.common or word.common)
        ]
        if self.order is Order.POINTS:
            kept.sort(key=lambda word: -word.points)
        elif self.order is Order.ALPHABET:
            kept.sort(key=lambda word: word.text)
        return kept


def as_csv(words: Iterable[Word], *, with_points: bool) -> bytes:
    """With a byte order mark, without which spreadsheets garble accents."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["word", "length", "points", "path"])
    for word in words:
        path = " ".join(f"r{row + 1}c{column + 1}" for row, column in word.path)
        # Anything but a letter at the start could open a formula.
        spelling = word.spelling if word.spelling[:1].isalpha() else f"'{word.spelling}"
        writer.writerow([spelling, len(word.text), word.points if with_points else "", path])
    return table.getvalue().encode("utf-8-sig")
