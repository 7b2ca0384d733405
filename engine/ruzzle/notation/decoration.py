"""Takes off what people put around a board: a size line, comments, borders, brackets and quotes.

What is left has only tiles, bonus digits, white space, commas and `/`.
"""

import re

from engine.ruzzle.board import BLOCKED, MAX_SIDE, Size, check_size, is_tile, pair_tile
from engine.ruzzle.errors import BoardError
from engine.text import printable

_LETTER = r"[^\W\d_]"
_BLOCKS = "#■□▪█⬛"
_BARS = "|¦│┃║"
_OPENING, _CLOSING = "([{", ")]}"
_QUOTES = "\"'`“”‘’"
_SIGNS = f"/,;{BLOCKED}{_BLOCKS}{_BARS}{_OPENING}{_CLOSING}{_QUOTES}"

_COMMENT = re.compile(rf"^[ \t]*#+[ \t].*{_LETTER}{{3}}.*$|^```\w*$", re.MULTILINE)
_SIZE_LINE = re.compile(
    r"\s*(?:size[\s:=]+)?(\d{1,6})(?:(?:[ \t]*[x×,;][ \t]*|[ \t]+)(\d{1,6}))?(?:[\s/:,;]+|$)"
)
_RULE = re.compile(rf"(?:^|(?<=[/\n]))[-+=_~:\u2500-\u257f{_BARS} \t]+(?=[/\n]|$)")
_EMPTY_CELL = re.compile(rf"(?<=[{_BARS}])[ \t]+(?=[{_BARS}])|(?<=\[)[ \t]+(?=\])")
_QUOTED_TILE = re.compile(rf"[{_QUOTES}]({_LETTER}{{1,2}}[1-4]?|\.)[{_QUOTES}]")
_BRACKETED = re.compile(r"[(\[{][ \t]*([^\s\d,;/()\[\]{}]{1,2})([1-4]?)[ \t]*[)\]}]")
_DIVIDER = re.compile(f"[;{_BARS}]")
_QUOTED = re.compile(rf"[{_QUOTES}]([^{_QUOTES}\n]*)[{_QUOTES}]")
_CELL = re.compile(rf"[^\s,;{_BARS}{_QUOTES}()\[\]{{}}]+")
_SPECIAL_TILES = {
    "an either/or tile": re.compile(rf"{_LETTER}{{1,2}}[/\\]{_LETTER}{{1,2}}"),
    "a tile that only begins or ends a word": re.compile(rf"{_LETTER}{{2,3}}-|-{_LETTER}{{2,3}}"),
}
_BRACKETS_AS_ROW_BREAKS = str.maketrans(dict.fromkeys(_OPENING + _CLOSING, "\n"))


class UnfinishedError(BoardError):
    """Typing more may yet make this a board."""


def undecorated(text: str) -> tuple[str, Size | None]:
    """The bare text, and the size that its first line declares. `text` is folded."""
    text, size = _without_size_line(_COMMENT.sub(_blank, text))
    text = _RULE.sub(_blank, text)
    _check_signs(text)
    text = _EMPTY_CELL.sub(BLOCKED, re.sub(f"[{_BLOCKS}]", BLOCKED, text))
    text = re.sub(f"[{_QUOTES}]", " ", _QUOTED_TILE.sub(r" \1 ", text))
    return _without_dividers(_without_brackets(text)), size


def with_gaps_blocked(text: str) -> str:
    """Where rows are of one length only if their spaces count, each space is a blocked cell."""
    if " " not in text and '""' not in text:
        return text
    if quoted := _QUOTED.findall(text):
        are_tiles = max(map(len, quoted)) <= 2 and any(len(each.strip()) == 1 for each in quoted)
        if _have_gaps(quoted):
            return _QUOTED.sub(lambda row: row[0].replace(" ", BLOCKED), text)
        if are_tiles:
            return _QUOTED.sub(lambda tile: tile[0] if tile[1].strip() else f'"{BLOCKED}"', text)
        return text
    rows = [line.strip() for line in text.strip().split("\n")]
    if any(map(str.isalpha, rows)) and _have_gaps(rows):
        return "\n".join(rows).replace(" ", BLOCKED)
    return text


