"""The text after a board: the level's notes, then snapshots, each with its title and its notes."""

import re
from collections.abc import Sequence

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import is_wrapped_row
from engine.sokoban.formats.sok.notes import (
    HIDDEN,
    Notes,
    comment_end,
    field,
    is_known_field,
    read_notes,
    trimmed,
    words,
)
from engine.sokoban.lurd import (
    COMMENT_MARK,
    MAX_MOVES,
    MOVES_HEADING,
    RunLengthError,
    expand,
    without_punctuation,
)
from engine.sokoban.snapshot import SHORTEST_BARE_SOLUTION, Snapshot, try_moves

NO_TITLE = ";"  # alone between blank lines, it keeps the note above it from being read as a title
HIDDEN_TITLE = "::Title: "  # for a snapshot's title that would be read as something else
is_moves = re.compile(r"(?:[0-9()*\[\] ]*+[lurdLURD]|[ *]*+\[[ *]*+\])[lurdLURD0-9()*\[\] ]*+").fullmatch
# A bracket would begin another snapshot; a last line may hold no more than a closing sign.
_continues = re.compile(
    r" *+(?!\[)(?:[0-9()*\[\] ]*+[lurdLURD][lurdLURD0-9()*\[\] ]*+|\*|[0-9(]*+[)\]]++\*?)"
).fullmatch
_WORD = re.compile(r"[lurdLURD][lurd]*+|[LURD]*+")
_COMMENT = re.compile(rf" *+{COMMENT_MARK}?+ *+")
_MOVES_KEY = re.compile(r"moves|lurd", re.I)
_may_hold_moves = re.compile(r"""(?:.*:)?+[^A-Za-z]*+[lurdLURD][lurdLURD\W0-9]*+""").fullmatch
_MOST_EXPANSION = 100  # of run lengths, in a line that may be a mere note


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


def uncover_moves(lines: Sequence[str], rows: Sequence[str]) -> Sequence[str]:
    """The lines after a board, with moves taken out of comments, quotation marks, lists and `Key: value`.

    Such moves must stand under a heading, or win. Any others stay the notes that they seem to be.
    """
    if not any(map(_may_hold_moves, lines)):
        return lines
    plain: list[str] = []
    index = 0
    while index < len(lines):
        line, end = lines[index], index + 1
        if is_wrapped_row(line):  # what follows is of a level that was commented out
            return [*plain, *lines[index:]]
        found = None
        if line.endswith(":"):
            end = comment_end(lines, index) + 1
        if end == index + 1 and (covered := _covered(line)):
            label, moves = covered
            while end < len(lines) and (more := _continuation(lines[end], line)):
                moves.append(more)
                end += 1
            found = _uncovered(plain, label, "".join(moves), rows)
        plain += found or lines[index:end]
        index = end
    return plain


def _covered(line: str) -> tuple[str, list[str]] | None:
    """The label and the moves of a line that would be moves without its punctuation."""
    if not _may_hold_moves(line) or is_moves(line) or is_known_field(line) or line.startswith(HIDDEN):
        return None
    label, _, moves = line.rpartition(":")
    moves = without_punctuation(moves).strip()
    return (_uncommented(label), [moves]) if is_moves(moves) else None


def _continuation(line: str, first: str) -> str:
    """More moves, behind the same comment mark as the first line."""
    moves = without_punctuation(line).strip()
    return moves if _mark(line) == _mark(first) and _continues(moves) else ""


def _uncovered(above: list[str], label: str, moves: str, rows: Sequence[str]) -> list[str] | None:
    """Plain lines for a snapshot. A heading above loses its comment mark."""
    heading = label or _uncommented(above[-1] if above else "")
    if MOVES_HEADING.match(heading) and (label or not field(heading)[1]):
        if label:
            return [f"{label}: {moves}"]
        above[-1] = heading
        return [moves]
    if (may_be_words(moves) and not _MOVES_KEY.fullmatch(label)) or not _wins(moves, rows):
        return None
    return ["", label, moves] if label else ["", moves]


def _wins(moves: str, rows: Sequence[str]) -> bool:
    try:
        return all(
            try_moves(rows, expand(moves.replace(" ", ""), min(_MOST_EXPANSION * len(moves), MAX_MOVES))[0])
        )
    except RunLengthError:
        return False


def _mark(line: str) -> str:
    return line.removesuffix(_uncommented(line)).strip()


def _uncommented(line: str) -> str:
    return _COMMENT.sub("", line, count=1)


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
