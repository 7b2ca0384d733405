"""Shortening: the solver improves one of the player's solutions, and keeps the result as its own."""

from functools import partial

from textual.binding import Binding

from engine.sokoban import Finder, Shortener, SolveProgress, SolveResult
from tui.sokoban.library.solutions import Source, choose, kept_solutions
from tui.sokoban.modes.advising import Advising, keys_of_play
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban_wording import size_text


class Shortening(Advising):
    KEYS = [
        Binding("enter,v", "replay", "Replay", tooltip="Replay the shortened solution"),
        Binding("escape,z", "stop", "Stop", tooltip="Stop, and keep the shortest so far"),
        Binding("escape", "close", "Back", tooltip="Go back to play"),
        *keys_of_play(only=("r",)),
    ]
    ENTRY_KEYS = [Binding("z", "choose", "Shorten my solution", show=False)]

    _shorter: SolveResult | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {"replay": bool(self._shorter), "stop": self.runner.busy, "close": not self.runner.busy}
        return allowed.get(action, super().check_action(action, parameters))

    def action_choose(self) -> None:
        mine = [source for source in kept_solutions(self.desk) if source.mine]
        if mine:
            choose(self, "Shorten", mine, self._start)
        else:
            self.notify("Solve this level yourself first: there is no solution of yours to shorten.")

    def action_replay(self) -> None:
        if self._shorter:
            self.desk.host.enter(Replaying).start(self._shorter, "shortened")

    def _start(self, source: Source) -> None:
        self.take_over("Shorten")
        self._shorter, before = None, source.result
        shortener = Shortener(self.desk.level, before.solution or "")
        show = partial(self._shortening, before)
        self.runner.start(shortener, partial(self._shortened, before), show, self.fail)
        show(shortener.progress)

    def _shortening(self, before: SolveResult, progress: SolveProgress) -> None:
        self.say_progress("shortening", progress, _size("Before", before))

    def _shortened(self, before: SolveResult, after: SolveResult) -> None:
        self.tell_top_bar("")
        assert after.solution is not None
        if (after.pushes, after.moves) == (before.pushes, before.moves):
            self.say("Nothing shorter was found.", _size("Yours", before), "In play, f proves the fewest.")
            return
        self._shorter = after
        self.desk.host.record(after.solution, Finder.SOLVER)
        kept = any(best.solution == after.solution for best in self.desk.progress.best(self.desk.level))
        fate = "Kept as the solver's." if kept else "The solver's best is as short."
        sizes = _size("Before", before), _size("After", after)
        self.say("Shortened.", *sizes, f"{fate} Yours is untouched.", tone="success")


def _size(label: str, result: SolveResult) -> str:
    return f"{label:<7} {size_text(result.pushes, result.moves)}"
