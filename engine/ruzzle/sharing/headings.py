"""Every phrase on a sheet, in English, and the lines in which a setter gives their own or a word's clue."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from engine.errors import PuzzleError
from engine.ruzzle.languages import fold

# {n} stands for a number. A phrase that has one may begin with its form for 1, and a |.
HEADINGS = {
    "name": "Name",
    "date": "Date",
    "board": "Board {n}",
    "find": "Find words of {n} letter or more.|Find words of {n} letters or more.",
    "how": "Go from tile to neighbouring tile, diagonals included, and use no tile twice in a word.",
    "pairs": "A tile with two letters gives both, in their order.",
    "gaps": "No word passes through a gap.",
    "total": "The answers have {n} word.|The answers have {n} words.",
    "special": "Special words",
    "letters": "{n} letter|{n} letters",
    "answers": "Answers",
    "words": "{n} word|{n} words",
    "points": "{n} point|{n} points",
    "list": "Word list",
    "common": "common words only",
    "rare": "Rarer words are in italics.",
    "ruzzle": "Points: the tiles’ values, plus 5 for each letter past the fourth.",
    "boggle": "Points: up to 4 letters 1; 5 letters 2; 6 letters 3; 7 letters 5; more letters 11.",
    "super-big": "Points: up to 4 letters 1; 5 letters 2; 6 letters 3; 7 letters 5; 8 letters 11; "
    "longer words 2 a letter.",
    "dl": "double letter",
    "tl": "triple letter",
    "dw": "double word",
    "tw": "triple word",
}
MAX_TEXT = 500  # characters in a heading or a clue


class SheetError(PuzzleError):
    """A name, a heading or a clue cannot be used."""


def phrase(template: str, number: int | None = None, *, separator: str = "") -> str:
    if number is None:
        return template
    one, _, many = template.partition("|")
    chosen = one if number == 1 else many or one
    return chosen.strip().replace("{n}", f"{number:,}".replace(",", separator))


def tidy(text: str) -> str:
    """The same, however its accents and spaces were typed."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_headings(lines: Iterable[str]) -> dict[str, str]:
    """An empty text leaves its phrase out."""
    headings = {}
    for key, text in _pairs(lines, "name = Namn"):
        if key.lower() not in HEADINGS:
            raise SheetError(f"unknown heading {key!r}: choose from {', '.join(HEADINGS)}")
        headings[key.lower()] = text
    return headings


def read_clues(lines: Iterable[str], language: str) -> dict[str, str]:
    """By the word as it is spelled, the last of those with the same tiles. A clue may be empty."""
    return dict({fold(pair[0], language): pair for pair in _pairs(lines, "cat = It purrs")}.values())


def write_pairs(pairs: Mapping[str, str]) -> str:
    return "\n".join(f"{key} = {text}" for key, text in pairs.items())


def _pairs(lines: Iterable[str], example: str) -> Iterator[tuple[str, str]]:
    for line in filter(None, map(tidy, lines)):
        key, sign, text = map(str.strip, line.partition("="))
        if not (key and sign):
            raise SheetError(f"{line[:40]!r} is not written like {example!r}")
        if len(text) > MAX_TEXT:
            raise SheetError(f"the text for {key[:40]!r} is over the limit of {MAX_TEXT} characters")
        yield key, text
