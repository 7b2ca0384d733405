"""A board, with a search's figures or a race's standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.ruzzle import OptimizerProgress, RaceProgress, Square
from tui.ruzzle.canvas import Canvas, CanvasView
from tui.ruzzle.optimizer.plot import lane_mark
from tui.theme import stylesheet

_SMALL_SIDE = 4  # such a board fits above the figures
_COLUMN = 19
_TIMES = 8  # the room for the times in a race


class Exhibit(NamedTuple):
    """The board on show, and what is claimed for it."""

    rows: Sequence[Sequence[str]] = (("",) * 4,) * 4
    locked: Mapping[Square, str] = {}
    claim: str = "best found"
    value: int | None = None
    hits: int = 0


class _Line(NamedTuple):
    label: str
    text: str
    label_style: str = "figures--label"
    style: str = ""


class Figures(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {
        f"figures--{part}" for part in ("label", "best", "letter", "locked", *(f"lane-{n}" for n in range(5)))
    }

    progress = OptimizerProgress()
    exhibit = Exhibit()
    with_board = True  # False where tiles beside it show the board
    with_times = False
    _width = 0

    @property
    def _racing(self) -> bool:
        return isinstance(self.progress, RaceProgress)

    @property
    def _indent(self) -> int:
        """The room for a large board, left of the figures."""
        rows = self.exhibit.rows
        return 2 * len(rows[0]) + 1 if self.with_board and max(len(rows), len(rows[0])) > _SMALL_SIDE else 0

    def show(self, progress: OptimizerProgress, exhibit: Exhibit) -> None:
        self.progress, self.exhibit = progress, exhibit
        width = self._indent + _COLUMN + _TIMES * (self._racing and self.with_times)
        if width != self._width:
            self.styles.width = self._width = width
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        exhibit, lines, left = self.exhibit, self._lines(), self._indent
        value = "–" if exhibit.value is None else f"{exhibit.value:,}"
        seen = f"×{exhibit.hits:,}" if exhibit.hits else ""
        if left or (self.with_board and not self._racing):
            self._draw_board(canvas)
        if self.with_board and not left and not self._racing:
            head = [_Line("", exhibit.claim, style="figures--label"), _Line("", value, style="figures--best")]
            head += [_Line("", seen and f"seen {seen}", style="figures--label"), _Line("", "")]
        else:
            head = [_Line(exhibit.claim, value, style="figures--best")]
            head += [] if self._racing else [_Line("seen", seen or "–")]
        gap = [_Line("", "")] * (canvas.height > len(head) + len(lines) and self.with_board)
        lines = head + gap + lines
        step = 2 if not self.with_board and canvas.height >= 2 * len(lines) else 1
        top = 0 if self.with_board else max(canvas.height - step * (len(lines) - 1) - 1, 0) // 2
        for index, line in enumerate(lines):
            canvas.write(left, top + index * step, line.label, line.label_style)
            canvas.write(canvas.width - len(line.text), top + index * step, line.text, line.style)

    def _lines(self) -> list[_Line]:
        progress = self.progress
        if isinstance(progress, RaceProgress):
            lines = []
            for index, lane in sorted(
                enumerate(progress.lanes), key=lambda at: (-at[1].value, at[1].reached_at)
            ):
                time = f"{lane.reached_at:.{2 if lane.reached_at < 100 else 0}f} s".rjust(_TIMES - 1) + " "
                label, text = (
                    f"{lane_mark(index)} {lane.strategy}",
                    time * self.with_times + f"{lane.value:>7,}",
                )
                lines.append(_Line(label, text, f"figures--lane-{index % 5}"))
            return lines
        figures = {
            "current": progress.current,
            "boards/s": round(progress.boards_per_second),
            "tried": progress.evaluated,
            "restarts": progress.restarts,
        }
        return [_Line(label, f"{value:,}" if progress.board else "–") for label, value in figures.items()]

    def _draw_board(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.exhibit.rows):
            for x, face in enumerate(row):
                kind = "locked" if (y, x) in self.exhibit.locked else "letter" if face else "label"
                canvas.write(2 * x, y, face or "·", f"figures--{kind}")
