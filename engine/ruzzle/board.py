"""A rectangle of tiles, and its geometry. A cell is a tile's index, counted row by row.

A board keeps one character a cell, so a two-letter tile such as Th is a character of a private use plane.
That character is never stored or shown: `written` gives the notation, and `Rules.spelling` the letters.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import Self

from engine.ruzzle.errors import BoardError

MAX_SIDE = 8

Square = tuple[int, int]  # row, column
Size = tuple[int, int]  # rows, columns

BLOCKED = "."

_CODES = chain(
    range(0x61, 0x7B), range(0xDF, 0x180), (0x219, 0x21B), range(0x3AC, 0x3CF), range(0x430, 0x460)
)
_PAIRABLE = "".join(filter(str.islower, map(chr, _CODES)))  # Latin, Greek and Cyrillic
_FIRST_PAIR = 0xF0000
_PAIR = re.compile(f"[{chr(_FIRST_PAIR)}-{chr(_FIRST_PAIR + len(_PAIRABLE) ** 2 - 1)}]")


class Bonus(StrEnum):
    DL = "DL"
    TL = "TL"
    DW = "DW"
    TW = "TW"

    @property
    def letter_factor(self) -> int:
        return {"DL": 2, "TL": 3}.get(self, 1)

    @property
    def word_factor(self) -> int:
        return {"DW": 2, "TW": 3}.get(self, 1)


@dataclass(frozen=True, order=True, slots=True)
class Board:
    """Rows with one character a tile. `parse_board` makes one from a person's text.

    A tile is a lower-case letter, `.` for a blocked cell, or two letters, which are given as `(th)` and kept
    as one character. `bonus` holds the bonus tiles that were written with it, and `typed` its letters as they
    were written, if reading dropped accents. No comparison looks at either.
    """

    rows: tuple[str, ...]
    bonus: Mapping[Square, Bonus] = field(default_factory=dict, compare=False, repr=False, kw_only=True)
    typed: str = field(default="", compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if "(" in (letters := self.letters):
            object.__setattr__(self, "rows", tuple(map(from_written, self.rows)))
            letters = self.letters
        check_size(self.size if self.rows else (0, 0))
        all_tiles = letters.isalpha() or all(map(is_tile, letters))
        if len(set(map(len, self.rows))) > 1 or not all_tiles or letters != letters.lower():
            raise BoardError(f"{str(self)!r} is not a rectangle of lower-case letters")

    @classmethod
    def from_letters(cls, letters: str, *, columns: int = 4) -> Self:
        check_size((1, columns))
        letters = from_written(letters) if "(" in letters else letters
        return cls(tuple(letters[start : start + columns] for start in range(0, len(letters), columns)))

    @classmethod
    def from_stored(cls, text: str) -> Self:
        """The inverse of `str`."""
        return cls(tuple(text.split("/")))

    @property
    def size(self) -> Size:
        return len(self.rows), len(self.rows[0])

    @property
    def letters(self) -> str:
        return "".join(self.rows)

    def canonical(self) -> Self:
        """The same board for all its rotations and reflections: the first of them in alphabetical order."""
        letters = self.letters
        first = min("".join(letters[cell] for cell in order) for order in symmetries(self.size))
        return self.from_letters(first, columns=self.size[1])

    def __getitem__(self, square: Square) -> str:
        return self.rows[square[0]][square[1]]

    def __str__(self) -> str:
        return written("/".join(self.rows))


def check_size(size: Size) -> None:
    if not all(1 <= side <= MAX_SIDE for side in size):
        raise BoardError(f"a board has 1 to {MAX_SIDE} rows and columns, not {size[0]}x{size[1]}")


def parse_size(text: str) -> Size:
    match = re.fullmatch(r"\s*(\d{1,6})\s*[xX×]\s*(\d{1,6})\s*", text)
    if not match:
        raise BoardError(f"{text!r} is not a size: give rows x columns, as in 4x4")
    size = int(match[1]), int(match[2])
    check_size(size)
    return size


@cache
def neighbours(size: Size) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells that touch it."""
    squares = [divmod(cell, size[1]) for cell in range(size[0] * size[1])]
    return tuple(
        tuple(cell for cell, (r, c) in enumerate(squares) if max(abs(r - row), abs(c - column)) == 1)
        for row, column in squares
    )


def neighbour_masks(size: Size) -> list[int]:
    """The same as bits, for the kernels."""
    return [sum(1 << cell for cell in cells) for cells in neighbours(size)]


@cache
def symmetries(size: Size) -> tuple[tuple[int, ...], ...]:
    """The cells in reading order, for each rotation and reflection that keeps the board's shape."""
    rows, columns = size
    orders = []
    for down in (range(rows), range(rows)[::-1]):
        for across in (range(columns), range(columns)[::-1]):
            orders.append(tuple(row * columns + column for row in down for column in across))
            if rows == columns:
                orders.append(tuple(row * columns + column for column in across for row in down))
    return tuple(orders)


def pair_tile(letters: str) -> str | None:
    """The tile with these two lower-case letters, if they can share one."""
    if len(letters) != 2 or not all(letter in _PAIRABLE for letter in letters):
        return None
    first, second = map(_PAIRABLE.index, letters)
    return chr(_FIRST_PAIR + first * len(_PAIRABLE) + second)


def has_pair(tiles: str) -> bool:
    return not tiles.isascii() and _PAIR.search(tiles) is not None


def is_tile(sign: str) -> bool:
    return sign.isalpha() or sign == BLOCKED or has_pair(sign)


def letters_on(tiles: str) -> str:
    """Both letters of a two-letter tile, and none for a blocked cell."""
    return (tiles if tiles.isascii() else _PAIR.sub(_split, tiles)).replace(BLOCKED, "")


def written(tiles: str) -> str:
    """With each two-letter tile in brackets, as in `o(th)l`."""
    return tiles if tiles.isascii() else _PAIR.sub(lambda pair: f"({_split(pair)})", tiles)


def from_written(text: str) -> str:
    """The inverse of `written`."""
    return re.sub(r"\((..)\)", lambda pair: pair_tile(pair[1]) or pair[0], text)


def _split(pair: re.Match[str]) -> str:
    first, second = divmod(ord(pair[0]) - _FIRST_PAIR, len(_PAIRABLE))
    return _PAIRABLE[first] + _PAIRABLE[second]


def require_plain(tiles: str) -> None:
    """The optimizer and the prover give each tile one letter."""
    for tile in tiles:
        if has_pair(tile):
            what = f"the two-letter tile {letters_on(tile).title()}"
            raise BoardError(f"searches and proofs need one letter on every tile, so they cannot take {what}")
