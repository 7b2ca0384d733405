"""Shortening: the solver improves the player's solutions, and keeps the result as its own."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from engine.sokoban import Finder, Metric, SolveProgress, SolveResult
from engine.sokoban.library.records.starts import Start, starts
from tui.commands import Command, Topic
from tui.sokoban.modes.comparing import Comparing
from tui.sokoban.modes.mode import JobMode
from tui.sokoban.modes.replaying import Replaying
from tui.widgets.picker import Choice, Picker
from tui.wording.sokoban import solution_size_text

if TYPE_CHECKING:
    from engine.sokoban import Shortener


class Shortening(JobMode):
    _shorter: SolveResult | None = None
    _before, _metric = "", Metric.PUSHES

    def commands(self) -> Iterator[Command]:
        if self._shorter:
            replay = partial(self.host.mode_of(Replaying).start, self._shorter, "shortened")
            yield Command("Replay", "enter v", "Replay the shortened solution", replay, footer=1)
            compare = self.host.mode_of(Comparing).start
            where = partial(compare, self._before, self._shorter.solution or "", self._metric)
            yield Command("Show where", "w", "Show where the moves were wasted", where, footer=1)
        if self.panel.busy:
            stop = "Stop, and keep the shortest so far"
            yield Command("Stop", "escape z Z", stop, self.panel.stop, footer=1)
        else:
            yield Command("Back", "escape", "Go back to play", self.host.resume_play, footer=1)
        yield from self.from_play(only="r")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            for key, metric in (("z", Metric.PUSHES), ("Z", Metric.MOVES)):
                yield Command(
                    "Shorten",
                    key,
                    f"Shorten my solution: {metric}",
                    partial(self.choose, metric),
                    topic=Topic.SOLVE,
                    family="Shorten my solution",
                )

    def choose(self, metric: Metric) -> None:
        """Ask what to start from, unless there is no choice."""
        state, level = self.state, self.state.level
        found = starts(state.store, level, state.game, metric)
        if not found:
            self.notify("Solve this level first: there is no solution to shorten.")
        elif len(found) == 1:
            self._start(found[0], metric)
        else:
            choices = [Choice(one, one.label, solution_size_text(one.solutions[0])) for one in found]
            Picker(f"Shorten for {metric}", choices).ask(
                lambda chosen: self._start(chosen, metric) if state.level is level else None
            )

    def _start(self, start: Start, metric: Metric) -> None:
        from engine.sokoban import Shortener  # the first screen need not wait for it

        self.begin(f"Shorten: {metric}")
        self._shorter, (before, *others) = None, start.solutions
        shortener = Shortener(self.state.level, before, metric=metric, others=others)
        show = partial(self._shortening, before, shortener)
        self.run(shortener, partial(self._shortened, before, metric), show)

    def _shortening(self, before: str, shortener: "Shortener", progress: SolveProgress) -> None:
        self.panel.say_progress(
            "shortening", progress, _size("Before", before), _size("So far", shortener.best)
        )

    def _shortened(self, before: str, metric: Metric, result: SolveResult) -> None:
        after = result.solution
        assert after is not None
        if metric.score(after) >= metric.score(before):
            self.panel.say(
                "Nothing shorter was found.", _size("Best", before), "In play, f proves the fewest."
            )
            return
        self._shorter, self._before, self._metric = result, before, metric
        self.host.record(after, Finder.SOLVER, result.optimal)
        kept = any(best.solution == after for best in self.state.progress.best(self.state.level))
        fate = "Kept as the solver's." if kept else "The solver's best is as short."
        sizes = _size("Before", before), _size("After", after)
        self.panel.say("Shortened. w shows where.", *sizes, f"{fate} Yours is untouched.", tone="success")


def _size(label: str, solution: str) -> str:
    return f"{label:<7} {solution_size_text(solution)}"
