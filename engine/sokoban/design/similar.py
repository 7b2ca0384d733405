"""Makes a level like another: of much the same size, boxes and difficulty."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.jobs import Job, Limits
from engine.sokoban.design.generator import Generator
from engine.sokoban.design.rating.rater import Rater
from engine.sokoban.level import Level
from engine.sokoban.play.counts import count_moves

# With more room or boxes than this, a short search makes easier levels, not harder ones.
_MOST_SQUARES = 100
_MOST_BOXES = 6
_LEAST_SIDE = 6  # a smaller room has too few levels
_LONGEST_SIDE = 14
_ROOM_FOR_A_BOX = 4  # squares inside the walls
_ROUNDS = 8
_ROUND = Limits(seconds=0.4)
_RATING = Limits(seconds=3)
_NEAR = 0.1  # of the difficulty


@dataclass(frozen=True)
class Pattern:
    """What the new level should be like."""

    size: tuple[int, int]
    boxes: int
    stand_in: bool  # smaller than the level that it follows
    difficulty: float | None  # None if that level could not be rated: then the harder the better
    pushes: int | None  # a first guess at what that difficulty takes


@dataclass(frozen=True)
class SimilarLevel:
    level: Level
    difficulty: float
    pattern: Pattern

    @property
    def distance(self) -> float:
        wanted = self.pattern.difficulty
        return -self.difficulty if wanted is None else abs(self.difficulty - wanted)


@dataclass(frozen=True)
class SimilarProgress:
    pattern: Pattern | None = None  # None while the level is being rated
    nearest: SimilarLevel | None = None
    rated: int = 0


class SimilarGenerator(Job[SimilarProgress, SimilarLevel | None]):
    """It generates a few levels, steering their pushes by their ratings, and returns the nearest.

    The limits are for each of them. A series of levels hands its `Pattern` on, or it would drift.
    """

    progress = SimilarProgress()

    def __init__(
        self, like: Level | Pattern, *, avoid: Iterable[Level] = (), limits: Limits = _ROUND
    ) -> None:
        super().__init__(limits)
        self._like, self._avoid = like, [*avoid]

    def _work(self) -> SimilarLevel | None:
        pattern = self._like if isinstance(self._like, Pattern) else self._pattern_of(self._like)
        self.progress = SimilarProgress(pattern)
        seeds, pushes, wanted = random.Random(self.limits.seed), pattern.pushes, pattern.difficulty
        for _ in range(_ROUNDS):
            limits = replace(self.limits, seed=seeds.getrandbits(32))
            most = None if pushes is None else max(pushes, pattern.boxes)
            generator = Generator(
                pattern.size, pattern.boxes, most_pushes=most, avoid=self._avoid, limits=limits
            )
            levels = self._run_inner(generator).levels
            if self._stopped:
                break
            if not (levels and (found := self._rated(levels[0].level, pattern))):
                pushes = most and most + pattern.boxes
            elif wanted is not None:
                if found.distance <= _NEAR * wanted:
                    break
                # Box changes grow with the pushes, but unevenly, so it goes half of the way.
                pushes = most and round(most * math.sqrt((wanted + 1) / (found.difficulty + 1)))
        return self.progress.nearest

    def _pattern_of(self, level: Level) -> Pattern:
        level.require_playable()
        self._avoid.append(level)
        rating = self._run_inner(Rater(level, limits=_RATING))
        pushes = None if rating.solution is None else count_moves(rating.solution).pushes
        return Pattern(*dimensions_like(level), rating.difficulty, pushes)

    def _rated(self, level: Level, pattern: Pattern) -> SimilarLevel | None:
        difficulty = self._run_inner(Rater(level, limits=_RATING)).difficulty
        if difficulty is None:
            return None
        found, before = SimilarLevel(level, difficulty, pattern), self.progress
        nearest = min(before.nearest or found, found, key=lambda each: each.distance)
        self.progress = SimilarProgress(pattern, nearest, before.rated + 1)
        return found


def dimensions_like(level: Level) -> tuple[tuple[int, int], int, bool]:
    """The size and the boxes, and whether they are cut down. Decoration outside the floor does not count."""
    sides = [max(line) - min(line) + 3 for line in zip(*level.floor, strict=True)]
    rows, columns = (min(max(side, _LEAST_SIDE), _LONGEST_SIDE) for side in sides)
    while rows * columns > _MOST_SQUARES:
        rows, columns = (rows - 1, columns) if rows > columns else (rows, columns - 1)
    given = len(level.start.boxes & level.floor)
    boxes = max(min(given, _MOST_BOXES, (rows - 2) * (columns - 2) // _ROOM_FOR_A_BOX), 1)
    return (rows, columns), boxes, rows < sides[0] or columns < sides[1] or boxes < given
