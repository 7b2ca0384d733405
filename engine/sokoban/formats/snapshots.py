"""The text after a board: the level's notes, then snapshots, each with its title and its notes."""

import re
from collections.abc import Sequence

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.lurd import MAX_MOVES, MOVES_HEADING
from engine.sokoban.formats.notes import (
    Notes,
    comment_end,
    field,
    is_known_field,
    read_notes,
    trimmed,
    words,
)
from engine.sokoban.formats.run_length import RunLengthError, expand
from engine.sokoban.snapshot import SHORTEST_BARE_SOLUTION, Snapshot, try_moves

NO_TITLE = ";"  # alone between blank lines, it keeps the note above it from being read as a title
HIDDEN_TITLE = "::Title: "  # for a snapshot's title that would be read as something else
is_moves = re.compile(r"(?:[0-9()*\[\] ]*+[lurdLURD]|[ *]*+\[[ *]*+\])[lurdLURD0-9()*\[\] ]*+").fullmatch
# A bracket would begin another snapshot; a last line may hold no more than a closing sign.
_continues = re.compile(
    r" *+(?!\[)(?:[0-9()*\[\] ]*+[lurdLURD][lurdLURD0-9()*\[\] ]*+|\*|[0-9(]*+[)\]]++\*?)"
).fullmatch
_WORD = re.compile(r"[lurdLURD][lurd]*+|[LURD]*+")


def split_snapshots(
    lines: Sequence[str], rows: Sequence[str], allowance: Allowance, line_number: int
) -> tuple[Sequence[str], tuple[Snapshot, ...]]:
    """The level's own lines, and its snapshots."""
    found: list[tuple[int, str, str, int]] = []  # the first line of each, its title and moves, and its end
    index = floor = 0
    while index < len(lines):
        line = lines[index]
        if line.endswith(":") and (end := comment_end(lines, index)) > index:
            index = floor = end + 1
        elif line and (opening := _opening(lines, index, floor, rows)):
            start, title, moves = opening
            end = index + 1
            while end < len(lines) and _continues(lines[end]):
                end += 1
            found.append((start, title, "".join([moves, *lines[index + 1 : end]]), end))
            index = floor = end
        else:
            index += 1
    if not found:
        return lines, ()
    snapshots = []
    for (_, title, moves, end), stop in zip(found, [*(each[0] for each in found[1:]), None], strict=True):
        if not moves.encode().isalpha():
            allowance.count_moves(_expansion_cost(moves), line_number)
        own = trimmed(lines[end:stop])
        notes = Notes.read_from(read_notes(own).text, own) if own else ""
        snapshots.append(Snapshot.from_text(moves, title=title, notes=notes))
    return lines[: found[0][0]], tuple(snapshots)


def may_be_words(line: str) -> bool:
    """Whether a line of the letters of moves could as well be text, such as "Lulu" or "L 2"."""
    text = line.strip()
    if len(text) > 4 * SHORTEST_BARE_SOLUTION or sum(map(str.isalpha, text)) >= SHORTEST_BARE_SOLUTION:
        return False
    return " " in text or text[-1:].isdigit() or bool(_WORD.fullmatch(text))


def inline_moves(line: str) -> tuple[str, str] | None:
    """The title and the moves of a line such as `Solution: uRR`."""
    title, colon, moves = line.rpartition(":")
    return (words(title), moves) if colon and is_moves(moves) and MOVES_HEADING.match(title) else None


def _opening(
    lines: Sequence[str], index: int, floor: int, rows: Sequence[str]
) -> tuple[int, str, str] | None:
    """If moves begin at this line: where their snapshot starts, its title, and the line's moves."""
    line = lines[index]
    if not (is_moves(line) or line == "*"):
        inline = inline_moves(line)
        return inline and (index, *inline)
    start, title = _title(lines, index, floor)
    if MOVES_HEADING.match(title):
        return start, title, line
    if line == "*" or (may_be_words(line) and not _reads_as_moves(line, rows)):
        return None
    return start, title, line


def _reads_as_moves(line: str, rows: Sequence[str]) -> bool:
    """Without its one vowel, it is no word."""
    text = line.strip()
    return (text.isalpha() and "u" not in text.lower()) or try_moves(rows, text.replace(" ", ""))[0]


def _title(lines: Sequence[str], index: int, floor: int) -> tuple[int, str]:
    """The last text line before the moves, if it is a heading, follows a blank line, or stands alone."""
    at = index - 1
    while at >= floor and not lines[at]:
        at -= 1
    if at < floor:
        return index, ""
    line, touches = lines[at], at == index - 1
    if line.startswith(HIDDEN_TITLE):
        return at, line.removeprefix(HIDDEN_TITLE)
    if line == NO_TITLE:
        return at, ""
    if words(line) and not is_known_field(line):
        apart = at > floor and not words(lines[at - 1])
        heading = MOVES_HEADING.match(line) and (touches or not field(line)[1])
        if heading or apart or (at == floor and touches):
            return at, words(line)
    return index, ""


def _expansion_cost(moves: str) -> int:
    try:
        return expand(moves.replace(" ", ""), MAX_MOVES)[1]
    except RunLengthError as error:
        return error.built
