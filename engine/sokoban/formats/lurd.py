"""LURD, the notation for moves."""

import re

from engine.errors import PuzzleError
from engine.sokoban.formats.run_length import RunLengthError, expand

MAX_MOVES = 5_000_000
_STRAY = re.compile(r"[^lurdLURD0-9()\s]")
_SPACE = re.compile(r"\s")
_NO_SPACES = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())  # U+3000 is the last


class MovesError(PuzzleError):
    """Moves cannot be read or made."""


def read_moves(text: str) -> str:
    """The moves as plain letters, without run lengths, groups or spaces."""
    if stray := _STRAY.search(text):
        place = f"character {stray.start() + 1} of the moves"
        raise MovesError(f"{place} is {stray[0]!r}; a move is one of l, u, r and d")
    if _SPACE.search(text):
        text = text.translate(_NO_SPACES)
    try:
        return expand(text, MAX_MOVES)[0]
    except RunLengthError as error:
        raise MovesError(f"cannot read the moves: {error}") from error


def looks_like_moves(text: str) -> bool:
    return not _STRAY.search(text) and any(map(str.isalpha, text))
