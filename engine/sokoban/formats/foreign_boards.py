"""Boards drawn with other signs. They are not read, but keep their number, title and solutions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.sokoban.formats.notes import comment_end

_FLOOR = " _-0,"
_XSB_PIECES = frozenset("@+$*.pPbB")
_MOST_PIECES = 7  # a player, a box and a goal, the first two on a goal, and signs for floor
_WORD = re.compile(r"[^\W\d_]{3,}")
_LINE_ART = re.compile("[|\u2500-\u257f]|^\\+[-+ ]*\\+$")
_RULE_SIGNS = "=-~_;:/%*+.|'\"<>!^"  # these frame headings and tables more often than boards


class ForeignBoard(NamedTuple):
    start: int
    end: int  # the line after its last
    wall: str

    @property
    def fault(self) -> str:
        return (
            f"line {self.start + 1}: the walls seem to be {self.wall}; a Sokoban level needs # for a wall, "
            "@ for the player, $ for a box and . for a goal"
        )


def foreign_boards(lines: Sequence[str], start: int, stop: int) -> Iterator[ForeignBoard]:
    """Rows that begin and end with one sign, the first and last solid, with pieces and no words within."""
    while start + 2 < stop:
        line, end = lines[start], start + 1
        if line.endswith(":"):  # a picture in a comment block is part of the comment
            end = comment_end(lines, start, stop) + 1
        elif line and lines[end] and _is_solid(top := _row(line)):
            wall, rows = top[0], [top]
            while end < stop and (row := _row(lines[end]))[:1] == row[-1:] == wall:
                rows.append(row)
                end += 1
            while not _is_solid(rows[-1]):  # a title may touch the board, and begin and end as a row does
                rows.pop()
            if len(rows) > 2 and _holds_pieces(rows, wall):
                end = start + len(rows)
                yield ForeignBoard(start, end, line.strip(_FLOOR)[0])
        start = end


def _row(line: str) -> str:
    """Without the floor outside. Walls drawn as lines count as one sign."""
    row = line.strip(_FLOOR)
    return _LINE_ART.sub("|", row) if row and (row[0] in "+|" or not row.isascii()) else row


def _is_solid(row: str) -> bool:
    return bool(row) and row[0] == row[-1] and row[0] not in "#*" and not row.strip(row[0] + _FLOOR)


def _holds_pieces(rows: Sequence[str], wall: str) -> bool:
    inside = "\n".join(rows).replace(wall, " ")
    pieces = set(inside) - set(_FLOOR + "\n")
    if pieces <= _XSB_PIECES and pieces & set("@+pP") and pieces & set("$*bB"):
        return True
    if wall in _RULE_SIGNS or not 2 <= len(pieces) <= _MOST_PIECES:
        return False
    return not any(len(set(word)) > 2 and word[1:].islower() for word in _WORD.findall(inside))
