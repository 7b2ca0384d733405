"""Text level files: XSB, SOK, and boards inside a post or a mail."""

from collections.abc import Sequence
from itertools import pairwise

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import clean_lines, read_rows, unwrap_rows
from engine.sokoban.formats.sok.board_finder import BoardFinder, Span
from engine.sokoban.formats.sok.foreign_boards import boards_by_moves
from engine.sokoban.formats.sok.notes import Notes, read_notes, trimmed
from engine.sokoban.formats.sok.snapshots import split_snapshots, uncover_moves
from engine.sokoban.formats.sok.titles import Gap, Parts, Titles
from engine.sokoban.level import Collection, Level, LevelError
from engine.text import plural

LEVEL_KEYS = ("title", "author")
_Board = tuple[tuple[str, ...], tuple[str, ...]]  # its rows and its faults


def read_text(text: str, scale: int = 1) -> Collection:
    lines = clean_lines(text)
    allowance = Allowance(scale)
    finder = BoardFinder(lines, allowance)
    if not finder.boards:
        lines = unwrap_rows(lines)
        finder = BoardFinder(lines, allowance)
    foreign = {(board.start, board.end): board.fault for board in finder.foreign()}
    if not finder.boards:
        if foreign:
            raise LevelError(next(iter(foreign.values())))
        return read_header(lines)
    found: dict[Span, _Board] = {span: ((), (fault,)) for span, fault in foreign.items()}
    found |= {(start, end): read_rows(lines[start:end], start + 1, allowance) for start, end in finder.boards}
    spans = sorted(found)
    for above, below in pairwise([(0, 0), *spans, (len(lines), len(lines))]):
        if below[0] - above[1] > 3:  # room for three rows and their moves
            rows = found[above][0] if above in found else ()
            for board in boards_by_moves(lines, above[1], below[0], rows, allowance):
                allowance.count_level(board.start + 1)
                found[board.start, board.end] = (), (board.fault,)
    spans = sorted(found)
    boards = [found[span] for span in spans]
    stops = [*(start for start, _ in spans), len(lines)]
    gaps = [Gap(lines[: stops[0]], None)]
    gaps += (
        Gap(uncover_moves(lines[span[1] : stop], board[0]), board[0])
        for span, stop, board in zip(spans, stops[1:], boards, strict=True)
    )
    titles = Titles(gaps)
    header = read_header(titles.parts[0].earlier)
    levels = tuple(
        _level(board, start + 1, above, below.earlier, header.author, allowance)
        for board, start, above, below in zip(boards, stops, titles.parts, titles.parts[1:], strict=False)
    )
    notices = [f"the place of the titles is unclear: {titles.doubt}"] if titles.doubt else []
    if drawings := finder.drawings:
        kept = plural(len(drawings), "drawing")
        notices.append(f"line {drawings[0][0] + 1}: {kept} with no player kept in the notes, not as a level")
    return Collection(
        levels, title=header.title, author=header.author, notes=header.notes, notices=tuple(notices)
    )


def read_header(lines: Sequence[str]) -> Collection:
    lines = trimmed(lines)
    text, fields, _ = read_notes(lines, ("collection", "set", *LEVEL_KEYS))
    return Collection(
        (),
        title=fields.get("collection") or fields.get("set") or fields.get("title", ""),
        author=fields.get("author") or fields.get("copyright", ""),
        notes=Notes.read_from(text, lines),
    )


def _level(
    board: _Board, line: int, above: Parts, below: Sequence[str], author: str, allowance: Allowance
) -> Level:
    rows, faults = board
    own, snapshots = split_snapshots(below, rows, allowance, line) if any(below) else ((), ())
    own = [*trimmed(above.notes), *trimmed(own)]
    text, fields, _ = read_notes(own, LEVEL_KEYS)
    return Level(
        rows,
        title=fields.get("title", above.title),
        author=fields.get("author", author),
        notes=Notes.read_from(text, own, above.title_line),
        snapshots=snapshots,
        line=line,
        faults=faults,
    )
