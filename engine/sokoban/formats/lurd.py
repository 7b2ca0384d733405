"""LURD, the notation for moves."""

import re

from engine.errors import PuzzleError
from engine.sokoban.formats.run_length import RunLengthError, expand

MAX_MOVES = 5_000_000
_LONGEST_LABEL = 200
MOVES_HEADING = re.compile(
    r"[;\s]*+(?:best |optimi[sz]ed |solver |reverse (?:mode )?)?(?:solution|save ?d? ?game|snapshot)s?\b",
    re.I,
)
_LABEL = re.compile(r"\s*+(?![lurd0-9()*\s]*+(?:\n|$))(?:[^\n]*:|[^\n]*+\n)", re.I)
_STRAY = re.compile(r"[^lurdLURD0-9()*\s]")
_SPACE = re.compile(r"\s")
_NO_SPACES = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())  # U+3000 is the last


class MovesError(PuzzleError):
    """Moves cannot be read or made."""


def read_moves(text: str) -> str:
    """The moves as plain letters, without run lengths, groups, spaces, `*` or a label."""
    start = _label_end(text)
    if stray := _STRAY.search(text, start):
        place = f"character {stray.start() + 1} of the moves"
        raise MovesError(f"{place} is {stray[0]!r}; a move is one of l, u, r and d")
    text = text[start:].replace("*", "")
    if _SPACE.search(text):
        text = text.translate(_NO_SPACES)
    try:
        return expand(text, MAX_MOVES)[0]
    except RunLengthError as error:
        raise MovesError(f"cannot read the moves: {error}") from error


def _label_end(text: str) -> int:
    """A label ends in a colon, or is a first line of words. A mistyped line of moves is neither."""
    label = _LABEL.match(text, 0, _LONGEST_LABEL)
    if not label or not text[label.end() :].strip():
        return 0
    letters = [sign for sign in label[0].lower() if sign.isalpha()]
    return label.end() if 3 * sum(sign not in "lurd" for sign in letters) > len(letters) > 2 else 0
