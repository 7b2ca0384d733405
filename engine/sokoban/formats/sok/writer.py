"""Writes collections as SOK text. Each part takes the first form that reads back as it should."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import clean_lines, is_row
from engine.sokoban.formats.sok.board_finder import BoardFinder
from engine.sokoban.formats.sok.foreign_boards import boards_by_moves, foreign_boards, is_stray, rows_of_signs
from engine.sokoban.formats.sok.notes import (
    HIDDEN,
    Notes,
    comment_end,
    field,
    is_known_field,
    read_notes,
    words,
)
from engine.sokoban.formats.sok.reader import LEVEL_KEYS, read_header
from engine.sokoban.formats.sok.snapshots import (
    HIDDEN_TITLE,
    NO_TITLE,
    inline_moves,
    is_moves,
    may_be_words,
    uncover_moves,
)
from engine.sokoban.level import Collection, Level
from engine.sokoban.lurd import MOVES_HEADING
from engine.sokoban.snapshot import Snapshot, try_moves
from engine.text import normalize

_SAMPLE_BOARD = ("#####", "#@$.#", "#####")


def write_collection(collection: Collection) -> str:
    header = _header(collection)
    levels = [
        (_title_line(level.title), level, _text_below(level, collection.author))
        for level in collection.levels
    ]
    has_text = bool(header) or any(below for _, _, below in levels) or any(title for title, _, _ in levels)
    blocks = [header]
    for title, level, below in levels:
        blocks.append([title or NO_TITLE] if has_text else [])
        # Other programs look for the title and the author right under the board.
        apart = [""] if below and below[0] and field(below[0])[0] not in LEVEL_KEYS else []
        blocks.append([*(row.rstrip() or "-" for row in level.rows), *apart, *below])
    return "\n".join("\n".join(block) + "\n" for block in blocks if block)


def _header(collection: Collection) -> list[str]:
    title, author = _one_line(collection.title), _one_line(collection.author)

    def with_keys(lines: Sequence[str]) -> list[str]:
        read = read_header(lines)
        wanted = {"collection": (title, read.title), "author": (author, read.author)}
        return _with_fields(lines, {key: new for key, (new, old) in wanted.items() if new != old})

    def reads_back(lines: Sequence[str], text: str) -> bool:
        read = read_header(lines)
        same = (read.title, read.author, read.notes) == (title, author, text)
        return same and not any(boards_by_moves(lines, 0, len(lines), (), Allowance()))

    return _notes(collection.notes, with_keys, reads_back)


def _text_below(level: Level, collection_author: str) -> list[str]:
    title, author = _one_line(level.title), _one_line(level.author)
    old_line = level.notes.title_line if isinstance(level.notes, Notes) else ""
    line_is_enough = old_line == title == _title_line(title)
    snapshots = [snapshot for snapshot in level.snapshots if snapshot.text.strip()]

    def implied(fields: Mapping[str, str]) -> dict[str, str]:
        inherited = author if author == _one_line(collection_author) else ""
        return {
            "title": fields.get("title", title * line_is_enough),
            "author": fields.get("author", inherited),
        }

    def with_keys(lines: Sequence[str]) -> list[str]:
        old = implied(read_notes(lines).fields)
        return _with_fields(
            lines, {k: new for k, new in (("title", title), ("author", author)) if new != old[k]}
        )

    def reads_back(lines: Sequence[str], text: str) -> bool:
        read = read_notes(lines, LEVEL_KEYS)
        same_keys = implied(read.fields) == {"title": title, "author": author}
        return same_keys and read.text == text and _stay_notes(lines, level.rows, snapshots[:1])

    lines = _notes(level.notes, with_keys, reads_back) + _overruled_title(level)
    has_notes = bool(lines) and not is_known_field(lines[-1])
    for after, snapshot in enumerate(snapshots, 1):
        reads = partial(_snapshot_notes_read_back, level.rows, snapshots[after : after + 1])
        notes = _notes(snapshot.notes, list, reads)
        lines += ["", *_snapshot(snapshot, level, has_notes), *notes]
        has_notes = bool(notes)
    return lines


def _overruled_title(level: Level) -> list[str]:
    """A line that stood over the board, and lost to `Title:`, stays as a hidden line."""
    notes = level.notes
    if not (isinstance(notes, Notes) and (label := words(notes.title_line))):
        return []
    title = read_notes(notes.lines).fields.get("title")
    return [f"{HIDDEN} {label}"] if title and label not in (title, words(_title_line(title))) else []


def _snapshot(snapshot: Snapshot, level: Level, after_notes: bool) -> list[str]:
    title, moves = _one_line(snapshot.title), _one_line(snapshot.text)
    if may_be_words(moves) and not MOVES_HEADING.match(title) and not try_moves(level.rows, moves)[0]:
        moves = f"({moves})" if "u" in moves.lower() or not moves.isalpha() else moves
    if not title:
        return [NO_TITLE, moves] if after_notes else [moves]
    return [title if _is_plain(title) else HIDDEN_TITLE + title, moves]


def _snapshot_notes_read_back(
    rows: Sequence[str], following: Sequence[Snapshot], lines: Sequence[str], text: str
) -> bool:
    joins_moves = bool(lines) and not any(map(str.isalpha, lines[0])) and bool(set(lines[0]) & set("*)]"))
    return read_notes(lines).text == text and _stay_notes(lines, rows, following) and not joins_moves


def _title_line(title: str) -> str:
    """The line over the board, for programs such as YASS that read no `Title:`; nothing if none would do."""
    title = _one_line(title)
    for line in (title, f"; {title}"):
        if title and _is_plain(line, title) and not (line == title and MOVES_HEADING.match(line)):
            return line.replace(": ", ":\xa0")  # YASS skips a line with a colon and a plain space
    return ""


def _is_plain(line: str, title: str = "") -> bool:
    """Whether the line, standing alone, is read as this title and as nothing else."""
    if words(line) != (title or line) or clean_lines(line) != [line]:
        return False
    return not (is_row(line) or is_known_field(line) or is_moves(line) or inline_moves(line) or line == "*")


def _notes(
    notes: str,
    with_keys: Callable[[Sequence[str]], list[str]],
    reads_back: Callable[[Sequence[str], str], bool],
) -> list[str]:
    for form, text in _forms(notes):
        lines = with_keys(form)
        if reads_back(lines, text) and _holds_no_board(lines):
            break
    return lines


def _forms(notes: str) -> Iterator[tuple[Sequence[str], str]]:
    """Ways to write notes, best first, each with the text that it should give."""
    if isinstance(notes, Notes):
        yield notes.lines, notes
    text = "\n".join(map(str.rstrip, normalize(notes).expandtabs().split("\n"))).strip("\n")
    lines = text.split("\n") if text else []
    yield lines, text
    yield ["Comment:", *lines, "Comment-End:"], text
    yield list(map(_as_comment, lines)), text


def _as_comment(line: str) -> str:
    is_read_otherwise = is_known_field(line) or inline_moves(line)
    return line and (f"Comment: {line.strip()}" if is_read_otherwise else f"; {line}")


def _with_fields(lines: Sequence[str], fields: dict[str, str]) -> list[str]:
    """A key that is there keeps its place; a new one comes first. An empty value removes it."""
    changed = list(lines)
    for key, value in reversed(fields.items()):
        at = read_notes(changed).places.get(key)
        changed[slice(0, 0) if at is None else slice(at, at + 1)] = [f"{key.title()}: {value}"] * bool(value)
    return changed


def _stay_notes(lines: Sequence[str], rows: Sequence[str], following: Sequence[Snapshot]) -> bool:
    """They hold no moves, and no picture that the snapshot after them would show to be a board."""
    has_picture = any(rows_of_signs(lines, 0, len(lines)))
    return not (
        _holds_moves(lines, rows) or (has_picture and any(is_stray(each, rows) for each in following))
    )


def _holds_moves(lines: Sequence[str], rows: Sequence[str]) -> bool:
    index, lines = 0, uncover_moves(lines, rows)
    while index < len(lines):
        if is_moves(lines[index]) or lines[index] == "*" or inline_moves(lines[index]):
            return True
        index = comment_end(lines, index) + 1
    return False


def _holds_no_board(lines: Sequence[str]) -> bool:
    """Nor anything else that is taken out before notes are read."""
    if lines and clean_lines("\n".join(lines)) != list(lines):
        return False
    if any(foreign_boards(lines, 0, len(lines))):
        return False
    return (
        not any(map(is_row, lines)) or len(BoardFinder([*_SAMPLE_BOARD, "", *lines], Allowance()).boards) == 1
    )


def _one_line(value: str) -> str:
    if value.isascii() and value.isprintable():
        return value.strip()
    text = " ".join(filter(None, map(str.strip, normalize(value).split("\n")))).replace("\t", " ")
    return clean_lines(f":{text}")[0][1:].strip()
