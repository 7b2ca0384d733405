"""Boards drawn with other signs. They are not read, but keep their number, title and solutions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.sok.notes import HIDDEN, comment_end, field
from engine.sokoban.formats.sok.snapshots import is_moves, split_snapshots, uncover_moves
from engine.sokoban.level import MAX_SIDE
from engine.sokoban.snapshot import Snapshot, is_solution, try_moves

_FLOOR = " _-,"
_XSB_PIECES = frozenset("@+$*.pPbB")
_MOST_EDGE_SIGNS = 4  # in a top row: wall, the floor outside, and brackets or quotation marks
_MOST_PIECES = 7  # a player, a box and a goal, the first two on a goal, and signs for floor
_WORD = re.compile(r"[^\W\d_]{3,}")
_PROSE = re.compile(r"(?<![^\W\d_])[^\W\d_]{3,}+ +[^\W\d_]{3}|(?i:solution)")
_LINE_ART = re.compile(r"[\u2500-\u257f]|\+(?=-)|(?<=-)\+")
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
        elif line and lines[end] and 0 < len(signs := set(_plain(line)).difference(_FLOOR)) <= 2:
            # A top row has walls, and perhaps a sign for the floor outside.
            for wall in sorted(signs - {"#"}, key=lambda sign: (-line.count(sign), sign)):
                rows = _walled_rows(lines, start, stop, wall, "".join(signs - {wall}))
                end = max(end, start + len(rows))
                if len(rows) > 2 and _holds_pieces(rows, wall):
                    end = start + len(rows)
                    yield ForeignBoard(start, end, wall if wall in line else line.strip()[0])
                    break
        start = end


def boards_by_moves(
    lines: Sequence[str], start: int, stop: int, rows: Sequence[str], allowance: Allowance
) -> Iterator[ForeignBoard]:
    """Any rows of signs are a board if the moves under them cannot be those of `rows`, the board above."""
    blocks = list(rows_of_signs(lines, start, stop))
    for block, end in zip(blocks, [*(each.start for each in blocks[1:]), stop], strict=False):
        _, snapshots = split_snapshots(
            uncover_moves(lines[block.end : end], rows), rows, allowance, block.end
        )
        if snapshots and is_stray(snapshots[0], rows):
            yield block


def is_stray(snapshot: Snapshot, rows: Sequence[str]) -> bool:
    """Whether it is a solution that does not win there, or has a move that cannot be made."""
    legal, wins = try_moves(rows, snapshot.moves)
    if is_solution(rows, snapshot):
        return not (legal and wins)
    return bool(rows) and not (legal or snapshot.reverse)


def rows_of_signs(lines: Sequence[str], start: int, stop: int) -> Iterator[ForeignBoard]:
    """Three or more lines that are not text, with one sign at least twice in each, and two kinds of piece."""
    while start + 2 < stop:
        line, end = lines[start], start + 1
        if line.endswith(":"):
            end = comment_end(lines, start, stop) + 1
        elif line and lines[end] and lines[end + 1] and not _is_text(line):
            signs = set(_plain(line)).difference(_FLOOR)
            walls = sorted(signs, key=lambda sign: (-line.count(sign), sign))[:_MOST_EDGE_SIGNS]
            ends = {wall: _end_of_signs(lines, start, stop, wall) for wall in walls}
            if ends and ends[wall := max(ends, key=ends.__getitem__)] > start + 2:
                end = ends[wall]
                if len(_pieces(lines[start:end], wall)) >= 2:
                    yield ForeignBoard(start, end, wall if wall in line else line.strip()[0])
        start = end


def is_picture(rows: Sequence[str], wall: str) -> bool:
    """Whether the walls hold a few kinds of piece, rather than a heading."""
    if not 2 <= len(_pieces(rows, wall)) <= _MOST_PIECES:
        return False
    insides = [row.strip().strip(wall) for row in rows]
    if rows[0] != rows[-1] or any(wall in inside.strip(wall + " ") for inside in insides):
        return True
    words = [word for word in _WORD.findall("\n".join(insides)) if len(set(word)) > 2]
    padded = all(inside[:1] == inside[-1:] == " " for inside in insides if inside)
    return not any(padded or word.istitle() for word in words)


def _walled_rows(lines: Sequence[str], start: int, stop: int, wall: str, floor: str) -> list[str]:
    """From `start` to the last solid one, without the floor outside."""
    rows: list[str] = []
    solid = 0
    for index in range(start, min(stop, start + MAX_SIDE)):
        row = _plain(lines[index]).replace(floor or " ", " ").strip(_FLOOR)
        if not row or {row[0], row[-1]} - {wall, "*"} or len(row) < 2:
            break
        rows.append(row)
        if not row.strip(wall + "*" + _FLOOR):
            solid = len(rows)
    return rows[:solid]


def _end_of_signs(lines: Sequence[str], index: int, stop: int, wall: str) -> int:
    while index < stop and _plain(lines[index]).count(wall) > 1 and not _is_text(lines[index]):
        index += 1
    return index


def _is_text(line: str) -> bool:
    """A comment, a field, moves, two words together, or a heading for moves."""
    text = line.strip()
    is_comment = text.startswith((";", "//", HIDDEN)) and text[0] != text[-1]
    return is_comment or bool(field(line)[1] or is_moves(line) or _PROSE.search(line))


def _plain(line: str) -> str:
    """Walls drawn as lines count as one sign."""
    return _LINE_ART.sub("|", line) if not line.isascii() or not line.strip("+- ") else line


def _pieces(rows: Sequence[str], wall: str) -> set[str]:
    return set("".join(rows)).difference(wall, _FLOOR)


def _holds_pieces(rows: Sequence[str], wall: str) -> bool:
    pieces = _pieces(rows, wall)
    if pieces - {"0"} <= _XSB_PIECES and pieces & set("@+pP") and pieces & set("$*bB"):
        return True
    return wall not in _RULE_SIGNS and is_picture(rows, wall)
