"""Keeps an analysis in step with the game: a glance at once, and the rest in the background."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from textual.timer import Timer

from engine.sokoban import Analysis, Analyzer, Level, Model, Position, Router, Techniques, glance, is_ordinary
from tui.widgets.job_runner import JobRunner

# The background work waits for a pause in play, so that it is not begun at every push of a run.
_ORDINARY_REST_SECONDS = 0.15
_LARGE_REST_SECONDS = 0.6


@dataclass(frozen=True)
class Question:
    level: Level
    position: Position
    model: Model
    techniques: Techniques

    def same_but_for_position(self, other: "Question") -> bool:
        return self.level is other.level and (self.model, self.techniques) == (other.model, other.techniques)

    def a_walk_from(self, other: "Question") -> bool:
        here, there = self.position, other.position
        if not self.same_but_for_position(other):
            return False
        if here.boxes is not there.boxes and here.boxes != there.boxes:
            return False
        if here.player is None or there.player is None:
            return True
        steps = abs(here.player[0] - there.player[0]) + abs(here.player[1] - there.player[1])
        return steps <= 1 or Router(self.level, here).walk(there.player) is not None


class Analyst(JobRunner):
    """On a large level a run is left to finish though boxes move; its result is then kept as `earlier`."""

    analysis: Analysis  # always of the boxes as they stand
    earlier: Analysis | None = None  # the last finished one, until there is a newer
    asked: Question  # what `analysis` answers
    finished = False
    abandoned = False

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._on_change = on_change
        self._latest: Question | None = None
        self._rest: Timer | None = None

    @property
    def working(self) -> bool:
        return not (self.finished or self.abandoned)

    def follow(self, question: Question) -> bool:
        """Whether the analysis has changed. A walk needs no new one."""
        before, self._latest = self._latest, question
        if before and question.a_walk_from(before):
            return self._lead_from_player()
        if not (before and question.same_but_for_position(before)):
            self.abandon()
            self.earlier, self.abandoned = None, False
        elif is_ordinary(question.level):
            self.abandon()
        self.asked = question
        self.analysis = glance(question.level, position=question.position, model=question.model)
        self.finished = bool(question.level.problems)
        self._begin_after_rest()
        return True

    def give_up(self) -> None:
        """Until the level, the model or a technique changes, or `take_up` is called."""
        self.abandon()
        self.abandoned = True

    def take_up(self) -> None:
        self.abandoned = False
        self._begin()

    def _lead_from_player(self) -> bool:
        """Begin the ordered model's moves where the player now stands. False if it has none."""
        moves, start = self.analysis.moves, self.asked.position.player
        if not (moves and start and self._latest):
            return False
        self.asked = self._latest
        walk = moves[: len(moves) - len(moves.lstrip("lurd"))]
        end = start[0] + walk.count("d") - walk.count("u"), start[1] + walk.count("r") - walk.count("l")
        new_walk = Router(self.asked.level, self.asked.position).walk(end)
        self.analysis = replace(self.analysis, moves=f"{new_walk}{moves[len(walk) :]}")
        return True

    def _begin_after_rest(self) -> None:
        if self._rest:
            self._rest.stop()
        rest = _ORDINARY_REST_SECONDS if is_ordinary(self.asked.level) else _LARGE_REST_SECONDS
        self._rest = self.set_timer(rest, self._begin)

    def _begin(self) -> None:
        if self.working and not self.busy:
            asked = self.asked
            job = Analyzer(
                asked.level, position=asked.position, model=asked.model, techniques=asked.techniques
            )
            self.start(job, partial(self._ended, asked), partial(self._advanced, asked), self._failed)

    def _advanced(self, asked: Question, found: Analysis | None) -> None:
        known = self.analysis
        if asked is not self.asked or not found or known.assignment:
            return
        if len(found.deadlocks) > len(known.deadlocks) or (found.lower_bound and not known.lower_bound):
            self.analysis = replace(known, deadlocks=found.deadlocks, lower_bound=found.lower_bound)
            self._on_change()

    def _ended(self, asked: Question, found: Analysis) -> None:
        self.earlier = found
        if asked is self.asked:
            self.analysis, self.finished = found, True
            self._lead_from_player()
        else:
            self._begin_after_rest()
        self._on_change()

    def _failed(self, text: str) -> None:
        self.give_up()
        self.notify(text, severity="error", markup=False)
        self._on_change()
