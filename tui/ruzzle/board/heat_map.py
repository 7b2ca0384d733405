"""Each tile with the number of words that use it, shaded so that it reads without colour."""

from collections.abc import Sequence

from engine.ruzzle import Square
from tui.ruzzle.canvas import Canvas, CanvasView
from tui.theme import stylesheet

_SHADES = "·░▒▓█"
_WIDTH = 7


class HeatMap(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"heat-map--{part}" for part in (*range(len(_SHADES)), "letter", "change")}

    _rows: Sequence[Sequence[str]] = ()
    _uses: Sequence[Sequence[int]] = ()
    _change: Square | None = None

    def show(
        self, rows: Sequence[Sequence[str]], uses: Sequence[Sequence[int]], change: Square | None
    ) -> None:
        self._rows, self._uses, self._change = rows, uses, change
        self.styles.height = len(rows) * self._pitch()
        self.redraw()

    def _pitch(self) -> int:
        return 3 if len(self._rows) * 3 + 8 <= self.app.size.height else 2

    def draw(self, canvas: Canvas) -> None:
        most = max((count for counts in self._uses for count in counts), default=0) or 1
        for row, counts in enumerate(self._uses):
            left = max(canvas.width - len(counts) * (_WIDTH + 1) + 1, 0) // 2
            for column, count in enumerate(counts):
                x, y = left + column * (_WIDTH + 1), row * self._pitch()
                level = -(-count * (len(_SHADES) - 1) // most)
                marked = (row, column) == self._change
                letter = ("[{}]" if marked else " {} ").format(self._rows[row][column])
                style = f"heat-map--{level}"
                canvas.write(x, y, _SHADES[level] * _WIDTH, style)
                canvas.write(x + 2, y, letter, "heat-map--change" if marked else "heat-map--letter")
                canvas.write(x, y + 1, f"{count:,}".center(_WIDTH), "")
