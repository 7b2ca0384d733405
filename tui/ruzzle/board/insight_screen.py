"""Why is this board good? A heat map, and the best single change."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.ruzzle import Board, BoardInsight, Objective, Square, TileChange, explain_board
from engine.text import plural
from tui.commands import Command
from tui.ruzzle.board.tiles import tile_rows
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView
from tui.widgets.job_runner import JobRunner

_SHADES = "·░▒▓█"
_WIDTH = 7


class HeatMap(CanvasView):
    """Each tile with the number of words that use it, shaded so that it reads without colour."""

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


class InsightScreen(ModalScreen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Why is this board good?

    Under each tile is the number of words whose best path takes it; a denser shade means more.
    Brackets mark the tile whose replacement gains most. Bonus tiles are left out."""

    def __init__(self, setup: Setup, board: Board, on_change: Callable[[Board], None]) -> None:
        super().__init__()
        self._setup, self._board, self._on_change = setup, board, on_change
        self._objective = Objective.WORDS
        self._change: TileChange | None = None
        self._map, self._verdict, self._runner = HeatMap(), Static("Trying every change…"), JobRunner()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Why is this board good?"
            dialog.border_subtitle = "enter make the change · o words or points · esc close"
            yield Static("Words that use each tile:  · none  ░ ▒ ▓ █ most\n")
            yield self._map
            yield self._verdict
        yield self._runner

    def commands(self) -> Iterator[Command]:
        yield Command("Change", "enter", "Make the best change", self._apply)
        yield Command("Objective", "o", "Judge changes by words or by points", self._switch_objective)
        yield Command("Close", "escape q y", "Close", self.dismiss)

    def on_mount(self) -> None:
        self._study()

    def _apply(self) -> None:
        if self._change:
            self._board = self._change.board
            self._on_change(self._board)
            self._study()

    def _switch_objective(self) -> None:
        if not self._setup.has_points:
            self.notify("This language's tile values are unknown.", severity="warning")
            return
        self._objective = Objective.POINTS if self._objective is Objective.WORDS else Objective.WORDS
        self._study()

    def _study(self) -> None:
        self._change = None
        work = partial(explain_board, rules=self._setup.rules, objective=self._objective)
        self._runner.call(partial(work, self._board, self._setup.lexicon), self._show)

    def _show(self, insight: BoardInsight) -> None:
        self._change = change = insight.best_change
        rules, unit = self._setup.rules, self._objective.unit
        rows = tile_rows(self._board, rules)
        self._map.show(rows, insight.uses, change.square if change else None)
        verdict = "No change of one tile makes it better."
        if change:
            row, column = change.square
            swap = f"{rows[row][column]} → {tile_rows(change.board, rules)[row][column]}"
            gain = f"{change.value:,} (+{change.value - insight.value:,})"
            verdict = f"Best change: {swap} in row {row + 1}, column {column + 1} gives {gain}."
        self._verdict.update(Content.assemble((plural(insight.value, unit), "bold"), "\n", verdict))