def _have_gaps(rows: list[str]) -> bool:
    """Spaces that only part tiles stand in the same places in each row, or part as many."""
    letters = "".join("".join(rows).split())
    if len(set(map(len, rows))) > 1 or len(rows[0]) > MAX_SIDE or not letters.isalpha():
        return False
    counts = {len(row.split()) for row in rows}
    return len({re.sub(r"\S", "x", row) for row in rows}) > 1 and (len(counts) > 1 or max(counts) < 3)


def special_tile_fault(text: str) -> str:
    """Names a tile such as Wordament's R/L or -ING, if it stands as one cell of a grid."""
    if not re.search(r"[-/\\]", text):
        return ""
    rows = [cells for line in re.split(r"\n|\]\s*,\s*\[", text) if len(cells := _CELL.findall(line)) > 1]
    plain = {len(row) for row in rows if all(len(cell) <= 2 for cell in row)}
    if len(rows) == 1 and text.count("/") <= 1:
        plain = {side * side for side in range(4, MAX_SIDE + 1)}
    for cell in (cell for row in rows if len(row) in plain for cell in row):
        for kind, pattern in _SPECIAL_TILES.items():
            if pattern.fullmatch(cell):
                return f"“{cell}” is {kind}, which neither Ruzzle nor Boggle has"
    return ""


def is_size_line(line: str) -> bool:
    return _SIZE_LINE.fullmatch(line.lower()) is not None


def _blank(match: re.Match[str]) -> str:
    """Spaces keep the position in a later message true."""
    return " " * len(match[0])


def _without_size_line(text: str) -> tuple[str, Size | None]:
    if not (line := _SIZE_LINE.match(text)):
        return text, None
    size = int(line[1]), int(line[2] or line[1])
    check_size(size)
    return _blank(line) + text[line.end() :], size


def _check_signs(text: str) -> None:
    for place, sign in enumerate(text):
        before, after = text[place - 1 : place], text[place + 1 : place + 2]
        is_bonus = sign in "1234" and (before.isalnum() or (before and before in _CLOSING))
        is_apostrophe = sign in _QUOTES and before.isalpha() and after.isalpha()
        if is_apostrophe or not (sign.isalpha() or sign.isspace() or sign in _SIGNS or is_bonus):
            advice = ""
            if sign in "-_*":
                advice = f"; a blocked cell is “{BLOCKED}”"
            elif sign.isdigit():
                advice = "; a bonus is 1 to 4, after its letter"
            raise BoardError(f"“{printable(sign)}” at position {place + 1} is not a letter{advice}")


def _without_brackets(text: str) -> str:
    """Brackets hold a tile or a row. Two letters in square ones are a row if every row is written so."""
    only_rows_of_two = all(len(group[1]) == 2 for group in _BRACKETED.finditer(text)) and not any(
        map(is_tile, _BRACKETED.sub("", text))
    )

    def tile(group: re.Match[str]) -> str:
        if len(group[1]) == 1:
            return group[1] + group[2]
        if not group[1].isalpha() or (only_rows_of_two and group[0][0] != "("):
            return group[0]
        if not (pair := pair_tile(group[1])):
            raise BoardError(f"the letters of {printable(group[0])} cannot share a tile")
        return pair + group[2]

    text = _BRACKETED.sub(tile, text)
    if re.search(r"\[\s*\[", text):  # indented JSON has a tile a line
        text = re.sub(r"\[[^\[\]]*\]", lambda row: row[0].replace("\n", " "), text)
    unclosed = sum(map(text.count, _OPENING)) - sum(map(text.count, _CLOSING))
    if unclosed > 0:
        raise UnfinishedError("a bracket is not closed")
    if unclosed < 0:
        raise BoardError("a bracket is not opened")
    if re.search(r"[^\s,;/()\[\]{}][(\[{]|[)\]}][^\s,;/()\[\]{}]", _DIVIDER.sub(" ", text)):
        raise BoardError("brackets within a row hold one tile, of one or two letters")
    return text.translate(_BRACKETS_AS_ROW_BREAKS)


def _without_dividers(text: str) -> str:
    """Bars and semicolons part tiles, but on a single line they part rows that have spaces of their own."""
    one_line = not re.search(r"[/\n]", text.strip())
    spaced = any(len(part.replace(",", " ").split()) > 1 for part in _DIVIDER.split(text))
    return _DIVIDER.sub("\n" if one_line and spaced else " ", text)
