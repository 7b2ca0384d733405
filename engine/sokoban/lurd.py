"""LURD, the notation for moves, and the run lengths that it shares with boards: `2(ur)`, `3#`."""

import re

from engine.errors import PuzzleError
from engine.sokoban.kernels.formats.run_length import Expansion, RunLengthError as RunLengthError

MAX_MOVES = 5_000_000
_LONGEST_LABEL = 200
_MOST_LABELS = 8
MOVES_HEADING = re.compile(
    r"[;\s]*+(?:best |optimi[sz]ed |solver |reverse (?:mode )?)?(?:solution|save ?d? ?game|snapshot)s?\b",
    re.I,
)
_LABEL = re.compile(r"\s*+(?![lurd0-9()*\s]*+(?:\n|$))(?:[^\n]*:|[^\n]*+\n)", re.I)
_STRAY = re.compile(r"[^lurdLURD0-9()*\s]")
COMMENT_MARK = r"(?:[;#%]++|//++)"
_NUMBER_COMMENT = re.compile(rf"^[ \t]*+{COMMENT_MARK}[0-9 \t]*+$", re.M)  # a level's number is no run length
# After a digit a comma is no separator: "1,u" and "2,R" are numbered moves.
_PUNCTUATION = re.compile(rf"""^[ \t]*+{COMMENT_MARK}|(?<![0-9])[,;"'`“”]|\.(?=\s*+\Z)""", re.M)
_LIST = re.compile(r"(\A\s*+|:\s*+)\[([^\[\],]*+,[^\[\]]*+)\]")  # jumps are in brackets too, without commas
_SPACE = re.compile(r"\s")
_NO_SPACES = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())  # U+3000 is the last


class MovesError(PuzzleError):
    """Moves cannot be read or made."""


def read_moves(text: str) -> str:
    """The moves as plain letters, without run lengths, groups, spaces, `*`, punctuation or labels."""
    start = 0
    if _STRAY.search(text):
        text = without_punctuation(text)
        for _ in range(_MOST_LABELS):
            start = _label_end(text, start)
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


def without_punctuation(text: str) -> str:
    """Spaces stand for comment marks, quotation marks, and a list's commas and brackets."""
    text = _LIST.sub(r"\1 \2 ", text, count=1)
    for pattern in (_NUMBER_COMMENT, _PUNCTUATION):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def _label_end(text: str, start: int) -> int:
    """A label ends in a colon, or is a line of words. A mistyped line of moves is neither."""
    label = _LABEL.match(text, start, start + _LONGEST_LABEL)
    if not label or not text[label.end() :].strip():
        return start
    letters = [sign for sign in label[0].lower() if sign.isalpha()]
    return label.end() if 3 * sum(sign not in "lurd" for sign in letters) > len(letters) > 2 else start


def expand(text: str, limit: int) -> tuple[str, int]:
    """ASCII text written out, and the characters built for it, which may not pass `limit`."""
    if len(text) > 2 * limit:
        raise RunLengthError(f"it expands to more than {limit:,} characters")
    if len(text) <= limit and not any(map(text.__contains__, "0123456789()")):
        return text, len(text)
    expansion = Expansion(limit)
    return expansion.expand(text.encode("ascii")).decode("ascii"), expansion.built
