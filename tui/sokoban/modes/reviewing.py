"""Reviewing: where the game was lost, with what is proven and what is not."""

from collections.abc import Iterator
from functools import partial

from engine.jobs import Limits
from engine.sokoban import Analysis, Game, Review, Reviewer, glance
from engine.sokoban.play.moves import moves_through_push, undone_to
from engine.text import plural
from tui.commands import Command, Topic
from tui.sokoban.board.scene import lights_of, push_lights, push_text
from tui.sokoban.modes.mode import JobMode


class Reviewing(JobMode):
    review = Review(pushes=0)
    _way_back: Game | None = None  # undone to the position shown
    _found = 0  # the moves made at the position that the review found

    def commands(self) -> Iterator[Command]:
        if self._way_back:
            go_back = partial(self._go_to, self._way_back)
            yield Command("Go back there", "enter", "Undo to the position shown", go_back, footer=1)
        if self._way_back and self._offers_safety:
            sentence = "Undo to the last position proven winnable"
            yield Command("Last winnable", "W", sentence, self.go_to_safety, footer=2)
        if self.panel.busy:
            yield Command(
                "Stop", "escape w", "Stop, and show what is proven so far", self.panel.stop, footer=1
            )
        else:
            yield Command("Stay", "escape", "Go on playing where I was", self.host.resume_play, footer=1)
        yield from self.from_play(but="escape enter w")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.in_progress:
            yield Command(
                "Find mistake",
                "w",
                "Where did I go wrong?",
                self.start,
                footer=1 if self.state.lost else 0,
                topic=Topic.SOLVE,
            )

    def start(self) -> None:
        self.begin("Where did I go wrong?")
        self._way_back = self.panel.border_subtitle = None
        self.view.assignment.rows.place_cursor(None)  # its route would hide the losing push
        reviewer = Reviewer(
            self.state.level, self.state.require_game().moves, hints=self.state.hints(), limits=Limits()
        )
        self.run(reviewer, self._reviewed, self._reviewing)

    def go_to_safety(self) -> None:
        self._go_to(undone_to(self.state.require_game(), self.review.last_winnable or 0))

    def wheeled(self, step: int) -> None:
        """Shows another position of the game, for Enter to go back to."""
        if self.panel.busy:
            return
        game = self.state.require_game()
        shown = self._way_back = self._way_back or undone_to(game, game.pushes_made)
        shown.seek(shown.moves_made + step)
        self.panel.border_subtitle = f"move {shown.moves_made}/{game.moves_made}"
        if shown.moves_made == self._found:
            self._tell(self.review)
        else:
            self.panel.say(
                f"After {plural(shown.pushes_made, 'push')}.",
                *_known(self.review),
                "Enter goes back to here.",
            )
        self.draw()
        self.board.reveal_player()

    def view_turned(self) -> None:
        if self._way_back and self._way_back.moves_made == self._found:
            self._tell(self.review)

    def draw(self) -> None:
        if self._way_back:
            push = self.review.push if self._way_back.moves_made == self._found else None
            position, lights = self._way_back.position, push_lights(push) if push else None
            analysis = glance(self.state.level, position=position)
            self._describe(self._way_back, analysis)
            if selected := self.view.selected:
                lights = lights_of(selected)
            self.view.draw_position(position, lights, deliveries=analysis.assignment)
        else:
            super().draw()

    def _describe(self, shown: Game, analysis: Analysis) -> None:
        """The top panel tells of the position on the grid, not of the game's."""
        level, panel = self.state.level, self.view.assignment
        title = f"After push {shown.pushes_made}" if shown.pushes_made else "Before the first push"
        panel.shows_solution = False
        panel.announce("")
        waiting = "Go back there to have it analysed."
        panel.show(level, analysis, waiting=waiting, title=title)

    @property
    def _offers_safety(self) -> bool:
        """Whether the last position proven winnable is further back than the one shown."""
        return bool(self.review.push and self.review.undecided) and self.review.last_winnable is not None

    def _go_to(self, copy: Game) -> None:
        self.state.require_game().seek(copy.moves_made)
        self.host.game_changed()
        self.host.resume_play()

    def _reviewing(self, review: Review) -> None:
        seconds = self.panel.job.seconds if self.panel.job else 0
        self.panel.say(f"Searching your game  {seconds:.1f} s", *_known(review))
        self.panel.tell_top_bar(f"reviewing {seconds:.0f} s")

    def _reviewed(self, review: Review) -> None:
        self.review, winnable, game = review, review.last_winnable, self.state.require_game()
        back_to = review.first_lost - 1 if review.first_lost else winnable
        if back_to is not None and back_to < review.pushes:
            self._way_back = undone_to(game, back_to)
        self._found = (self._way_back or game).moves_made
        if winnable is not None:
            self.state.hints().learn(moves_through_push(game, winnable) + (review.solution or ""))
        self._tell(review)
        self.draw()
        if review.push:
            self.board.reveal(review.push.box)

    def _offers(self) -> list[str]:
        if self.review.push:
            safety = " W goes to the last proven winnable." if self._offers_safety else ""
            return [f"Enter goes to just before push {self.review.first_lost}, shown here.{safety}"]
        return ["Enter goes to the last proven winnable, shown here."] if self._way_back else []

    def _tell(self, review: Review) -> None:
        if review.undecided:
            self.panel.say("The solver could not decide.", *_known(review), *self._offers(), tone="warning")
        elif review.first_lost is None:
            self.panel.say(
                "Nowhere: you can still win.", "Press i for a hint, or s to finish.", tone="success"
            )
        elif review.push is None:
            self.panel.say(
                "Not your fault.", "The level is lost from the start.", review.reason or "", tone="error"
            )
        else:
            self.panel.say(
                f"Push {review.first_lost} of {review.pushes} lost it.",
                f"You pushed {push_text(review.push, self.board.symmetry)}.",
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
