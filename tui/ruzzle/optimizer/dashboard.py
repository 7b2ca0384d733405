"""The optimizer's panel: runs one search at a time and shows its course."""

from enum import StrEnum
from functools import partial
from textwrap import wrap
from typing import Any

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.jobs import Job
from engine.ruzzle import (
    DEFAULT_STRATEGY,
    Board,
    OptimizerProgress,
    OptimizerResult,
    ProofResult,
    RaceProgress,
)
from engine.ruzzle.proof.saved import ProvenBest
from engine.ruzzle.ranking import Ranking
from engine.store import Store
from tui.ruzzle.board.tiles import Tiles, tile_face
from tui.ruzzle.optimizer.figures import Exhibit, Figures
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.history import History, Sample, clock
from tui.ruzzle.optimizer.plot import Plot
from tui.ruzzle.optimizer.top_boards import TopBoards
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.tab import PuzzleTab

# Drawing takes time from the search, so the figures change less often than they are sampled.
_DRAW_SECONDS = 0.45
_LEAST_HEIGHT = 10
_CONSTRAINT_LINES = 3


class State(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"
    FINISHED = "finished"


class Dashboard(Vertical):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Optimizer

    Looks for the board with the most words or points, on all cores, while you go on working. In the plot,
    the line is the best value found and the dots are the board that the search stands on. In a race,
    each strategy's line carries its sign. A search proves nothing: a better board may exist.
    F12 proves the best board, if it is small or enough tiles are locked."""

    class Changed(Message):
        """Other keys apply now."""

    state = State.READY
    strategy = DEFAULT_STRATEGY
    progress = OptimizerProgress()
    setup: Setup | None = None
    goal = Goal()

    def __init__(self, store: Store) -> None:
        super().__init__(classes="panel")
        self.top = TopBoards()
        self._tiles, self._figures, self._plot = Tiles(), Figures(), Plot()
        self._constraints = Static(id="constraints")
        self._runner = JobRunner()
        self._store = store
        self._findings: Ranking | None = None
        self._history = History()
        self._activity = ""

    def compose(self) -> ComposeResult:
        with Horizontal(id="search"):
            yield self._tiles
            yield self._figures
            yield self._plot
            yield Vertical(Static("Top boards", classes="heading"), self.top, id="top")
        yield self._constraints
        yield self._runner

    def on_resize(self) -> None:
        self._arrange()

    def on_click(self) -> None:
        self.top.focus()

    def on_unmount(self) -> None:
        self._settle()

    @property
    def searching(self) -> bool:
        return self.state in (State.RUNNING, State.PAUSED)

    @property
    def verdict(self) -> ProvenBest | None:
        return self._findings.proven if self._findings else None

    def note_proof(self, proof: ProofResult) -> None:
        self._settle()
        if self._findings:
            self._findings.note_proof(proof)
        self._clear(State.READY)

    def aim(self, setup: Setup, goal: Goal) -> None:
        """Ends any search, and shows the top boards for these."""
        self._settle()
        self.setup, self.goal, self._findings = setup, goal, Ranking(self._store, goal.problem(setup))
        self._clear(State.READY)  # first, since the old search's boards may be of another size
        self._arrange()

    def choose_strategy(self, strategy: str) -> None:
        self.strategy = strategy
        self._draw()

    def start(self, board: Board | None = None) -> None:
        if self.setup:
            self._settle()
            self._runner.call(partial(self.goal.job, self.setup, self.strategy, board), self._run, self._fail)
            self._clear(State.RUNNING)

    def toggle_pause(self) -> None:
        if self.searching and (job := self._runner.job):
            (job.resume if job.paused else job.pause)()
            self._record(job.progress)
            self._enter(State.PAUSED if job.paused else State.RUNNING)

    def stop(self) -> None:
        if self._runner.job:
            self._runner.stop()
        else:
            self.reset()

    def reset(self) -> None:
        self._settle()
        self._clear(State.READY)

    def forget(self) -> None:
        self._settle()
        if self._findings:
            self._findings.forget()
        self._clear(State.READY)

    # The search

    def _run(self, job: Job[Any, Any]) -> None:
        self._runner.start(job, self._finish, self._advance, self._fail)

    def _record(self, progress: OptimizerProgress) -> None:
        lanes = tuple(lane.value for lane in progress.lanes) if isinstance(progress, RaceProgress) else ()
        if progress.board and (
            all(lanes) or progress.seconds > 1
        ):  # a racer yet to start would skew the scale
            self._history.add(Sample(progress.seconds, progress.value, progress.current, lanes))
        if self._findings:
            self._findings.note(progress)
        self.progress = progress

    def _advance(self, progress: OptimizerProgress) -> None:
        if self.state is State.RUNNING:
            self._record(progress)
            if not self._plot.samples or progress.seconds - self._figures.progress.seconds >= _DRAW_SECONDS:
                self._draw()

    def _finish(self, result: OptimizerResult | RaceProgress) -> None:
        self._record(result)
        self._settle()
        self._enter(State.STOPPED if result.ending == "stopped" else State.FINISHED)

    def _fail(self, reason: str) -> None:
        self.notify(reason, title="The search failed", severity="error", markup=False, timeout=10)
        self._settle()
        self._enter(State.STOPPED if self.progress.board else State.READY)

    def _settle(self) -> None:
        """Ends the search, and saves what it found."""
        if self._findings:
            if job := self._runner.job:
                self._findings.note(job.progress)
            self._findings.settle()
        self._runner.abandon()

    def _clear(self, state: State) -> None:
        self._history, self.progress = History(), OptimizerProgress()
        self._enter(state)

    def _enter(self, state: State) -> None:
        self.state = state
        self._draw()
        self.post_message(self.Changed())

    # The picture

    def _arrange(self) -> None:
        width, height = self.size
        rows, columns = size = self.setup.size if self.setup else (4, 4)
        roomy = width >= 140 and height >= max(15, 2 * rows + 1)
        self.set_class(width >= 100, "-broad").set_class(roomy, "-roomy")
        self.set_class(max(rows, columns) > 4, "-large")
        self._figures.with_board, self._figures.with_times = not roomy, width >= 110
        # The constraints lie in the frame if they fit, and else on lines of their own.
        text = self.goal.describe_constraints(size)
        lines = wrap(text, max(width, 20), max_lines=_CONSTRAINT_LINES, placeholder=" …")
        lines = lines if len(text) > width - 4 else []
        self._constraints.update(Content("\n".join(lines)))
        self._constraints.display = bool(lines)
        self.styles.min_height = _LEAST_HEIGHT + len(lines)
        self.border_subtitle = Content("" if lines else text)
        self._plot.invitation = (
            *("Which board has", f"the most {self.goal.objective}?", ""),
            *("   F5  search      ", "  F12  prove       ", "esc v  race        ", "esc c  set the goal"),
        )
        self._draw()

    @on(LineList.Highlighted)
    @on(events.DescendantBlur)
    def _draw(self) -> None:
        progress, setup = self.progress, self.setup
        size = " · {}x{}".format(*setup.size) if setup else ""
        status = "" if self.state is State.READY else f" · {self.state} {clock(progress.seconds)}"
        title = f"Optimizer{size} · most {self.goal.objective} · {self.strategy}{status}"
        if self.border_title != title:
            self.border_title = title
        proven = self.verdict.value if self.verdict else None
        self.top.show(self._findings.boards if self._findings else (), proven)
        exhibit = self._exhibit(setup) if setup else Exhibit()
        if exhibit.rows != self._figures.exhibit.rows:
            self._tiles.show(exhibit.rows)
        self._figures.show(progress, exhibit)
        self._plot.show(self._history.samples)
        word = "paused at" if self.state is State.PAUSED else "best found"
        activity = f"{word} {progress.value:,}" if self.searching else ""
        if activity != self._activity:
            self._activity = activity
            self.post_message(PuzzleTab.Activity("ruzzle", activity))

    def _exhibit(self, setup: Setup) -> Exhibit:
        """The top board that the user is looking at, or else the search's own, or else just the locks."""
        locked, place = self.goal.constraints.locked, self.top.cursor if self.top.has_focus else 0
        boards = self.top.boards if place or self.state is State.READY else self.progress.top
        ranked = boards[place or 0] if boards else None

        def face(row: int, column: int) -> str:
            tile = ranked.board[row, column] if ranked else locked.get((row, column), "")
            return tile and tile_face(tile, setup.rules)

        rows = [[face(row, column) for column in range(setup.size[1])] for row in range(setup.size[0])]
        if not ranked:
            return Exhibit(rows, locked)
        claim = f"number {place + 1}" if place else "best found"
        claim = "proven best" if ranked.value == self.top.proven else claim
        return Exhibit(rows, locked, claim, ranked.value, ranked.hits)
