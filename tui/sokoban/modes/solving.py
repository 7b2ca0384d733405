"""Solving: the search runs in the background, and the grid shows its best position so far."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.jobs import Limits
from engine.sokoban import Finder, Metric, Position, SolveProgress, SolveResult, Status
from engine.sokoban.library.records.starts import StoredSolutions, stored_solutions
from engine.text import plural
from tui.commands import Command, Topic
from tui.sokoban.modes.mode import JobMode
from tui.sokoban.modes.replaying import Replaying
from tui.widgets.picker import Choice, Picker
from tui.wording.sokoban import count_text, duration_text, result_text

_COSTS = {Metric.PUSHES: "proven; slow on large levels", Metric.MOVES: "proven; slower still"}


class Solving(JobMode):
    DEFAULT_CSS = "Solving Static { text-wrap: nowrap; }"

    _best = Position(frozenset(), None)

    def commands(self) -> Iterator[Command]:
        yield Command("Stop", "s escape", "Stop solving", self.panel.stop, footer=1)
        yield from self.from_play(only="r")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            yield Command(
                "Solve",
                "s",
                "Solve: finish from here, keeping the moves played",
                self.solve,
                footer=2,
                topic=Topic.SOLVE,
            )
            yield Command(
                "Fewest pushes",
                "f",
                "Solve with the fewest pushes or moves",
                self.choose_metric,
                topic=Topic.SOLVE,
            )

    @property
    def _played(self) -> str:
        """The moves to keep. A game that is won has nothing to finish."""
        return "" if self.state.won else self.state.require_game().moves

    def solve(self) -> None:
        self._solve(None, self._played)

    def choose_metric(self) -> None:
        starts = {"": ""} | ({" from here": self._played} if self._played else {})
        choices = [
            Choice((metric, played), f"Fewest {metric}{where}", cost)
            for where, played in starts.items()
            for metric, cost in _COSTS.items()
        ]
        game = self.state.require_game()
        Picker("Solve with", choices).ask(lambda how: self._solve(*how) if self.state.game is game else None)

    def draw(self) -> None:
        self.view.draw_position(self._best)

    def _solve(self, optimal: Metric | None, played: str) -> None:
        """There is no time limit: the person watching can stop it."""
        from engine.sokoban import Shortener, Solver  # the first screen need not wait for them

        level, known = self.state.level, self.state.solver_results.get(self.state.level)
        position = self.state.require_game().position if played else level.start
        if not played and known and optimal in (None, known.optimal):
            self._replay(played, known)
        else:
            title = "Finishing" if played else "Solving"
            self.begin(f"{title}: fewest {optimal}" if optimal else title)
            self.view.assignment.announce("")
            self._show(SolveProgress(phase="starting", nodes=0, seconds=0, memory_bytes=0, best=position))
            job: Solver | Shortener
            if played and not optimal and (hint := self.state.hints().at(position)):
                # A hint's solution is the first that was found.
                job = Shortener(level, hint.solution, position=position, limits=Limits(seconds=1))
            else:
                start = next(iter(self._stored(optimal).all), None) if optimal and not played else None
                job = Solver(level, position=position, optimal=optimal, known=start, limits=Limits())
            self.panel.start(job, partial(self._solved, played, optimal), self._show, self.give_up)

    def _stored(self, metric: Metric) -> StoredSolutions:
        return stored_solutions(self.state.store, self.state.level, metric)

    def _solved(self, played: str, optimal: Metric | None, result: SolveResult) -> None:
        if result.solution is not None:
            in_file = optimal is not None and played + result.solution in self._stored(optimal).in_file
            self._replay(played, self._keep(played, result), "the file's solution" if in_file else "")
        elif played and result.status is Status.UNSOLVABLE:
            self.give_up("This position cannot be won. Press w to find where it was lost.")
        else:
            self._end_unproven(played, optimal or Metric.PUSHES, result)

    def _keep(self, played: str, result: SolveResult) -> SolveResult:
        """Returns the whole solution. The best finish need not make the best one."""
        moves = played + (result.solution or "")
        whole = replace(result, solution=moves, optimal=None if played else result.optimal)
        if not played:
            self.state.solver_results[self.state.level] = whole
        self.state.hints().learn(moves)
        self.host.record(moves, Finder.SOLVER, whole.optimal)
        return whole

    def _end_unproven(self, played: str, metric: Metric, result: SolveResult) -> None:
        text, best = result_text(result, metric), result.best_solution
        if best is None:
            self.give_up(text)
        elif played + best in self._stored(metric).mine:
            self.give_up(f"{text} Nothing shorter than yours was found.")
        elif played + best in self._stored(metric).in_file:
            self.give_up(f"{text} Nothing shorter than the file's was found.")
        else:
            self._keep(played, SolveResult(status=Status.SOLVED, solution=best, seconds=result.seconds))
            if played:
                self.give_up(f"{text.removesuffix('.')} from here. Press s to finish.")
            else:  # with a game under way, s would finish that instead
                self.give_up(f"{text} Press {'v' if self._played else 's'} to replay the best.")

    def _replay(self, played: str, result: SolveResult, origin: str = "") -> None:
        if not origin:
            origin = f"found in {duration_text(result.seconds)}" if result.seconds else "already known"
        self.host.mode_of(Replaying).start(result, origin, moves_made=len(played))
        if (metric := result.optimal) and (mine := self._stored(metric).mine):
            fewest = metric.score(result.solution or "")[0]
            if metric.score(mine[0])[0] == fewest:
                self.view.assignment.announce(
                    f"Your solution is proven optimal: {count_text(fewest, metric)}."
                )

    def _show(self, progress: SolveProgress) -> None:
        self._best, level = progress.best, self.state.level
        home = len(progress.best.boxes & level.goals)
        self.panel.say_progress(
            "solving", progress, f"Best: {home} of {plural(level.box_count, 'box')} on goals"
        )
        self.draw()
