"""The job that finds the push at which a game was lost.

A position that leads to a winnable one is winnable, so a game has one turning point, and bisection finds it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.jobs import Job, Limits
from engine.sokoban.coach.hints import Hints
from engine.sokoban.csp.analysis import Analyzer
from engine.sokoban.game import Game
from engine.sokoban.level import Level, Position
from engine.sokoban.play.moves import Push, pushes_in
from engine.sokoban.results import DEFAULT_SECONDS, Status

_FIRST_SECONDS = 0.5  # for one position
_GROWTH = 4  # of that time, once it has told all that it can


@dataclass(frozen=True, kw_only=True)
class Review:
    """What is proven of a game. Its positions are numbered by the pushes made, from 0 to `pushes`."""

    pushes: int
    last_winnable: int | None = None  # and so is every one before it
    first_lost: int | None = None  # and so is every one after it
    solution: str | None = None  # from just after push `last_winnable`
    push: Push | None = None  # the one that led to `first_lost`
    reason: str | None = None  # why `first_lost` is lost

    @property
    def undecided(self) -> range:
        first = 0 if self.last_winnable is None else self.last_winnable + 1
        return range(first, self.pushes + 1 if self.first_lost is None else self.first_lost)


class Reviewer(Job[Review, Review]):
    """However it ends, the result is what has been proven so far. `limits.work` counts positions searched."""

    def __init__(
        self, level: Level, moves: str, *, hints: Hints | None = None, limits: Limits | None = None
    ) -> None:
        """Raises MovesError for an illegal move. Without `limits` it takes up to 60 seconds."""
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        self._level, self._hints, self._game = level, hints, Game(level)
        self._game.play(moves)
        self._pushes = list(pushes_in(level.start, self._game.moves))
        self._review = Review(pushes=self._game.pushes_made)
        self._nodes = 0

    @property
    def progress(self) -> Review:
        return self._review

    def _work(self) -> Review:
        for pushes in self._probes():
            self._glance(pushes)
        seconds, wants_time = _FIRST_SECONDS, True
        while wants_time:
            statuses = [self._search(pushes, seconds) for pushes in self._probes()]
            seconds, wants_time = seconds * _GROWTH, Status.TIMEOUT in statuses
        return self._review

    def _probes(self) -> Iterator[int]:
        """The positions to try. Around those that stay undecided, it closes in from both sides."""
        tried: list[int] = []
        while (span := self._review.undecided) and not self._checkpoint(self._nodes):
            hard = [pushes for pushes in tried if pushes in span]
            sides = [range(max(hard) + 1, span.stop), range(span.start, min(hard))] if hard else [span]
            side = max(sides, key=len)
            if not side:
                return
            # Most often the game is not lost at all, or was lost just now.
            tried.append(side[len(side) // 2] if tried else side[-1])
            yield tried[-1]

    def _glance(self, pushes: int) -> None:
        position = self._position(pushes)
        if self._hints and (hint := self._hints.at(position)):
            self._review = replace(self._review, last_winnable=pushes, solution=hint.solution)
            return
        limits = replace(self._limits(_FIRST_SECONDS), work=1)  # the proofs come before any assignment
        if deadlocks := self._run_inner(Analyzer(self._level, position=position, limits=limits)).deadlocks:
            self._mark_lost(pushes, deadlocks[0].reason)

    def _search(self, pushes: int, seconds: float) -> Status:
        from engine.sokoban.search.solver import Solver  # the app's first screen need not wait for it

        result = self._run_inner(
            Solver(self._level, position=self._position(pushes), shorten=False, limits=self._limits(seconds))
        )
        self._nodes += result.nodes
        if result.status is Status.SOLVED:
            self._review = replace(self._review, last_winnable=pushes, solution=result.solution)
        elif result.status is Status.UNSOLVABLE:
            self._mark_lost(pushes, result.problem)
        return result.status

    def _mark_lost(self, pushes: int, reason: str | None) -> None:
        push = self._pushes[pushes - 1][1] if pushes else None
        self._review = replace(self._review, first_lost=pushes, push=push, reason=reason)

    def _position(self, pushes: int) -> Position:
        self._game.seek(self._pushes[pushes - 1][0] + 1 if pushes else 0)
        return self._game.position

    def _limits(self, seconds: float) -> Limits:
        left = self._limits_left()
        work = left.work and max(left.work - self._nodes, 1)
        return replace(left, seconds=min(seconds, left.seconds or seconds), work=work)
