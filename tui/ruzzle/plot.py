"""A braille plot of a search over time: the best value as a line, the current value as dots."""

from collections.abc import Sequence

from tui.ruzzle.canvas import Canvas, CanvasView
from tui.ruzzle.history import Sample, clock
from tui.theme import stylesheet

_BRAILLE = 0x2800
_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_SHORTEST_SECONDS = 5.0
_INVITATION = ("Which board has", "the most words?", "", "F5 starts the search.")


class Plot(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {"plot--axis", "plot--label", "plot--best", "plot--current"}

    samples: Sequence[Sample] = ()

    def show(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        if not self.samples:
            for y, line in enumerate(_INVITATION, (canvas.height - len(_INVITATION)) // 2):
                canvas.write(0, y, line.center(canvas.width), "plot--label")
            return
        low = min(sample.current for sample in self.samples)
        high = max(self.samples[-1].best, low + 1)
        left, height = len(f"{high:,}") + 1, canvas.height - 1
        if height < 2 or canvas.width <= left:
            return
        seconds = max(self.samples[-1].seconds, _SHORTEST_SECONDS)
        self._draw_axes(canvas, left, low, high, seconds)
        for (x, y), (bits, style) in self._dots(canvas.width - left, height, low, high, seconds).items():
            canvas.write(left + x, y, chr(_BRAILLE + bits), style)

    def _draw_axes(self, canvas: Canvas, left: int, low: int, high: int, seconds: float) -> None:
        bottom = canvas.height - 2
        for y in range(bottom + 1):
            labelled = y == bottom or (y % 4 == 0 and y < bottom - 2) or y == 0
            canvas.write(left - 1, y, "┤" if labelled else "│", "plot--axis")
            if labelled:
                canvas.write(0, y, f"{round(high - (high - low) * y / bottom):>{left - 1},}", "plot--label")
        y, end = bottom + 1, f" {clock(seconds)}"
        canvas.write(left - 1, y, "╰".ljust(canvas.width, "─"), "plot--axis")
        best, current = " ⠒ best", " ⠢ current "
        start = left if canvas.width >= left + len(best + current + end) else 0
        canvas.write(start, y, best, "plot--best")
        canvas.write(start + len(best), y, current, "plot--current")
        canvas.write(canvas.width - len(end), y, end, "plot--label")

    def _dots(
        self, width: int, height: int, low: int, high: int, seconds: float
    ) -> dict[tuple[int, int], tuple[int, str]]:
        """The dots and the style of each character. Where both series meet, the best one's colour wins."""
        cells: dict[tuple[int, int], tuple[int, str]] = {}

        def level(value: int) -> int:
            return round((high - min(max(value, low), high)) / (high - low) * (height * 4 - 1))

        def put(x: int, y: int, style: str) -> None:
            bits, _ = cells.get((x // 2, y // 4), (0, ""))
            cells[x // 2, y // 4] = (bits | _DOT_BITS[y % 4][x % 2], style)

        columns = {round(sample.seconds / seconds * (width * 2 - 1)): sample for sample in self.samples}
        for x, sample in columns.items():
            put(x, level(sample.current), "plot--current")
        y = level(self.samples[0].best)
        for x in range(min(columns), max(columns) + 1):
            before, y = y, level(columns[x].best) if x in columns else y
            for between in range(min(y, before), max(y, before) + 1):
                put(x, between, "plot--best")
        return cells
