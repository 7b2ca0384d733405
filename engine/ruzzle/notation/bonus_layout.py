"""The notation for Ruzzle's bonus tiles: a digit after a letter, or a layout that mirrors the board."""

import re
from collections.abc import Mapping
from itertools import takewhile

from engine.ruzzle.board import MAX_SIDE, Board, Bonus, Square
from engine.ruzzle.errors import BoardError
from engine.text import normalize, plural

BONUS_DIGITS = {"1": Bonus.DL, "2": Bonus.TL, "3": Bonus.DW, "4": Bonus.TW}
DIGIT_OF = {bonus: digit for digit, bonus in BONUS_DIGITS.items()}

# The marks of any program's layout, which are more than `parse_bonus` can tell the meaning of.
_MARKS = re.compile(
    r"(?:[-._*0-4dt\s,/]|\b(?:[dt23][lw]|x[23]|[23]x)\b)+|(?:bonus(?:es)?|multipliers):?", re.IGNORECASE
)
_NO_BOARD = re.compile(r"[-_*]|(?<![a-z])\d|[dt][lw].*\.|\..*[dt][lw]", re.IGNORECASE | re.DOTALL)


def has_only_marks(line: str) -> bool:
    return _MARKS.fullmatch(line.strip()) is not None


def is_layout(text: str) -> bool:
    """Whether lines that have only marks are bonuses, and not a rule, a size or a board of Ds and Ts."""
    is_grid = re.search(r"\S\s*[/\n]\s*\S", text) or len(text.split()) > MAX_SIDE
    return bool(is_grid and _NO_BOARD.search(text) and re.search(r"[dtDT1-4]", text))


def split_layout(text: str) -> tuple[str, str]:
    """A board's text, and the layout of bonuses on the lines below it, if there is one."""
    lines = text.split("\n")
    start = len(lines) - sum(1 for _ in takewhile(has_only_marks, reversed(lines)))
    start = next((at for at in range(start, len(lines) - 1) if not lines[at].strip()), start)
    board, layout = "\n".join(lines[:start]), "\n".join(lines[start:])
    return (board, layout) if board.strip() and is_layout(layout) else (text, "")


def write_bonus(bonus: Mapping[Square, Bonus], board: Board) -> str:
    """The layout that `parse_bonus` reads."""
    rows, columns = map(range, board.size)
    return "/".join(" ".join(bonus.get((row, column), "-") for column in columns) for row in rows)


def parse_bonus(text: str, board: Board) -> dict[Square, Bonus]:
    """Reads a layout that mirrors the board, as in "TL - - DL/DW TW - -/DW - - -/TL - - -"."""
    height, width = board.size
    lines = re.split(r"[/\n]", normalize(text).replace(",", " "))
    rows = [marks for line in lines if (marks := line.split())]
    if len(rows) == 1 and len(rows[0]) == height * width:
        rows = [rows[0][start : start + width] for start in range(0, height * width, width)]
    if len(rows) != height:
        raise BoardError(f"the bonus layout has {plural(len(rows), 'row')}, but the board has {height}")
    layout = {}
    for row, marks in enumerate(rows):
        place = f"row {row + 1} of the bonus layout"
        if len(marks) != width:
            raise BoardError(f"{place} has {plural(len(marks), 'tile')}, but the board's has {width}")
        for column, mark in enumerate(marks):
            if mark.upper() in Bonus.__members__:
                layout[row, column] = Bonus(mark.upper())
            elif mark not in ("-", "--", "."):
                raise BoardError(f"{place}: {mark!r} is not DL, TL, DW, TW or -")
    return layout
