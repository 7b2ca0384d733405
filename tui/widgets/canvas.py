"""A grid of characters with named styles, the widget that shows one, and lines in braille for plots."""

from collections.abc import Mapping
from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [[(" ", "")] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: str) -> None:
        """Whatever falls outside is dropped."""
        if 0 <= y < self.height:
            for column, character in enumerate(text, x):
                if 0 <= column < self.width:
                    self.cells[y][column] = (character, style)


class CanvasView(Widget):
    """A subclass paints in `draw` with the names of its component classes, and calls `redraw` on a change."""

    _canvas: Canvas | None = None

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(*self.size)
            self.draw(self._canvas)
        if y >= self._canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        runs = groupby(self._canvas.cells[y], key=lambda cell: cell[1])
        return Strip(Segment("".join(cell[0] for cell in run), self._style(name)) for name, run in runs)

    def _style(self, name: str) -> Style:
        return self.get_component_rich_style(name) if name else self.rich_style


class Dots:
    """Two dots across and four down to a character, which takes the style of the last dot put in it."""

    def __init__(self, height: int, low: int, high: int) -> None:
        self.cells: dict[tuple[int, int], tuple[int, str]] = {}
        self._height, self._low, self._high = height, low, high

    def level(self, value: float) -> int:
        share = (self._high - value) / (self._high - self._low)
        return round(min(max(share, 0), 1) * (self._height * 4 - 1))

    def put(self, x: int, y: int, style: str) -> None:
        bits, _ = self.cells.get((x // 2, y // 4), (0, ""))
        self.cells[x // 2, y // 4] = (bits | _DOT_BITS[y % 4][x % 2], style)

    def line(self, values: Mapping[int, float], style: str) -> dict[int, int]:
        """Steps through the values by column. Returns the row that it ends on in each character's column."""
        rows, y = {}, self.level(values[min(values)])
        for x in range(min(values), max(values) + 1):
            before, y = y, self.level(values[x]) if x in values else y
            for between in range(min(y, before), max(y, before) + 1):
                self.put(x, between, style)
            rows[x // 2] = y // 4
        return rows

    def draw(self, canvas: Canvas, left: int) -> None:
        for (x, y), (bits, style) in self.cells.items():
            canvas.write(left + x, y, chr(_BRAILLE + bits), style)
