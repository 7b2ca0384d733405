"""Reviewing: where the game was lost, with what is proven and what is not."""

from textual.binding import Binding

from engine.jobs import Limits
from engine.sokoban import Game, Review, Reviewer
from engine.text import plural
from tui.sokoban.modes.advising import Advising, keys_of_play, push_lights, push_text


class Reviewing(Advising):
    KEYS = [
        Binding("enter", "go_back", "Go back there", tooltip="Undo to the position shown"),
        Binding("W", "go_to_safety", "Last winnable", tooltip="Undo to the last position proven winnable"),
        Binding("i", "in_play('i')", "Hint: the next push from here", show=False),
        Binding("s", "in_play('s')", "Finish from here", show=False),
        Binding("escape,w", "stop", "Stop", tooltip="Stop, and show what is proven so far"),
        Binding("escape", "close", "Stay", tooltip="Go on playing where I was"),
        *keys_of_play(but=("escape", "enter")),
    ]
    ENTRY_KEYS = [
        Binding("w", "review_loss", "Why?", tooltip="Where did I go wrong?"),  # in the footer once it is lost
        Binding("w", "review", "Where did I go wrong?", show=False),
    ]

    review = Review(pushes=0)
    _way_back: Game | None = None  # undone to the position shown

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        busy, game = self.runner.busy, self.desk.game
        allowed = {
            "review_loss": bool(game and self.desk.lost),
            "review": bool(game and not game.won and not self.desk.lost),
            "go_back": bool(self._way_back),
            "go_to_safety": bool(self._way_back and self._offers_safety),
            "stop": busy,
            "close": not busy,
        }
        return allowed.get(action, True)

    def action_review(self) -> None:
        self.take_over("Where did I go wrong?")
        self._way_back = None
        reviewer = Reviewer(self.desk.level, self.game.moves, hints=self.hints(), limits=Limits())
        self.runner.start(reviewer, self._reviewed, self._reviewing, self.fail)
        self._reviewing(reviewer.progress)

    action_review_loss = action_review

    def action_go_back(self) -> None:
        if self._way_back:
            self._go_to(self._way_back)

    def action_go_to_safety(self) -> None:
        self._go_to(self._undone_to(self.review.last_winnable or 0))

    def draw(self) -> None:
        if self._way_back:
            push = self.review.push
            self.draw_elsewhere(self._way_back.position, push_lights(push) if push else None)
        else:
            super().draw()

    @property
    def _offers_safety(self) -> bool:
        """Whether the last position proven winnable is further back than the one shown."""
        return bool(self.review.push and self.review.undecided) and self.review.last_winnable is not None

    def _undone_to(self, pushes: int) -> Game:
        """A copy of the game, just before the push after this many."""
        game = Game(self.desk.level)
        game.play(self.game.moves)
        while game.pushes_made > pushes:
            game.seek_push(-1)
        return game

    def _go_to(self, copy: Game) -> None:
        self.game.seek(copy.moves_made)
        self.desk.host.game_changed()
        self.desk.host.resume_play()

    def _reviewing(self, review: Review) -> None:
        seconds = self.runner.job.seconds if self.runner.job else 0
        self.say(f"Searching your game  {seconds:.1f} s", *_known(review))
        self.tell_top_bar(f"reviewing {seconds:.0f} s")

    def _reviewed(self, review: Review) -> None:
        self.tell_top_bar("")
        self.review, winnable = review, review.last_winnable
        back_to = review.first_lost - 1 if review.first_lost else winnable
        if back_to is not None and back_to < review.pushes:
            self._way_back = self._undone_to(back_to)
        if winnable is not None:
            self.hints().learn(self._undone_to(winnable).moves.rstrip("lurd") + (review.solution or ""))
        self._tell(review)
        if review.push:
            self.desk.stage.board.reveal(review.push.box)

    def _offers(self) -> list[str]:
        if self.review.push:
            safety = " W goes to the last proven winnable." if self._offers_safety else ""
            return [f"Enter goes to just before push {self.review.first_lost}, shown here.{safety}"]
        return ["Enter goes to the last proven winnable, shown here."] if self._way_back else []

    def _tell(self, review: Review) -> None:
        if review.undecided:
            self.say("The solver could not decide.", *_known(review), *self._offers(), tone="warning")
        elif review.first_lost is None:
            self.say("Nowhere: you can still win.", "Press i for a hint, or s to finish.", tone="success")
        elif review.push is None:
            self.say(
                "Not your fault.", "The level is lost from the start.", review.reason or "", tone="error"
            )
        else:
            self.say(
                f"Push {review.first_lost} of {review.pushes} lost it.",
                f"You pushed {push_text(review.push)}.",
                review.reason or "",
                "Enter goes back to just before it, where you could still win.",
                tone="error",
            )


def _known(review: Review) -> list[str]:
    def when(pushes: int) -> str:
        return f"after push {pushes}" if pushes else "at the start"

    span, lines = review.undecided, []
    if review.last_winnable is not None:
        lines.append(f"Proven winnable {when(review.last_winnable)}.")
    if len(span) == 1:
        lines.append(f"Undecided {when(span[0])}.")
    elif span:
        lines.append(f"Undecided after {span[0]} to {plural(span[-1], 'push')}.")
    if review.first_lost is not None:
        lines.append(f"Proven lost {when(review.first_lost)}.")
    return lines
