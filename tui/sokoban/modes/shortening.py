"""Shortening: the solver improves one of the player's solutions, and keeps the result as its own."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult

from engine.sokoban import Finder, Shortener, SolveProgress, SolveResult
from engine.sokoban.library.solutions import NamedSolution, my_bests
from tui.commands import Command
from tui.sokoban.library.solution_picker import choose_solution
from tui.sokoban.modes.from_play import from_play
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.panels.job_panel import JobPanel
from tui.sokoban_wording import size_text


class Shortening(Mode):
    _shorter: SolveResult | None = None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.panel = JobPanel()

    def compose(self) -> ComposeResult:
        yield self.panel

    def commands(self) -> Iterator[Command]:
        if self._shorter:
            replay = partial(self._replay, self._shorter)
            yield Command("Replay", "enter v", "Replay the shortened solution", replay, footer=1)
        if self.panel.busy:
            yield Command("Stop", "escape z", "Stop, and keep the shortest so far", self.panel.stop, footer=1)
        else:
            yield Command("Back", "escape", "Go back to play", self.host.resume_play, footer=1)
        yield from from_play(self.host, only="r")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            yield Command("Shorten", "z", "Shorten my solution", self.choose)

    def leave(self) -> None:
        self.panel.abandon()

    def choose(self) -> None:
        state = self.state
        if mine := my_bests(state.progress, state.level, state.game):
            choose_solution(self, "Shorten", mine, self._start)
        else:
            self.notify("Solve this level yourself first: there is no solution of yours to shorten.")

    def _replay(self, shorter: SolveResult) -> None:
        self.host.enter(Replaying).start(shorter, "shortened")

    def _start(self, solution: NamedSolution) -> None:
        self.take_over()
        self.panel.begin("Shorten")
        self._shorter, before = None, solution.result
        shortener = Shortener(self.state.level, before.solution or "")
        show = partial(self._shortening, before)
        self.panel.runner.start(shortener, partial(self._shortened, before), show, self.give_up)
        show(shortener.progress)
        self.draw()

    def _shortening(self, before: SolveResult, progress: SolveProgress) -> None:
        self.panel.say_progress("shortening", progress, _size("Before", before))

    def _shortened(self, before: SolveResult, after: SolveResult) -> None:
        self.panel.tell_top_bar("")
        assert after.solution is not None
        if (after.pushes, after.moves) == (before.pushes, before.moves):
            self.panel.say(
                "Nothing shorter was found.", _size("Yours", before), "In play, f proves the fewest."
            )
            return
        self._shorter = after
        self.host.record(after.solution, Finder.SOLVER)
        kept = any(best.solution == after.solution for best in self.state.progress.best(self.state.level))
        fate = "Kept as the solver's." if kept else "The solver's best is as short."
        sizes = _size("Before", before), _size("After", after)
        self.panel.say("Shortened.", *sizes, f"{fate} Yours is untouched.", tone="success")


def _size(label: str, result: SolveResult) -> str:
    return f"{label:<7} {size_text(result.pushes, result.moves)}"
