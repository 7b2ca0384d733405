"""A grid of characters, each with the name of its style, and the widget that shows one."""

from itertools import groupby

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget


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
