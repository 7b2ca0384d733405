"""Solving: the search runs in the background, and the grid shows its best position so far."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.jobs import Limits
from engine.sokoban import Level, Metric, SolveProgress, Solver, SolveResult, Status
from engine.text import plural
from tui.sokoban.desk import Desk
from tui.sokoban.modes.mode import Mode
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab
from tui.wording import progress_text


class Solving(Mode):
    DEFAULT_CSS = "Solving > Static { height: 6; padding: 0 1; text-wrap: nowrap; }"
    KEYS = [
        Binding("s", "stop", "Stop", tooltip="Stop solving"),
        Binding("escape", "stop", show=False, tooltip="Stop solving"),
    ]

    class Ended(Message):
        def __init__(self, level: Level, result: SolveResult) -> None:
            super().__init__()
            self.level = level
            self.result = result

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._best = desk.level.start
        self._figures = Static(classes="panel")
        self._runner = JobRunner()

    def compose(self) -> ComposeResult:
        yield self._figures
        yield self._runner

    def start(self, optimal: Metric | None) -> None:
        """There is no time limit: the person watching can stop it."""
        level = self.desk.level

        def end(result: SolveResult) -> None:
            self.post_message(self.Ended(level, result))

        def fail(text: str) -> None:
            end(SolveResult(status=Status.INVALID, problem=text))

        self._figures.border_title = f"Solving: fewest {optimal}" if optimal else "Solving"
        self._show(SolveProgress(phase="starting", nodes=0, seconds=0, memory_bytes=0, best=level.start))
        self._runner.start(Solver(level, optimal=optimal, limits=Limits()), end, self._show, fail)

    def draw(self) -> None:
        self.desk.draw(self._best)

    def leave(self) -> None:
        self._runner.abandon()
        self._tell_top_bar("")

    def action_stop(self) -> None:
        self._runner.stop()

    def _show(self, progress: SolveProgress) -> None:
        self._best, level = progress.best, self.desk.level
        positions, speed, memory = progress_text(progress)
        home = len(progress.best.boxes & level.goals)
        lines = [
            Content.assemble((progress.phase.capitalize(), "bold $accent"), f"  {progress.seconds:.1f} s"),
            Content(positions),
            Content(f"{speed:<17} {memory}"),
            Content(f"Best: {home} of {plural(level.box_count, 'box')} on goals"),
        ]
        self._figures.update(Content("\n").join(lines), layout=False)
        self._tell_top_bar(f"solving {progress.seconds:.0f} s")
        self.draw()

    def _tell_top_bar(self, text: str) -> None:
        # A message bubbles no further than its sender, which would otherwise be the tab.
        self.post_message(PuzzleTab.Activity("sokoban", text).set_sender(self))
