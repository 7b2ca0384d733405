"""The notation for boards: reads a person's text, whole or partly typed, and writes it.

Some text can be read in several ways. The first reading that makes a board counts, and the first of all is
a letter a tile, so that a two-letter tile is only ever guessed where the text would otherwise be refused.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import isqrt

from engine.ruzzle.board import (
    BLOCKED,
    MAX_SIDE,
    Board,
    Bonus,
    Size,
    Square,
    check_size,
    pair_tile,
    require_plain,
    written,
)
from engine.ruzzle.errors import BoardError
from engine.ruzzle.languages import OTHER, capitals, fold
from engine.ruzzle.notation.bonus_layout import BONUS_DIGITS, DIGIT_OF, parse_bonus, split_layout
from engine.ruzzle.notation.decoration import (
    UnfinishedError,
    special_tile_fault,
    undecorated,
    with_gaps_blocked,
)
from engine.ruzzle.rules import DEFAULT_RULES, Game, Rules
from engine.text import normalize, plural

MAX_TEXT = 10_000
_SQUARES = {side * side: (side, side) for side in range(4, MAX_SIDE + 1)}
_ROW_BREAK = re.compile(r"[/\n]")
_SEPARATORS = re.compile(r"[\s/,]")
_MARKED_TILE = re.compile(r"(\D)(\d*)")
_NO_DIGITS = str.maketrans("", "", "".join(BONUS_DIGITS))
_QU = str(pair_tile("qu"))

_Lines = list[list[str]]  # each line's parts, which have tiles and bonus digits

_FREE_SIGNS = re.compile(r"[.?_*-]")
_FREE_TILE = "ǂ"  # a letter that no language here has, so that the board reader can take the layout


@dataclass(frozen=True)
class BoardEntry:
    """What some text says so far. Either `board` is set, or `hint` says what is missing or wrong."""

    letters: str  # the tiles typed so far, in lower case, without separators or stray characters
    board: Board | None = None
    hint: str = ""
    mistaken: bool = False  # typing more will not help
    bonus: Mapping[Square, Bonus] = field(default_factory=dict, hash=False)


def interpret_board(text: str, *, rules: Rules = DEFAULT_RULES, size: Size = (4, 4)) -> BoardEntry:
    """Never raises for any text. Letters with no break between rows fill `size`, or a larger square."""
    if len(text) > MAX_TEXT:
        return BoardEntry("", hint=f"longer than the limit of {MAX_TEXT:,} characters", mistaken=True)
    check_size(size)
    if text.isascii() and text.isalpha() and len(text) == size[0] * size[1]:  # a short cut for long files
        letters = fold(text, rules.language)
        return BoardEntry(letters, Board.from_letters(letters, columns=size[1]))
    entry = _interpret(normalize(text), rules, size)
    if entry.board is None or text.isascii():
        return entry
    typed = _interpret(normalize(text), replace(rules, language=OTHER), size).board
    if typed is None or typed.size != entry.board.size or typed == entry.board:
        return entry
    return replace(entry, board=replace(entry.board, typed=typed.letters))


def parse_board(text: str, *, rules: Rules = DEFAULT_RULES, size: Size = (4, 4)) -> Board:
    entry = interpret_board(text, rules=rules, size=size)
    if entry.board is None:
        shown = text.strip() if len(text) <= 80 else text[:80] + "…"
        raise BoardError(f"board {shown!r}: {entry.hint}")
    return entry.board


def write_board(board: Board, bonus: Mapping[Square, Bonus] | None = None) -> str:
    """Text that `parse_board` reads as this board with these bonus tiles, or else with its own."""
    marks, (rows, columns) = board.bonus if bonus is None else bonus, board.size
    size_line = "" if rows > 1 else f"1x{columns}/"  # a lone row would look unfinished
    return size_line + write_tiles(board.letters, marks, columns, row_break="/")


def write_tiles(tiles: str, bonus: Mapping[Square, Bonus], columns: int, *, row_break: str = "") -> str:
    """As `write_board`, for tiles that need not fill a board."""
    text = ""
    for cell, tile in enumerate(tiles):
        mark = bonus.get(divmod(cell, columns)) if tile != BLOCKED else None
        text += (row_break if cell and not cell % columns else "") + tile + (DIGIT_OF[mark] if mark else "")
    return written(text)


def _interpret(text: str, rules: Rules, size: Size) -> BoardEntry:
    text, layout = split_layout(text) if "\n" in text else (text, "")
    entry = _interpret_tiles(with_gaps_blocked(text), rules, size)
    if not (layout and entry.board):
        return entry
    try:
        bonus = {**parse_bonus(layout, entry.board), **entry.bonus}
    except BoardError as error:
        advice = "write a digit after each bonus tile's letter, or give `ruzzle words` the layout as --bonus"
        return BoardEntry(entry.letters, hint=f"{error}; {advice}", mistaken=True)
    return replace(entry, board=replace(entry.board, bonus=bonus), bonus=bonus)


def _interpret_tiles(text: str, rules: Rules, size: Size) -> BoardEntry:
    entry = _read(fold(text, rules.language), rules, size)
    if entry.board is None and (bracketed := _bracket_pairs(text)):
        other = _read(fold(bracketed, rules.language), rules, size)
        entry = other if other.board else entry
    if entry.board is None:
        if fault := special_tile_fault(text):
            return replace(entry, hint=fault, mistaken=True)
        for sign in text:
            if len(tiles := fold(sign, rules.language)) > 1:
                shown = capitals(" ".join(tiles), rules.language)
                return replace(entry, hint=f"{entry.hint}; {sign} is the tiles {shown}")
    return entry


def _bracket_pairs(text: str) -> str:
    """`O(Th)L` for `OThL`; or nothing, unless each small letter follows a capital."""
    signs = list(text)
    for place, sign in enumerate(text):
        if sign.islower() and not text[place - 1 : place].isdigit():  # the x of a size line
            if not text[place - 1 : place].isupper():
                return ""
            signs[place - 1 : place + 1] = "(" + text[place - 1], sign + ")"
    return "".join(signs) if signs != list(text) else ""


def _read(text: str, rules: Rules, size: Size) -> BoardEntry:
    bare, declared = text, None
    if not _SEPARATORS.sub("", text).isalpha():
        try:
            bare, declared = undecorated(text)
        except BoardError as error:
            letters = "".join(filter(str.isalpha, text))
            return BoardEntry(letters, hint=str(error), mistaken=not isinstance(error, UnfinishedError))
    if rules.game is Game.BOGGLE:
        bare = bare.replace(_QU, "q")
    lines = [parts for line in _ROW_BREAK.split(bare) if (parts := line.replace(",", " ").split())]
    for rows in _readings(lines, rules, in_cells=bare != text):
        if (entry := _fit(rows, size, declared)).board:
            return entry
    return _fit(_likeliest_rows(lines, rules), size, declared)


def _readings(lines: _Lines, rules: Rules, *, in_cells: bool) -> Iterator[list[str]]:
    """`in_cells` if borders or brackets were drawn, so that two letters in one of them belong together."""
    if in_cells and len(lines) > 1 and min(map(len, lines)) > 1 and (rows := _tile_rows(lines, rules)):
        yield rows
    yield (rows := _letter_rows(lines))
    if rules.game is Game.BOGGLE:
        yield _with_qu_tile(rows)
    if rows := _tile_rows(lines, rules):
        yield rows


def _likeliest_rows(lines: _Lines, rules: Rules) -> list[str]:
    """The reading to explain, when none makes a board."""
    lengths = [len(part.translate(_NO_DIGITS)) for line in lines for part in line]
    if 2 * lengths.count(1) > len(lengths) and (rows := _tile_rows(lines, rules)):
        return rows
    rows = _letter_rows(lines)
    return _with_qu_tile(rows) if rules.game is Game.BOGGLE else rows


def _letter_rows(lines: _Lines) -> list[str]:
    parts = [part for line in lines for part in line]
    kinds = {part.translate(_NO_DIGITS) for part in parts}
    if all(len(part) == 1 or part == "qu" for part in kinds) and kinds != {"qu"}:
        return ["".join(line) for line in lines]  # spaces between tiles, not between rows
    return parts


def _with_qu_tile(rows: list[str]) -> list[str]:
    return [re.sub(r"q(\d*)u", r"q\1", row) for row in rows]


def _tile_rows(lines: _Lines, rules: Rules) -> list[str]:
    """Each part as one tile; or no rows, if some part cannot be one."""
    if all(len(line) == 1 for line in lines):
        return []
    rows = []
    for line in lines:
        row = ""
        for part in line:
            letters = part.rstrip("".join(BONUS_DIGITS))
            if not (tile := letters if len(letters) == 1 else pair_tile(letters)):
                return []
            row += tile + part[len(letters) :]
        rows.append(row.replace(_QU, "q") if rules.game is Game.BOGGLE else row)
    return rows


def _fit(marked_rows: list[str], size: Size, declared: Size | None) -> BoardEntry:
    rows = [row.translate(_NO_DIGITS) for row in marked_rows]
    letters = "".join(rows)
    if len(rows) <= 1:
        size = declared or size
        if not declared and len(letters) > size[0] * size[1]:
            size = _SQUARES.get(len(letters), size)
        hint, mistaken = _unbroken_fault(len(letters), size, may_grow=not declared)
    else:
        hint, mistaken = _rows_fault(rows, declared)
        size = size if hint else (len(rows), len(rows[0]))
    bonus = {} if rows == marked_rows else _bonus("".join(marked_rows), size)
    if hint:
        return BoardEntry(letters, hint=hint, mistaken=mistaken, bonus=bonus)
    rows = [letters[start : start + size[1]] for start in range(0, len(letters), size[1])]
    return BoardEntry(letters, Board(tuple(rows), bonus=bonus), bonus=bonus)


def _bonus(marked: str, size: Size) -> dict[Square, Bonus]:
    tiles = _MARKED_TILE.findall(marked)[: size[0] * size[1]]
    return {divmod(cell, size[1]): BONUS_DIGITS[marks[-1]] for cell, (_, marks) in enumerate(tiles) if marks}


def _unbroken_fault(count: int, size: Size, *, may_grow: bool) -> tuple[str, bool]:
    """A hint, or none, and whether it tells of a mistake."""
    wanted = size[0] * size[1]
    if count <= wanted:
        return f"{count} of {wanted} letters: {wanted - count} to go" if count < wanted else "", False
    hint = f"{count} letters, but a {size[0]}x{size[1]} board has {wanted}"
    if not may_grow:
        return hint, True
    side = max(isqrt(count) + 1, 4)
    square = f" and {side}x{side} has {side * side}" if side <= MAX_SIDE else ""
    return f"{hint}{square}; for another size put / between rows", not square


def _rows_fault(rows: list[str], declared: Size | None) -> tuple[str, bool]:
    height, width = len(rows), len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            hint = f"row {number} has {plural(len(row), 'letter')}, but row 1 has {width}"
            return hint, number < height or len(row) > width
    if max(height, width) > MAX_SIDE:
        return f"{height}x{width} is too large: the limit is {MAX_SIDE}x{MAX_SIDE}", True
    if declared and declared not in ((height, width), (width, height)):  # some files give the width first
        hint = f"the size line says {declared[0]}x{declared[1]}, but the rows make {height}x{width}"
        return hint, width != declared[1] or height > declared[0]
    return "", False


def parse_locks(text: str, *, rules: Rules | None = None) -> tuple[Size, dict[Square, str]]:
    """Read a board in which a dot is a free tile and `#` a blocked cell, such as `s.../.e../..../...#`.

    Without `rules` the accents stay, and the problem's language decides which of them are played.
    """
    try:
        board = parse_board(_FREE_SIGNS.sub(_FREE_TILE, text), rules=rules or Rules(language=OTHER))
    except BoardError as error:
        raise BoardError(str(error).replace(_FREE_TILE, ".")) from error
    require_plain(board.letters)
    squares = (divmod(cell, board.size[1]) for cell in range(len(board.letters)))
    return board.size, {square: board[square] for square in squares if board[square] != _FREE_TILE}
