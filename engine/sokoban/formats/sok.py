"""Text level files: XSB, SOK, and boards inside a post or a mail."""

import re
from collections.abc import Iterator, Sequence

from engine.sokoban.formats.allowance import Allowance
from engine.sokoban.formats.board import is_damaged_row, is_row, read_rows
from engine.sokoban.formats.notes import read_notes, split_title
from engine.sokoban.level import Collection, Level

_QUOTE = re.compile(r" *+>(?: ?>)*+")
_FENCE = re.compile(r"\s*(```\w*|~~~\w*|\[/?code\]|</?pre>)\s*", re.I)
_ODD_SPACES = {0xA0: " ", 0x2002: " ", 0x2007: " ", 0x202F: " ", 0x200B: None, 0x0C: None}


def read_text(text: str) -> Collection:
    lines = [_clean(line) for line in text.translate(_ODD_SPACES).split("\n")]
    allowance = Allowance()
    spans = list(_board_spans(lines, allowance))
    # The text before each board, and after the last.
    gaps = [
        [line for line in lines[start:end] if not line.startswith("::")]
        for start, end in zip([0, *(s[1] for s in spans)], [*(s[0] for s in spans), len(lines)], strict=True)
    ]
    splits = [split_title(gap, after_board=False) for gap in gaps[:1] if spans]
    titles_lead = bool(splits and splits[0][1])
    splits += [split_title(gap, after_board=True, titles_lead=titles_lead) for gap in gaps[1:-1]]
    splits.append((gaps[-1], "", ()))
    header = read_notes(splits[0][0], ("title", "collection", "set", "author"))
    author = header.fields.get("author") or header.fields.get("copyright", "")
    levels = []
    for index, (start, end) in enumerate(spans):
        _, title, above = splits[index]
        below = splits[index + 1][0]
        notes = read_notes([*above, *below])
        if not (title or titles_lead or notes.fields) and below and below[0].startswith(";"):
            title, notes = below[0].strip("; "), read_notes(below[1:])
        rows, faults = read_rows(lines[start:end], start + 1, allowance)
        levels.append(
            Level(
                rows,
                title=notes.fields.get("title", title),
                author=notes.fields.get("author", author),
                notes=notes.text,
                solutions=notes.solutions,
                line=start + 1,
                faults=faults,
            )
        )
    names = (header.fields.get(key) for key in ("collection", "set", "title"))
    return Collection(tuple(levels), title=next(filter(None, names), ""), author=author, notes=header.text)


def _clean(line: str) -> str:
    if quote := _QUOTE.match(line):
        line = line[quote.end() :]
    return "" if _FENCE.fullmatch(line) else line.expandtabs().rstrip()


def _board_spans(lines: Sequence[str], allowance: Allowance) -> Iterator[tuple[int, int]]:
    """The first line of each board, and the line after its last."""
    index = floor = 0
    while index < len(lines):
        if not is_row(lines[index]):
            index += 1
            continue
        start = end = index
        while start > floor and is_damaged_row(lines[start - 1]):
            start -= 1
        while end < len(lines) and _continues_board(lines, end):
            end += 1
        if _is_board(lines[start:end]):
            allowance.count_level(start + 1)
            yield start, end
        index = floor = end


def _continues_board(lines: Sequence[str], index: int) -> bool:
    line = lines[index]
    if is_row(line) or is_damaged_row(line):
        return True
    # Between two rows: an empty row written as floor, or a row that has lost more than a symbol.
    between = index + 1 < len(lines) and is_row(lines[index + 1])
    return between and (line.strip() in ("-", "_") or (line.lstrip()[:1] == "#" and line[-1] == "#"))


def _is_board(lines: Sequence[str]) -> bool:
    """A line or two of `#` or `*` is a rule in the prose, unless it holds a board's pieces."""
    text = "".join(lines)
    return "#" in text and (len(lines) > 2 or "|" in text or any(piece in text for piece in "@$"))
