"""The board's tiles, as large as there is room for, with a word's path traced on them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from engine.ruzzle import Board, Square
from tui.ruzzle.big_letters import big_letter
from tui.ruzzle.canvas import Canvas, CanvasView
from tui.theme import stylesheet

_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Scale(NamedTuple):
    """A tile's size and the gap beside it. The gap below is one line."""

    width: int
    height: int
    gap: int

    def span(self, rows: int, columns: int) -> tuple[int, int]:
        frame = 2 if self.height == 1 else 0
        return columns * (self.width + self.gap) - self.gap + frame, rows * (self.height + 1) - 1 + frame


_SCALES = (_Scale(11, 5, 3), _Scale(7, 3, 3), _Scale(5, 1, 1), _Scale(3, 1, 1))


def tile_rows(board: Board | None) -> list[list[str]]:
    """What each tile shows; without a board, empty tiles."""
    return [[letter.upper() for letter in row] for row in board.rows] if board else [[""] * 4] * 4


class Tiles(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"tiles--{part}" for part in ("line", "empty", "plain", "first", "path", "arrow")}

    rows: Sequence[Sequence[str]] = tile_rows(None)
    path: Sequence[Square] = ()

    def show(self, rows: Sequence[Sequence[str]]) -> None:
        """An empty string is a tile with no letter yet."""
        self.rows = rows
        self.trace(())

    def trace(self, path: Sequence[Square]) -> None:
        self.path = path
        self.redraw()

    def width_within(self, width: int, height: int) -> int:
        """How wide the board is drawn, given this much room."""
        return self._fit(width, height)[1]

    def _fit(self, room_across: int, room_down: int) -> tuple[_Scale, int, int]:
        for scale in _SCALES:
            width, height = scale.span(len(self.rows), len(self.rows[0]))
            if width <= room_across and height <= room_down:
                break
        return scale, width, height

    def draw(self, canvas: Canvas) -> None:
        scale, width, height = self._fit(canvas.width, canvas.height)
        left, top = max(canvas.width - width, 0) // 2, max(canvas.height - height, 0) // 2
        if scale.height == 1:
            self._draw_lattice(canvas, left, top, scale)
            left, top = left + 1, top + 1

        def corner(row: int, column: int) -> tuple[int, int]:
            return left + column * (scale.width + scale.gap), top + row * (scale.height + 1)

        for row, letters in enumerate(self.rows):
            for column in range(len(letters)):
                self._draw_tile(canvas, *corner(row, column), scale, (row, column))
        used: set[tuple[int, int]] = set()
        for start, end in pairwise(self.path):
            (x0, y0), (x1, y1) = corner(*start), corner(*end)
            x, y = (x0 + x1 + scale.width) // 2, (y0 + y1 + scale.height) // 2
            arrow = _ARROWS[end[0] - start[0] + 1][end[1] - start[1] + 1]
            canvas.write(x, y, "╳" if (x, y) in used else arrow, "tiles--arrow")
            used.add((x, y))

    def _draw_lattice(self, canvas: Canvas, left: int, top: int, scale: _Scale) -> None:
        last = 2 * len(self.rows)
        for y in range(last + 1):
            start, fill, joint, end = list({0: "╭─┬╮", last: "╰─┴╯"}.get(y, "│ ││" if y % 2 else "├─┼┤"))
            line = start + joint.join([fill * scale.width] * len(self.rows[0])) + end
            canvas.write(left, top + y, line, "tiles--line")

    def _draw_tile(self, canvas: Canvas, x: int, y: int, scale: _Scale, square: Square) -> None:
        letter = self.rows[square[0]][square[1]]
        letter = letter if cell_len(letter) == len(letter) else "?"
        step = self.path.index(square) + 1 if square in self.path else 0
        style = "tiles--" + ("first" if step == 1 else "path" if step else "plain" if letter else "empty")
        face = big_letter(letter or "·") if scale.height >= 5 else (letter or "·",)
        margin = [""] * ((scale.height - len(face)) // 2)
        for line, text in enumerate([*margin, *face, *margin]):
            canvas.write(x, y + line, text.center(scale.width), style)
        if step and scale.height > 1:
            canvas.write(x + 1, y, str(step), style)
        elif step and scale.width >= 5:
            canvas.write(x + 3, y, str(step).translate(_RAISED), style)
