"""A board whose tiles are coloured by how many words use them, above a legend in the same colours."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from engine.ruzzle import Square
from tui.ruzzle.board.tiles import big_face
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView

_LEVELS = 5  # of warmth; level 0 is for a tile that no word uses
_LARGE, _LARGE_COLUMNS = 6, 5  # the height of a tile with a large letter, and how many fit side by side
_SHAPES = ((_LARGE, 1), (3, 1), (2, 1), (2, 0), (1, 0))  # a tile's height and the gap below it, largest first
_LEGEND_LINES = 2
_OTHER_LINES = 7  # of the dialog around the map


def heat_bands(counts: Iterable[int]) -> dict[int, range]:
    """The counts that each level stands for: equal shares, from the least used tile to the most used."""
    found = set(counts)
    bands = {0: range(1)} if 0 in found else {}
    if used := found - {0}:
        low, spread = min(used), max(used) - min(used) + 1
        for level in range(1, _LEVELS + 1):
            if band := range(low + spread * (level - 1) // _LEVELS, low + spread * level // _LEVELS):
                bands[level] = band
    return bands


class HeatMap(CanvasView):
    """Each tile shows its count too, so the map reads without colour."""

    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"heat-map--{level}" for level in range(_LEVELS + 1)}

    _rows: Sequence[Sequence[str]] = ()
    _uses: Sequence[Sequence[int]] = ()
    _change: Square | None = None

    def show(
        self, rows: Sequence[Sequence[str]], uses: Sequence[Sequence[int]], change: Square | None
    ) -> None:
        self._rows, self._uses, self._change = rows, uses, change
        self.fit(self.app.size.height)
        self.redraw()

    def fit(self, screen_height: int) -> None:
        self.styles.height = self._lines(self._shape(screen_height - _OTHER_LINES))

    def _lines(self, shape: tuple[int, int]) -> int:
        return len(self._rows) * sum(shape) - shape[1] + _LEGEND_LINES

    def _shape(self, room: int) -> tuple[int, int]:
        shapes = _SHAPES[1:] if any(len(row) > _LARGE_COLUMNS for row in self._rows) else _SHAPES
        return next((shape for shape in shapes if self._lines(shape) <= room), _SHAPES[-1])

    def draw(self, canvas: Canvas) -> None:
        if not self._rows:
            return
        bands = heat_bands(count for counts in self._uses for count in counts)
        (height, below), columns = self._shape(canvas.height), len(self._rows[0])
        gap = 2 if below and columns * 9 <= canvas.width else below
        width = 11 if height == _LARGE else 7 if gap else 8
        left = max(canvas.width - columns * (width + gap) + gap, 0) // 2
        for row, counts in enumerate(self._uses):
            for column, count in enumerate(counts):
                style = next(f"heat-map--{level}" for level, band in bands.items() if count in band)
                x, y = left + column * (width + gap), row * (height + below)
                for line, text in enumerate(self._face((row, column), height)):
                    canvas.write(x, y + line, text.center(width), style)
        self._draw_legend(canvas, bands)

    def _face(self, square: Square, height: int) -> list[str]:
        letter, count = self._rows[square[0]][square[1]], str(self._uses[square[0]][square[1]])
        letter = letter if cell_len(letter) == len(letter) else "?"
        if height == _LARGE:
            lines = big_face(letter)
            margin = [""] * ((height - 1 - len(lines)) // 2)
            return [*margin, *lines, *margin, f"[{count}]" if square == self._change else count]
        letter = f"[{letter}]" if square == self._change else letter
        return [f"{letter} {count}"] if height == 1 else ["", letter, count][-height:]

    def _draw_legend(self, canvas: Canvas, bands: dict[int, range]) -> None:
        labels = [f" {band[0]}–{band[-1]} " if len(band) > 1 else f" {band[0]} " for band in bands.values()]
        x = max(canvas.width - sum(map(len, labels)), 0) // 2
        for level, label in zip(bands, labels, strict=True):
            canvas.write(x, canvas.height - 1, label, f"heat-map--{level}")
            x += len(label)
