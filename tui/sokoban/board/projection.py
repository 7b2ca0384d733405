"""The sizes at which a level is drawn, and the one mapping between its squares and screen cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from textual.geometry import Region, Size

from engine.sokoban import Level, Square
from engine.sokoban.play.symmetry import IDENTITY, Symmetry


class Scale(IntEnum):
    """From `SMALL` up, a square takes this many rows and twice as many columns."""

    HALF = -1  # half a cell, so only its colour tells what it is
    NARROW = 0  # one cell
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    HUGE = 4

    @property
    def columns(self) -> int:
        return max(2 * self, 1)

    @property
    def half_rows(self) -> int:
        return 1 if self is Scale.HALF else 2 * max(self, 1)


FULL_SCALES = (Scale.SMALL, Scale.MEDIUM, Scale.LARGE, Scale.HUGE)


@dataclass(frozen=True)
class Projection:
    """Cells count from the drawing's top left corner. Squares are the level's own, however it is turned."""

    level: Level
    scale: Scale
    symmetry: Symmetry = IDENTITY

    @property
    def size(self) -> Size:
        (height, width), scale = self.sides, self.scale
        return Size(scale.columns * width, (scale.half_rows * height + 1) // 2)

    def squares_at(self, x: int, y: int) -> tuple[Square, Square]:
        """The squares in a cell's upper and lower half, which differ only at `HALF`. They may lie outside."""
        column, half_rows = x // self.scale.columns, self.scale.half_rows
        upper, lower = (2 * y // half_rows, column), ((2 * y + 1) // half_rows, column)
        if self.symmetry == IDENTITY:  # this runs for every square of a frame
            return upper, lower
        back = self.symmetry.inverse
        return back.square(upper, *self.sides), back.square(lower, *self.sides)

    def region_of(self, square: Square) -> Region:
        (row, column), scale = self.symmetry.square(square, self.level.height, self.level.width), self.scale
        return Region(scale.columns * column, scale.half_rows * row // 2, scale.columns, max(scale, 1))

    def fits(self, room: Size) -> bool:
        width, height = self.size + self.margin
        return width <= room.width and height <= room.height

    @property
    def ruler_width(self) -> int:
        return len(str(self.sides[0] - 1))

    @property
    def margin(self) -> Size:
        """The least room that the rulers need beside the drawing: none if the outer wall can hold them."""
        return Size(
            0 if self.ruler_width <= self.scale.columns else self.ruler_width, int(self.scale is Scale.HALF)
        )

    @cached_property
    def sides(self) -> tuple[int, int]:
        """The drawing's height and width, in squares."""
        return self.symmetry.size(self.level.height, self.level.width)


def fit(
    level: Level,
    room: Size,
    scales: Iterable[Scale],
    oversize: Scale = Scale.SMALL,
    *,
    symmetry: Symmetry = IDENTITY,
) -> Projection:
    """The largest that fits. A level that must scroll anyway may as well be easy to read."""
    fitting = (scale for scale in scales if Projection(level, scale, symmetry).fits(room))
    return Projection(level, max(fitting, default=oversize), symmetry)
