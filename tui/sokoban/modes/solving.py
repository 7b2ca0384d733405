"""Solving: the search runs in the background, and the grid shows its best position so far."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from engine.jobs import Limits
from engine.sokoban import Finder, Metric, Position, SolveProgress, Solver, SolveResult, Status
from engine.text import plural
from tui.sokoban.desk import Desk
from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.replaying import Replaying
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice, Picker
from tui.widgets.tab import PuzzleTab
from tui.wording import progress_text, result_text

_METRICS = [
    Choice(Metric.PUSHES, "Fewest pushes", "proven; slow on large levels"),
    Choice(Metric.MOVES, "Fewest moves", "proven; slower still"),
]


class Solving(Mode):
    DEFAULT_CSS = "Solving > Static { height: 6; padding: 0 1; text-wrap: nowrap; }"
    KEYS = [
        Binding("s", "stop", "Stop", tooltip="Stop solving"),
        Binding("escape", "stop", show=False, tooltip="Stop solving"),
    ]

    ENTRY_KEYS = [
        Binding("s", "solve", "Solve", tooltip="Solve the level, or replay the solution found"),
        Binding("f", "choose_metric", "Solve with the fewest pushes or moves", show=False),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._best = Position(frozenset(), None)
        self._figures = Static(classes="panel")
        self._runner = JobRunner()

    def compose(self) -> ComposeResult:
        yield self._figures
        yield self._runner

    def action_solve(self, optimal: Metric | None = None) -> None:
        known = self.desk.solutions.get(self.desk.level)
        if known and optimal in (None, known.optimal):
            self.desk.host.enter(Replaying).start(known)
        else:
            self.desk.assignment.announce("")
            self.desk.host.enter(Solving).start(optimal)

    def action_choose_metric(self) -> None:
        self.app.push_screen(
            Picker("Solve with", _METRICS), lambda metric: self.action_solve(metric) if metric else None
        )

    def start(self, optimal: Metric | None) -> None:
        """There is no time limit: the person watching can stop it."""
        level = self.desk.level

        def end(result: SolveResult) -> None:
            if result.solution is None:
                self.desk.host.resume_play()
                self.desk.assignment.announce(result_text(result))
            else:
                self.desk.solutions[level] = result
                self.desk.host.record(result.solution, Finder.SOLVER, result.optimal)
                self.desk.host.enter(Replaying).start(result)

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
