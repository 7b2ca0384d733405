"""The drawing's difficulty, worked out in the background whenever the pen rests."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Static

from engine.sokoban import Level, Status
from tui.widgets.job_runner import JobRunner
from tui.wording.sokoban import difficulty_text

if TYPE_CHECKING:
    from engine.sokoban import Rating

_REST_SECONDS = 0.2


class RatingLine(Vertical):
    DEFAULT_CSS = "RatingLine { height: auto; }"

    def __init__(self) -> None:
        super().__init__()
        self._text, self._runner = Static(), JobRunner()
        self._rest: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._text, self._runner)

    def rate(self, level: Level) -> None:
        self.abandon()
        self._say("Difficulty: …", "dim")
        self._rest = self.set_timer(_REST_SECONDS, partial(self._start, level))

    def abandon(self) -> None:
        if self._rest:
            self._rest.stop()
        self._runner.abandon()
        self._say("")

    def _start(self, level: Level) -> None:
        from engine.sokoban.design.rating.rater import BRIEF, Rater  # not needed for the first screen

        self._runner.start(Rater(level, limits=BRIEF), self._rated, on_error=self._say)

    def _rated(self, rating: "Rating") -> None:
        if rating.difficulty is not None:
            unit = "box change" if rating.difficulty == 1 else "box changes"
            self._say(f"Difficulty: {difficulty_text(rating.difficulty, rating.proven)} {unit}.", "")
        elif rating.status is Status.UNSOLVABLE:
            self._say("✗ It has no solution.", "$error")
        else:
            self._say("Difficulty: unknown; no quick solution.", "dim")

    def _say(self, text: str, style: str = "$error") -> None:
        self._text.update(Content.styled(text, style))
        self.display = bool(text)
