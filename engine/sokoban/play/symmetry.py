"""The eight ways to turn and mirror a board, for its rows, squares and moves."""

from collections.abc import Sequence
from itertools import product
from textwrap import dedent
from typing import NamedTuple

from engine.sokoban.grid import Square

_TRANSPOSE = str.maketrans("ulrdULRD", "ludrLUDR")
_UPSIDE_DOWN = str.maketrans("udUD", "duDU")
_MIRROR = str.maketrans("lrLR", "rlRL")


class Symmetry(NamedTuple):
    """Up to three reflections, made in the order of the fields."""

    transposed: bool = False  # rows become columns
    upside_down: bool = False
    mirrored: bool = False  # left becomes right

    @property
    def inverse(self) -> "Symmetry":
        return Symmetry(True, self.mirrored, self.upside_down) if self.transposed else self

    def then(self, later: "Symmetry") -> "Symmetry":
        """The one that does this, and then the later one."""
        upside_down, mirrored = self.upside_down, self.mirrored
        if later.transposed:
            upside_down, mirrored = mirrored, upside_down
        return Symmetry(
            self.transposed != later.transposed, upside_down != later.upside_down, mirrored != later.mirrored
        )

    def size(self, height: int, width: int) -> tuple[int, int]:
        return (width, height) if self.transposed else (height, width)

    def rows(self, rows: Sequence[str]) -> tuple[str, ...]:
        """Short rows are padded with floor first, and the result has no trailing floor."""
        width = max(map(len, rows), default=0)
        lines = [row.ljust(width) for row in rows]
        if self.transposed:
            lines = ["".join(column) for column in zip(*lines, strict=True)]
        if self.upside_down:
            lines.reverse()
        return tuple((line[::-1] if self.mirrored else line).rstrip() for line in lines)

    def square(self, square: Square, height: int, width: int) -> Square:
        """Where a square goes, on a board that had this size before."""
        row, column = square
        if self.transposed:
            row, column, height, width = column, row, width, height
        return height - 1 - row if self.upside_down else row, width - 1 - column if self.mirrored else column

    def moves(self, moves: str) -> str:
        """Case, run lengths and brackets are kept."""
        for applies, table in zip(self, (_TRANSPOSE, _UPSIDE_DOWN, _MIRROR), strict=True):
            if applies:
                moves = moves.translate(table)
        return moves


def cropped(rows: Sequence[str]) -> tuple[str, ...]:
    """Without the empty rows and columns around the drawing."""
    return tuple(dedent("\n".join(map(str.rstrip, rows))).strip("\n").splitlines())


SYMMETRIES = tuple(Symmetry(*flags) for flags in product((False, True), repeat=3))  # the identity is first
IDENTITY = Symmetry()
CLOCKWISE = Symmetry(transposed=True, mirrored=True)
MIRRORED = Symmetry(mirrored=True)
UPSIDE_DOWN = Symmetry(upside_down=True)
