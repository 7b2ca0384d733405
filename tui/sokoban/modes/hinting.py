"""Hinting: the next push from where the game stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.jobs import Limits
from engine.sokoban import Hint, Push, SolveProgress, SolveResult, Square, Status
from engine.sokoban.play.moves import pushes_in
from engine.text import plural
from tui.commands import Command, Topic
from tui.sokoban.board.scene import push_lights, push_text
from tui.sokoban.modes.mode import JobMode

if TYPE_CHECKING:
    from engine.sokoban import Solver

_WALKING_KEYS = "up down left right"
_OFFER_SECONDS = 2  # of searching, after which an unproven hint is offered


class Hinting(JobMode):
    hint: Hint | None = None
    _unproven: Sequence[Push] = ()  # what is left of the most promising line, when there is no hint

    @property
    def _push(self) -> Push | None:
        return self.hint.push if self.hint else next(iter(self._unproven), None)

    def commands(self) -> Iterator[Command]:
        if self._push:
            name = "Push it" if self.hint else "Try it"
            yield Command(name, "enter i", "Hint: make the push, and show the next", self.follow, footer=1)
        if not self.hint and not self.panel.busy:
            for review in self.from_play(only="w"):
                yield replace(review, name="Where did I go wrong?", footer=1)
        if self.panel.busy:
            yield Command("Stop", "escape", "Hint: stop looking", self.panel.stop, footer=1)
        else:
            yield Command("Back", "escape", "Hint: close", self.host.resume_play, footer=1)
        for walk in self.from_play(only=_WALKING_KEYS):
            yield replace(walk, run=partial(self._walk, walk))
        yield from self.from_play(but=f"escape enter i w {_WALKING_KEYS}")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.in_progress:
            yield Command("Hint", "i", "Hint: the next push from here", self.ask, footer=1, topic=Topic.SOLVE)

    def ask(self, unproven: Sequence[Push] = ()) -> None:
        """There is no time limit: the person waiting can stop it."""
        self.begin("Hint")
        position = self.state.position
        self.hint, self._unproven = self.state.hints().at(position), ()
        if self.hint:
            self._show_hint(self.hint)
            return
        if unproven:
            self._show_unproven(unproven)
            return
        from engine.sokoban import Solver  # the first screen need not wait for it

        solver = Solver(self.state.level, position=position, shorten=False, limits=Limits())
        self.panel.start(solver, partial(self._searched, solver), self._searching, self.give_up)
        self.panel.say("Looking for a way to win…")
        self.draw()

    def follow(self) -> None:
        if push := self._push:
            rest = self._unproven[1:]
            self.state.make_push(push)
            self.host.game_changed()
            self.host.resume_play()
            if not self.state.won:
                self.ask(rest)

    def _walk(self, move: Command) -> None:
        """The hint stays while the player walks to its box."""
        game = self.state.require_game()
        pushes = game.pushes_made
        move.run()
        if self._push and game.pushes_made == pushes:
            self.ask(self._unproven)

    def clicked(self, square: Square) -> None:
        self.host.resume_play().clicked(square)

    def wheeled(self, step: int) -> None:
        self.host.resume_play().wheeled(step)

    def view_turned(self) -> None:
        if self._push:
            self.ask(self._unproven)

    def draw(self) -> None:
        self.view.draw_game(lights=push_lights(self._push) if self._push else None)

    def _searching(self, progress: SolveProgress) -> None:
        offer = ["Esc: take an unproven hint."] if progress.seconds >= _OFFER_SECONDS else []
        self.panel.say_progress("hint", progress, *offer)

    def _searched(self, solver: "Solver", result: SolveResult) -> None:
        if result.solution:
            hints, position = self.state.hints(), self.state.position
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
            self.panel.call(solver.unproven_line, partial(self._undecided, result), self.give_up)
            self.panel.say("Checking the most promising line…")

    def _undecided(self, result: SolveResult, line: str | None) -> None:
        if line:
            self._show_unproven([push for _, push in pushes_in(self.state.position, line)])
        else:
            why = (
                "The search ran out of memory" if result.status is Status.MEMORY else "You stopped the search"
            )
            what = f"{why} after {plural(result.nodes, 'position')}, with no win and no proof of a loss."
            self.panel.say("Undecided.", result.problem or what, tone="warning")

    def _show_hint(self, hint: Hint) -> None:
        self._show_push(
            hint.push,
            f"Push {push_text(hint.push, self.board.symmetry)}.",
            f"You can still win, in {plural(hint.pushes_left, 'push')}.",
            "Enter makes the push; s finishes.",
            tone="success",
        )

    def _show_unproven(self, pushes: Sequence[Push]) -> None:
        self._unproven = pushes
        self._show_push(
            pushes[0],
            f"Unproven: try {push_text(pushes[0], self.board.symmetry)}.",
            "No win was found: it may lose.",
            f"Most promising line: {plural(len(pushes), 'push')}.",
            tone="warning",
        )

    def _show_push(self, push: Push, headline: str, *lines: str, tone: str) -> None:
        self.state.require_game().note_hint()
        self.host.game_changed()
        self.panel.say(headline, *lines, tone=tone)
        self.draw()
        self.board.reveal(push.box)
