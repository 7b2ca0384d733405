"""Hinting: the next push from where the game stands."""

from textual.app import ComposeResult
from textual.binding import Binding

from engine.jobs import Limits
from engine.sokoban import Hint, SolveProgress, Solver, SolveResult, Square, Status
from engine.text import plural
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.play_keys import keys_of_play
from tui.sokoban.modes.playing import Playing
from tui.sokoban.modes.pushes import push_lights, push_text
from tui.sokoban.panels.job_panel import JobPanel

_WALKING_KEYS = ("up", "down", "left", "right")


class Hinting(Mode):
    KEYS = [
        Binding("enter,i", "follow", "Push it", tooltip="Hint: make the push, and show the next"),
        Binding("s", "in_play('s')", "Finish from here", show=False),
        Binding("w", "review", "Where did I go wrong?"),
        Binding("escape", "stop", "Stop", tooltip="Hint: stop looking"),
        Binding("escape", "close", "Back", tooltip="Hint: close"),
        *keys_of_play(but=("escape", "enter")),
    ]
    ENTRY_KEYS = [Binding("i", "ask", "Hint", tooltip="Hint: the next push from here")]

    hint: Hint | None = None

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
        busy, game = self.panel.busy, self.state.game
        allowed = {
            "ask": bool(game and not game.won),
            "follow": bool(self.hint),
            "review": not (busy or self.hint),
            "stop": busy,
            "close": not busy,
        }
        return allowed.get(action, True)

    def action_ask(self) -> None:
        """There is no time limit: the person waiting can stop it."""
        self.take_over()
        self.panel.begin("Hint")
        position = self.state.require_game().position
        self.hint = self.state.hints().at(position)
        if self.hint:
            self._show_hint(self.hint)
            return
        solver = Solver(self.state.level, position=position, limits=Limits())
        self.panel.runner.start(solver, self._searched, self._searching, self.give_up)
        self.panel.say("Looking for a way to win…")
        self.draw()

    def action_follow(self) -> None:
        if self.hint:
            self.state.require_game().play(self.hint.moves)
            self.host.game_changed()
            self.host.resume_play()
            if not self.state.require_game().won:
                self.action_ask()

    async def action_review(self) -> None:
        await self.action_in_play("w")

    async def action_in_play(self, key: str) -> None:
        """The hint stays while the player walks to its box."""
        pushes, shown = self.state.require_game().pushes_made, self.hint
        await super().action_in_play(key)
        if shown and key in _WALKING_KEYS and self.state.require_game().pushes_made == pushes:
            self.action_ask()

    def clicked(self, square: Square) -> None:
        playing = self.host.enter(Playing)
        playing.resume()
        playing.clicked(square)

    def draw(self) -> None:
        self.view.draw_game(lights=push_lights(self.hint.push) if self.hint else None)

    def _searching(self, progress: SolveProgress) -> None:
        self.panel.say_progress("hint", progress)

    def _searched(self, result: SolveResult) -> None:
        self.panel.tell_top_bar("")
        if result.solution:
            hints, position = self.state.hints(), self.state.require_game().position
            hints.learn(result.solution, position=position)
            self.hint = hints.at(position)
        if self.hint:
            self._show_hint(self.hint)
        elif result.status is Status.SOLVED:
            self.panel.say(
                "Every box is on a goal already.", "To win, push one off and bring them all home again."
            )
        elif result.status is Status.UNSOLVABLE:
            advice = (
                ["Press w to find the push that lost it."] if self.state.require_game().pushes_made else []
            )
            self.panel.say("This position cannot be won.", result.problem or "", *advice, tone="error")
        else:
            why = (
                "The search ran out of memory" if result.status is Status.MEMORY else "You stopped the search"
            )
            what = f"{why} after {plural(result.nodes, 'position')}, with no win and no proof of a loss."
            self.panel.say("Undecided.", result.problem or what, tone="warning")

    def _show_hint(self, hint: Hint) -> None:
        self.panel.say(
            f"Push {push_text(hint.push)}.",
            f"You can still win, in {plural(hint.pushes_left, 'push')}.",
            "Enter makes the push; s finishes.",
            tone="success",
        )
        self.draw()
        self.view.reveal(hint.push.box)
