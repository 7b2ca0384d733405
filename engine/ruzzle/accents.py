"""The accents that a board or a lock loses when it is read by one language's rules and played in another.

A `Board` is equal to any other with its tiles, so what was typed travels unseen, in its rows.
"""

import inspect
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter

from engine.ruzzle.board import Board, Square
from engine.ruzzle.languages import fold
from engine.ruzzle.rules import Rules


class AccentWarning(UserWarning):
    """A board was read by rules that drop accents, and the list's language has tiles for them."""


class _FoldedRows(tuple[str, ...]):
    typed = ""  # a letter for each cell


class _FoldedTile(str):
    typed = ""


def remember_accents(board: Board, typed: Board | None) -> Board:
    """`typed` is the same text, read with every accent kept."""
    if typed is None or typed.size != board.size or typed == board:
        return board
    rows = _FoldedRows(board.rows)
    rows.typed = typed.letters
    return Board(rows, bonus=board.bonus)


def tile_at(board: Board, square: Square) -> str:
    """`board[square]`, which still knows how it was typed."""
    if not isinstance(board.rows, _FoldedRows):
        return board[square]
    tile = _FoldedTile(board[square])
    tile.typed = board.rows.typed[square[0] * board.size[1] + square[1]]
    return tile


def played_boards(boards: Iterable[Board], language: str, rules: Rules | None) -> list[Board]:
    """Warns of lost accents, which come back unless the caller has given `rules`."""
    boards = list(boards)
    if _FoldedRows not in map(type, map(attrgetter("rows"), boards)):  # no Python code for each board
        return boards
    whole = [_restored_board(board, language) for board in boards]
    if pair := next((pair for pair in zip(boards, whole, strict=True) if pair[0] != pair[1]), None):
        _warn(f"board {pair[1]}", str(pair[0]), language, rules)
    return whole if rules is None else [replace(board, rows=tuple(board.rows)) for board in boards]


def played_board(board: Board, language: str, rules: Rules | None) -> Board:
    return played_boards([board], language, rules)[0]


def played_locks(locked: Mapping[Square, str], language: str, rules: Rules | None) -> dict[Square, str]:
    """As `played_boards`."""
    plain = {square: str(tile) for square, tile in locked.items()}
    whole = {square: _restored(str(t), getattr(t, "typed", ""), language) for square, t in locked.items()}
    if square := next((square for square in plain if plain[square] != whole[square]), None):
        _warn(f"the locked tile {whole[square]}", plain[square], language, rules)
    return whole if rules is None else plain


def _restored(tile: str, typed: str, language: str) -> str:
    return typed if not typed.isascii() and fold(typed, language) == typed else tile


def _restored_board(board: Board, language: str) -> Board:
    if not isinstance(board.rows, _FoldedRows) or not board.rows.typed:
        return board
    pairs = zip(board.letters, board.rows.typed, strict=True)
    letters = "".join(_restored(tile, typed, language) for tile, typed in pairs)
    return replace(Board.from_letters(letters, columns=board.size[1]), bonus=board.bonus)


def _warn(what: str, read_as: str, language: str, rules: Rules | None) -> None:
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("engine."):  # name the caller's line
        frame, level = frame.f_back, level + 1
    played = "with" if rules is None else "without"
    warnings.warn(
        f"{what} was read as {read_as}, by rules that drop its accents, and is played {played} them; "
        f"read it with rules=Rules(language={language!r})",
        AccentWarning,
        stacklevel=level,
    )
