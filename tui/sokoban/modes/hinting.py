"""Hinting: the next push from where the game stands."""

from textual.binding import Binding

from engine.jobs import Limits
from engine.sokoban import Hint, SolveProgress, Solver, SolveResult, Square, Status
from engine.text import plural
from tui.sokoban.modes.advising import Advising, keys_of_play, push_lights, push_text
from tui.sokoban.modes.playing import Playing

_WALKING_KEYS = ("up", "down", "left", "right")


class Hinting(Advising):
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        busy, game = self.runner.busy, self.desk.game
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
        self.take_over("Hint")
        position = self.game.position
        self.hint = self.hints().at(position)
        if self.hint:
            self._show_hint(self.hint)
            return
        solver = Solver(self.desk.level, position=position, limits=Limits())
        self.runner.start(solver, self._searched, self._searching, self.fail)
        self.say("Looking for a way to win…")

    def action_follow(self) -> None:
        if self.hint:
            self.game.play(self.hint.moves)
            self.desk.host.game_changed()
            self.desk.host.resume_play()
            if not self.game.won:
                self.action_ask()

    async def action_review(self) -> None:
        await self.action_in_play("w")

    async def action_in_play(self, key: str) -> None:
        """The hint stays while the player walks to its box."""
        pushes, shown = self.game.pushes_made, self.hint
        await super().action_in_play(key)
        if shown and key in _WALKING_KEYS and self.game.pushes_made == pushes:
            self.action_ask()

    def clicked(self, square: Square) -> None:
        playing = self.desk.host.enter(Playing)
        playing.resume()
        playing.clicked(square)

    def draw(self) -> None:
        self.desk.draw(self.desk.position, lights=push_lights(self.hint.push) if self.hint else None)

    def _searching(self, progress: SolveProgress) -> None:
        self.say_progress("hint", progress)

    def _searched(self, result: SolveResult) -> None:
        self.tell_top_bar("")
        if result.solution:
            hints, position = self.hints(), self.game.position
            hints.learn(result.solution, position=position)
            self.hint = hints.at(position)
        if self.hint:
            self._show_hint(self.hint)
        elif result.status is Status.SOLVED:
            self.say("Every box is on a goal already.", "To win, push one off and bring them all home again.")
        elif result.status is Status.UNSOLVABLE:
            advice = ["Press w to find the push that lost it."] if self.game.pushes_made else []
            self.say("This position cannot be won.", result.problem or "", *advice, tone="error")
        else:
            why = (
                "The search ran out of memory" if result.status is Status.MEMORY else "You stopped the search"
            )
            what = f"{why} after {plural(result.nodes, 'position')}, with no win and no proof of a loss."
            self.say("Undecided.", result.problem or what, tone="warning")

    def _show_hint(self, hint: Hint) -> None:
        self.say(
            f"Push {push_text(hint.push)}.",
            f"You can still win, in {plural(hint.pushes_left, 'push')}.",
            "Enter makes the push; s finishes.",
            tone="success",
        )
        self.desk.stage.board.reveal(hint.push.box)
