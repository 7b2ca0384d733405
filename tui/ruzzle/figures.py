"""A search's best board and its figures."""

from engine.ruzzle import OptimizerProgress
from tui.ruzzle.canvas import Canvas, CanvasView
from tui.ruzzle.tiles import tile_rows
from tui.theme import stylesheet

_BOARD_LINES = 4


class Figures(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {"figures--label", "figures--best", "figures--letter"}

    progress = OptimizerProgress()
    with_board = True  # False where tiles beside it show the board

    def show(self, progress: OptimizerProgress) -> None:
        self.progress = progress
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        progress = self.progress
        figures = {
            "current": progress.current,
            "boards/s": round(progress.boards_per_second),
            "tried": progress.evaluated,
            "restarts": progress.restarts,
        }
        if not self.with_board:
            figures = {"best": progress.value, "best seen": progress.hits} | figures
            step = 2 if canvas.height >= 2 * len(figures) else 1
            top = max(canvas.height - step * (len(figures) - 1) - 1, 0) // 2
        else:
            self._draw_best(canvas)
            top, step = _BOARD_LINES + (canvas.height > _BOARD_LINES + len(figures)), 1
        for line, (label, value) in enumerate(figures.items()):
            style = "figures--best" if label == "best" else ""
            canvas.write(0, top + line * step, label, "figures--label")
            _write_right(canvas, top + line * step, f"{value:,}" if progress.board else "–", style)

    def _draw_best(self, canvas: Canvas) -> None:
        progress = self.progress
        rows = tile_rows(progress.board)
        if max(len(rows), len(rows[0])) > _BOARD_LINES:
            rows = [[f"{len(rows)}x{len(rows[0])}"]]  # too large to draw here; it heads the top boards
        for y, row in enumerate(rows):
            letters = " ".join(letter or "·" for letter in row)
            canvas.write(0, y, letters, "figures--letter" if progress.board else "figures--label")
        _write_right(canvas, 0, "best", "figures--label")
        _write_right(canvas, 1, f"{progress.value:,}" if progress.board else "–", "figures--best")
        if progress.board:
            _write_right(canvas, 2, f"seen ×{progress.hits:,}", "figures--label")


def _write_right(canvas: Canvas, y: int, text: str, style: str) -> None:
    canvas.write(canvas.width - len(text), y, text, style)
