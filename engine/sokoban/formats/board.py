"""Board rows: telling them from other lines, and bringing their many spellings to plain XSB."""

import re
from collections.abc import Sequence

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.run_length import RunLengthError, expand
from engine.sokoban.level import MAX_SIDE

_MAX_SQUARES = MAX_SIDE * (MAX_SIDE + 1)
_TO_XSB = str.maketrans("pPbB-_", "@+$*  ")
_ROW = re.compile(r"[ _\-0-9(|]*+[#*B][#@+$*.pPbB _\-0-9()|]*+")
_CODED = re.compile(r"[0-9()|]")
_STRAY = re.compile(r"[^#@+$*. ]")
_WALLED = re.compile(r" *#.*#")


def is_row(line: str) -> bool:
    """A row begins and ends with a wall or a box on a goal."""
    return bool(_ROW.fullmatch(line)) and line.rstrip(" _-|)")[-1] in "#*B"


def is_damaged_row(line: str) -> bool:
    """Whether a line that touches a board is a row with a mistake in it, rather than a title or a note."""
    text = line.translate(_TO_XSB)
    strays = len(text) - sum(map(text.count, "#@+$*. "))
    if _WALLED.fullmatch(text):
        return strays <= 1 or (strays <= len(text.strip()) // 3 and not re.search(r"[^\W\d]{3}", line))
    return strays == 0 and ("#" in text or any(symbol in text for symbol in "@$"))


def read_rows(
    lines: Sequence[str], first_line: int, allowance: Allowance
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """XSB rows without common indent, and the faults met on the way."""
    rows: list[str] = []
    faults = []
    written = 0
    for number, line in enumerate(lines, first_line):
        text = line.translate(_TO_XSB)
        if _CODED.search(text) and is_row(line):
            try:
                text, built = expand(text, _MAX_SQUARES)
            except RunLengthError as error:
                allowance.count_squares(error.built, number)
                return (), (f"line {number}: cannot read the run lengths: {error}",)
            written += built
            allowance.count_squares(built, number)
            rows += (row.rstrip() for row in text.rstrip().removesuffix("|").split("|", MAX_SIDE))
        else:
            if stray := _STRAY.search(text):
                faults.append(
                    f"line {number}, column {stray.start() + 1}: {stray[0]!r} is not a board symbol"
                )
            rows.append(_STRAY.sub(" ", text).rstrip())
        if len(rows) > MAX_SIDE:
            return (), (f"line {first_line}: the board has more than {MAX_SIDE} rows",)
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    width = max(map(len, rows), default=0) - indent
    if width > MAX_SIDE:
        return (), (f"line {first_line}: the board has more than {MAX_SIDE} columns",)
    allowance.count_squares(max(len(rows) * width - written, 0), first_line)
    return tuple(row[indent:] for row in rows), tuple(faults[:5])
