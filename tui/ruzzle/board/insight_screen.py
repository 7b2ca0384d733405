"""Why is this board good? A heat map, and the best single change."""

from collections.abc import Callable, Iterator
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.ruzzle import Board, BoardInsight, Objective, TileChange, explain_board
from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from engine.text import plural
from tui.commands import Command
from tui.ruzzle.board.heat_map import HeatMap
from tui.ruzzle.board.tiles import tile_rows
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.job_runner import JobRunner


class InsightScreen(ModalScreen[None]):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Why is this board good?

    On each tile is the number of words whose best path takes it, and its colour follows that number.
    Brackets mark the tile whose replacement gains most. Bonus tiles are left out."""

    def __init__(self, setup: Setup, board: Board, on_change: Callable[[Board], None], store: Store) -> None:
        super().__init__()
        self._setup, self._board, self._on_change = setup, board, on_change
        chosen = stored_choice(store, "ruzzle.heat_map", Objective.WORDS)
        self._store, self._objective = store, chosen if setup.has_points else Objective.WORDS
        self._change: TileChange | None = None
        self._map, self._verdict, self._runner = HeatMap(), Static("Trying every change…"), JobRunner()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = "Why is this board good?"
            dialog.border_subtitle = "enter make the change · o words or points · esc close"
            yield Static("How many words use each tile")
            yield self._map
            yield self._verdict
        yield self._runner

    def commands(self) -> Iterator[Command]:
        yield Command("Change", "enter", "Make the best change", self._apply)
        yield Command("Objective", "o", "Judge changes by words or by points", self._switch_objective)
        yield Command("Close", "escape q y", "Close", self.dismiss)

    def on_mount(self) -> None:
        self._study()

    def on_resize(self, event: events.Resize) -> None:
        self._map.fit(event.size.height)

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
        keep_choice(self._store, "ruzzle.heat_map", self._objective)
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
