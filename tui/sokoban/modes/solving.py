"""Solving: the search runs in the background, and the grid shows its best position so far."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from engine.jobs import Limits
from engine.sokoban import Finder, Metric, Position, SolveProgress, Solver, SolveResult, Status
from engine.text import plural
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.play_keys import keys_of_play
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.panels.job_panel import JobPanel
from tui.sokoban_wording import duration_text, result_text
from tui.widgets.picker import Choice, Picker

_COSTS = {Metric.PUSHES: "proven; slow on large levels", Metric.MOVES: "proven; slower still"}


class Solving(Mode):
    DEFAULT_CSS = "Solving Static { text-wrap: nowrap; }"
    KEYS = [
        Binding("s", "stop", "Stop", tooltip="Stop solving"),
        Binding("escape", "stop", show=False, tooltip="Stop solving"),
        *keys_of_play(only=("r",)),
    ]
    ENTRY_KEYS = [
        Binding("s", "solve", "Solve", tooltip="Solve: finish from here, keeping the moves played"),
        Binding("f", "choose_metric", "Solve with the fewest pushes or moves", show=False),
    ]

    _best = Position(frozenset(), None)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.panel = JobPanel()

    def compose(self) -> ComposeResult:
        yield self.panel

    def leave(self) -> None:
        self.panel.abandon()

    def action_stop(self) -> None:
        self.panel.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.state.playable

    @property
    def _played(self) -> str:
        """The moves to keep. A game that is won has nothing to finish."""
        return "" if self.state.won else self.state.require_game().moves

    def action_solve(self) -> None:
        self._solve(None, self._played)

    def action_choose_metric(self) -> None:
        starts = {"": ""} | ({" from here": self._played} if self._played else {})
        choices = [
            Choice((metric, played), f"Fewest {metric}{where}", cost)
            for where, played in starts.items()
            for metric, cost in _COSTS.items()
        ]
        game = self.state.require_game()
        self.app.push_screen(
            Picker("Solve with", choices),
            lambda chosen: self._solve(*chosen) if chosen and self.state.game is game else None,
        )

    def draw(self) -> None:
        self.view.draw_position(self._best)

    def _solve(self, optimal: Metric | None, played: str) -> None:
        """There is no time limit: the person watching can stop it."""
        level, known = self.state.level, self.state.solver_results.get(self.state.level)
        position = self.state.require_game().position if played else level.start
        if not played and known and optimal in (None, known.optimal):
            self._replay(played, known)
        elif played and not optimal and (hint := self.state.hints().at(position)):
            self._solved(played, SolveResult(status=Status.SOLVED, solution=hint.solution))
        else:
            title = "Finishing" if played else "Solving"
            self.take_over()
            self.panel.begin(f"{title}: fewest {optimal}" if optimal else title)
            self.view.assignment.announce("")
            self._show(SolveProgress(phase="starting", nodes=0, seconds=0, memory_bytes=0, best=position))
            solver = Solver(level, position=position, optimal=optimal, limits=Limits())
            self.panel.runner.start(solver, partial(self._solved, played), self._show, self.give_up)

    def _solved(self, played: str, result: SolveResult) -> None:
        if result.solution is None:
            self.give_up(self._failure_text(played, result))
            return
        # The best finish need not make the best solution.
        whole = replace(result, solution=played + result.solution, optimal=None if played else result.optimal)
        if not played:
            self.state.solver_results[self.state.level] = whole
        self.state.hints().learn(played + result.solution)
        self.host.record(played + result.solution, Finder.SOLVER, whole.optimal)
        self._replay(played, whole)

    def _failure_text(self, played: str, result: SolveResult) -> str:
        if played and result.status is Status.UNSOLVABLE:
            return "This position cannot be won. Press w to find where it was lost."
        return result_text(result)

    def _replay(self, played: str, result: SolveResult) -> None:
        origin = f"found in {duration_text(result.seconds)}" if result.seconds else "already known"
        self.host.enter(Replaying).start(result, origin, moves_made=len(played))

    def _show(self, progress: SolveProgress) -> None:
        self._best, level = progress.best, self.state.level
        home = len(progress.best.boxes & level.goals)
        self.panel.say_progress(
            "solving", progress, f"Best: {home} of {plural(level.box_count, 'box')} on goals"
        )
        self.draw()
