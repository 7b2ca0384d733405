"""Shortening: the solver improves one of the player's solutions, and keeps the result as its own."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from engine.sokoban import Finder, Shortener, SolveProgress, SolveResult
from engine.sokoban.library.solutions import NamedSolution, kept_solutions
from tui.sokoban.library.solution_picker import choose_solution
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.play_keys import keys_of_play
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.panels.job_panel import JobPanel
from tui.sokoban_wording import size_text


class Shortening(Mode):
    KEYS = [
        Binding("enter,v", "replay", "Replay", tooltip="Replay the shortened solution"),
        Binding("escape,z", "stop", "Stop", tooltip="Stop, and keep the shortest so far"),
        Binding("escape", "close", "Back", tooltip="Go back to play"),
        *keys_of_play(only=("r",)),
    ]
    ENTRY_KEYS = [Binding("z", "choose", "Shorten my solution", show=False)]

    _shorter: SolveResult | None = None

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
        allowed = {"replay": bool(self._shorter), "stop": self.panel.busy, "close": not self.panel.busy}
        return allowed.get(action, self.state.playable)

    def action_choose(self) -> None:
        state = self.state
        mine = [
            solution for solution in kept_solutions(state.progress, state.level, state.game) if solution.mine
        ]
        if mine:
            choose_solution(self, "Shorten", mine, self._start)
        else:
            self.notify("Solve this level yourself first: there is no solution of yours to shorten.")

    def action_replay(self) -> None:
        if self._shorter:
            self.host.enter(Replaying).start(self._shorter, "shortened")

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
