"""Reads a board from a person's text, whole or partly typed."""

import re
from dataclasses import dataclass, replace

from engine.ruzzle.accents import remember_accents
from engine.ruzzle.board import MAX_SIDE, Board
from engine.ruzzle.errors import BoardError
from engine.ruzzle.rules import DEFAULT_RULES, Game, Rules
from engine.ruzzle.words.languages import OTHER
from engine.ruzzle.words.letters import fold
from engine.text import normalize, plural, printable

MAX_TEXT = 10_000
_SIDE = 4
_TILES = _SIDE * _SIDE
_ROW_BREAK = re.compile(r"[/\n]")
_STRAY = re.compile(r"[^\s/,]")


@dataclass(frozen=True)
class BoardEntry:
    """What some text says so far. Either `board` is set, or `hint` says what is missing or wrong."""

    letters: str  # the tiles typed so far, in lower case, without separators or stray characters
    board: Board | None = None
    hint: str = ""
    mistaken: bool = False  # typing more will not help


def interpret_board(text: str, *, rules: Rules = DEFAULT_RULES) -> BoardEntry:
    """Never raises. Takes 16 letters, or rows joined by `/`, spaces or line breaks."""
    if len(text) > MAX_TEXT:
        return BoardEntry("", hint=f"longer than the limit of {MAX_TEXT:,} characters", mistaken=True)
    entry = _interpret(normalize(text), rules)
    if entry.board is None or text.isascii():
        return entry
    typed = _interpret(normalize(text), replace(rules, language=OTHER)).board
    return replace(entry, board=remember_accents(entry.board, typed))


def _interpret(written: str, rules: Rules) -> BoardEntry:
    text = fold(written, rules.language)
    letters = "".join(filter(str.isalpha, text))
    for place, sign in enumerate(text, 1):
        if not sign.isalpha() and _STRAY.match(sign):
            hint = f"“{printable(sign)}” at position {place} is not a letter"
            return BoardEntry(letters, hint=hint, mistaken=True)
    rows = _rows(text)
    entry = _fit(rows)
    if entry.board is None and rules.game is Game.BOGGLE and "qu" in letters:
        return _fit([row.replace("qu", "q") for row in rows])  # the Qu tile, typed in full
    if entry.mistaken or (entry.board is None and len(rows) > 1):
        for sign in written:
            if len(tiles := fold(sign, rules.language)) > 1:
                return replace(entry, hint=f"{entry.hint}; {sign} is the tiles {' '.join(tiles.upper())}")
    return entry


def parse_board(text: str, *, rules: Rules = DEFAULT_RULES) -> Board:
    entry = interpret_board(text, rules=rules)
    if entry.board is None:
        shown = text.strip() if len(text) <= 80 else text[:80] + "…"
        raise BoardError(f"board {shown!r}: {entry.hint}")
    return entry.board


def _rows(text: str) -> list[str]:
    lines = [parts for line in _ROW_BREAK.split(text) if (parts := line.replace(",", " ").split())]
    parts = [part for line in lines for part in line]
    if all(len(part) == 1 or part == "qu" for part in parts) and not set(parts) <= {"qu"}:
        return ["".join(line) for line in lines]  # spaces between tiles, not between rows
    return parts


def _fit(rows: list[str]) -> BoardEntry:
    letters = "".join(rows)
    if len(rows) <= 1:
        if len(letters) == _TILES:
            return BoardEntry(letters, Board.from_letters(letters))
        if len(letters) < _TILES:
            return BoardEntry(
                letters, hint=f"{len(letters)} of {_TILES} letters: {_TILES - len(letters)} to go"
            )
        hint = f"{len(letters)} letters, but a 4x4 board has {_TILES}; for another size put / between rows"
        return BoardEntry(letters, hint=hint, mistaken=True)
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            hint = f"row {number} has {plural(len(row), 'letter')}, but row 1 has {width}"
            return BoardEntry(letters, hint=hint, mistaken=number < len(rows) or len(row) > width)
    if max(len(rows), width) > MAX_SIDE:
        hint = f"{len(rows)}x{width} is too large: the limit is {MAX_SIDE}x{MAX_SIDE}"
        return BoardEntry(letters, hint=hint, mistaken=True)
    return BoardEntry(letters, Board(tuple(rows)))
