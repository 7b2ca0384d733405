"""The sizes at which a level is drawn, and the one mapping between its squares and screen cells."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from textual.geometry import Region, Size

from engine.sokoban import Level, Square


class Scale(IntEnum):
    """From `SMALL` up, a square takes this many rows and twice as many columns."""

    HALF = -1  # half a cell, so only its colour tells what it is
    NARROW = 0  # one cell
    SMALL = 1
    MEDIUM = 2
    LARGE = 3

    @property
    def columns(self) -> int:
        return max(2 * self, 1)

    @property
    def half_rows(self) -> int:
        return 1 if self is Scale.HALF else 2 * max(self, 1)


FULL_SCALES = (Scale.SMALL, Scale.MEDIUM, Scale.LARGE)


@dataclass(frozen=True)
class Projection:
    """Cells count from the drawing's top left corner."""

    level: Level
    scale: Scale

    @property
    def size(self) -> Size:
        scale = self.scale
        return Size(scale.columns * self.level.width, (scale.half_rows * self.level.height + 1) // 2)

    def squares_at(self, x: int, y: int) -> tuple[Square, Square]:
        """The squares in a cell's upper and lower half, which differ only at `HALF`. They may lie outside."""
        column, half_rows = x // self.scale.columns, self.scale.half_rows
        return (2 * y // half_rows, column), ((2 * y + 1) // half_rows, column)

    def region_of(self, square: Square) -> Region:
        (row, column), scale = square, self.scale
        return Region(scale.columns * column, scale.half_rows * row // 2, scale.columns, max(scale, 1))

    def fits(self, room: Size) -> bool:
        width, height = self.size
        return width <= room.width and height <= room.height


def fit(level: Level, room: Size, scales: Iterable[Scale], oversize: Scale = Scale.SMALL) -> Projection:
    """The largest that fits. A level that must scroll anyway may as well be easy to read."""
    fitting = (scale for scale in scales if Projection(level, scale).fits(room))
    return Projection(level, max(fitting, default=oversize))
