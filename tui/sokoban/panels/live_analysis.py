"""Keeps an analysis in step with the game: a glance at once, and the rest in the background."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from textual.timer import Timer

from engine.sokoban import Analysis, Analyzer, Level, Model, Position, Techniques, glance, is_ordinary
from engine.sokoban.play.moves import a_walk_apart, with_new_start
from tui.widgets.job_runner import JobRunner

# The background work waits for a pause in play, so that it is not begun at every push of a run.
_ORDINARY_REST_SECONDS = 0.15
_LARGE_REST_SECONDS = 0.6


@dataclass(frozen=True)
class AnalysisInput:
    level: Level
    position: Position
    model: Model
    techniques: Techniques

    def same_but_for_position(self, other: "AnalysisInput") -> bool:
        return self.level is other.level and (self.model, self.techniques) == (other.model, other.techniques)

    def a_walk_from(self, other: "AnalysisInput") -> bool:
        return self.same_but_for_position(other) and a_walk_apart(self.level, self.position, other.position)


class LiveAnalysis(JobRunner):
    """On a large level a run is left to finish though boxes move; its result is then kept as `earlier`."""

    analysis: Analysis  # always of the boxes as they stand
    earlier: Analysis | None = None  # the last finished one, until there is a newer
    asked: AnalysisInput  # what `analysis` answers
    finished = False
    suspended = False

    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._on_change = on_change
        self._latest: AnalysisInput | None = None
        self._rest: Timer | None = None

    @property
    def working(self) -> bool:
        return not (self.finished or self.suspended)

    def follow(self, wanted: AnalysisInput) -> bool:
        """Whether the analysis has changed. A walk needs no new one."""
        before, self._latest = self._latest, wanted
        if before and wanted.a_walk_from(before):
            return self._start_moves_at_player()
        if not (before and wanted.same_but_for_position(before)):
            self.abandon()
            self.earlier, self.suspended = None, False
        elif is_ordinary(wanted.level):
            self.abandon()
        self.asked = wanted
        self.analysis = glance(wanted.level, position=wanted.position, model=wanted.model)
        self.finished = bool(wanted.level.problems)
        self._begin_after_rest()
        return True

    def suspend(self) -> None:
        """Until the level, the model or a technique changes, or `resume` is called."""
        self.abandon()
        self.suspended = True

    def resume(self) -> None:
        self.suspended = False
        self._begin()

    def _start_moves_at_player(self) -> bool:
        """Begin the ordered model's moves where the player now stands. False if it has none."""
        moves, start = self.analysis.moves, self.asked.position.player
        if not (moves and start and self._latest):
            return False
        self.asked = self._latest
        moves = with_new_start(self.asked.level, moves, start, self.asked.position)
        self.analysis = replace(self.analysis, moves=moves)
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

    def _advanced(self, asked: AnalysisInput, found: Analysis | None) -> None:
        known = self.analysis
        if asked is not self.asked or not found or known.assignment:
            return
        if len(found.deadlocks) > len(known.deadlocks) or (found.lower_bound and not known.lower_bound):
            self.analysis = replace(known, deadlocks=found.deadlocks, lower_bound=found.lower_bound)
            self._on_change()

    def _ended(self, asked: AnalysisInput, found: Analysis) -> None:
        self.earlier = found
        if asked is self.asked:
            self.analysis, self.finished = found, True
            self._start_moves_at_player()
        else:
            self._begin_after_rest()
        self._on_change()

    def _failed(self, text: str) -> None:
        self.suspend()
        self.notify(text, severity="error", markup=False)
        self._on_change()
