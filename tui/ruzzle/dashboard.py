"""The optimizer's panel: runs one search at a time and shows its course."""

from enum import StrEnum

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widgets import Static

from engine.ruzzle import DEFAULT_STRATEGY, Optimizer, OptimizerProgress, OptimizerResult
from tui.ruzzle.figures import Figures
from tui.ruzzle.history import History, Sample, clock
from tui.ruzzle.plot import Plot
from tui.ruzzle.tiles import Tiles, tile_rows
from tui.ruzzle.top_boards import TopBoards
from tui.theme import stylesheet
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab

# Drawing takes time from the search, so the figures change less often than they are sampled.
_DRAW_SECONDS = 0.28


class State(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"
    FINISHED = "finished"


class Dashboard(Horizontal):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Optimizer

    Looks for the board with the most words, on all cores, while you go on working. In the plot, the
    line is the best count so far and the dots are the board that the search stands on."""

    class Changed(Message):
        """Other keys apply now."""

    state = State.READY
    strategy = DEFAULT_STRATEGY
    progress = OptimizerProgress()

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.top = TopBoards()
        self._tiles, self._figures, self._plot = Tiles(), Figures(), Plot()
        self._runner = JobRunner()
        self._history = History()
        self._activity = ""

    def compose(self) -> ComposeResult:
        yield self._tiles
        yield self._figures
        yield self._plot
        with Vertical(id="top"):
            yield Static("Top boards", classes="heading")
            yield self.top
        yield self._runner

    def on_mount(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        width, height = self.size
        roomy = width >= 140 and height >= 15
        self.set_class(width >= 100, "-broad").set_class(roomy, "-roomy")
        self._figures.with_board = not roomy
        self._figures.redraw()

    def on_click(self) -> None:
        self.top.focus()

    @property
    def searching(self) -> bool:
        return self.state in (State.RUNNING, State.PAUSED)

    def choose_strategy(self, strategy: str) -> None:
        self.strategy = strategy
        self._draw()

    def start(self, optimizer: Optimizer) -> None:
        self.top.keep()
        self._history, self.progress = History(), OptimizerProgress()
        self._runner.start(optimizer, self._finish, self._advance, self._fail)
        self._enter(State.RUNNING)

    def toggle_pause(self) -> None:
        if self.searching and (job := self._runner.job):
            (job.resume if job.paused else job.pause)()
            self._record(job.progress)
            self._enter(State.PAUSED if job.paused else State.RUNNING)

    def stop(self) -> None:
        self._runner.stop()

    def reset(self) -> None:
        self._runner.abandon()
        self.top.clear()
        self._history, self.progress = History(), OptimizerProgress()
        self._enter(State.READY)

    def _record(self, progress: OptimizerProgress) -> None:
        if progress.board:
            self._history.add(Sample(progress.seconds, progress.value, progress.current))
        self.progress = progress

    def _advance(self, progress: OptimizerProgress) -> None:
        if self.state is State.RUNNING:
            self._record(progress)
            drawn = self._figures.progress
            if drawn.board is None or progress.seconds - drawn.seconds >= _DRAW_SECONDS:
                self._draw()

    def _finish(self, result: OptimizerResult) -> None:
        self._record(result)
        self._enter(State.STOPPED if result.ending == "stopped" else State.FINISHED)

    def _fail(self, reason: str) -> None:
        self.notify(reason, title="The search failed", severity="error", markup=False, timeout=10)
        self._enter(State.STOPPED)

    def _enter(self, state: State) -> None:
        self.state = state
        self._draw()
        self.post_message(self.Changed())

    def _draw(self) -> None:
        progress = self.progress
        status = "" if self.state is State.READY else f" · {self.state} {clock(progress.seconds)}"
        if self.border_title != (title := f"Optimizer · {self.strategy}{status}"):
            self.border_title = title
        if progress.board != self._figures.progress.board:
            self._tiles.show(tile_rows(progress.board))
        self._figures.show(progress)
        self._plot.show(self._history.samples)
        self.top.show(progress.top)
        word = "paused at" if self.state is State.PAUSED else "best board"
        activity = f"{word} {progress.value:,}" if self.searching else ""
        if activity != self._activity:
            self._activity = activity
            self.post_message(PuzzleTab.Activity("ruzzle", activity))
