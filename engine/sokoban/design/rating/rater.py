"""Rates levels. Every search but the solver's has a fixed amount of work, so that a rating repeats."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.design.rating.box_changes import fewest_trips, trips_of, with_fewer_trips
from engine.sokoban.jobs.level_batch import LevelBatch, LevelTask
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.level import Level
from engine.sokoban.play.counts import count_moves
from engine.sokoban.play.twins import carry_over, plain_twin
from engine.sokoban.results import DEFAULT_SECONDS, STATUS_OF_ENDING, Status
from engine.sokoban.search.solver import Solver

# For ratings that nobody waits for. The seconds only guard against a level whose positions are very slow.
BRIEF = Limits(work=500_000, seconds=30, memory_mb=512)

# More work proves more ratings, and brings the others nearer to the fewest.
PROOF_WORK = 60_000_000
_STRETCH_WORK = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Rating:
    status: Status
    difficulty: float | None = None  # the box changes of `solution`
    proven: bool = False  # no solution has fewer
    solution: str | None = None  # plain LURD, replayed by the rules
    problem: str | None = None  # why the level is invalid


class Rater(LevelJob[float, Rating]):
    """Its progress is the seconds so far. It takes one thread and no seed, and by default up to a minute."""

    def __init__(self, level: Level, *, limits: Limits | None = None) -> None:
        super().__init__(level, limits or Limits(seconds=DEFAULT_SECONDS))

    @property
    def progress(self) -> float:
        return self.seconds

    def _work(self) -> Rating:
        slices = self._rate()
        try:
            if self._level.problems:
                return Rating(status=Status.INVALID, problem="; ".join(self._level.problems))
            if self._level.start.boxes == self._level.goals:
                return Rating(status=Status.SOLVED, difficulty=0, proven=True, solution="")
            while not (ending := self._checkpoint()):
                next(slices)
        except StopIteration as finished:
            rating: Rating = finished.value
            return rating
        except LimitError as error:
            return Rating(status=Status.INVALID, problem=str(error))
        except MemoryError:
            return Rating(status=Status.MEMORY)
        return Rating(status=STATUS_OF_ENDING[ending])  # a half-finished rating would not repeat

    def _rate(self) -> Generator[None, None, Rating]:
        plain = plain_twin(self._level)
        puzzle = Puzzle(plain, plain.start)
        if puzzle.shut_off:
            return Rating(status=Status.UNSOLVABLE)
        if not puzzle.is_large:
            found = yield from fewest_trips(puzzle.layout, PROOF_WORK)
            if found.trips is not None:
                return self._rating(plain, puzzle.lurd(found.trips), proven=True)
            if found.settled:
                return Rating(status=Status.UNSOLVABLE)
        limits = replace(self._limits_left(), threads=1, seed=None)
        result = self._run_inner(Solver(plain, limits=limits))
        if result.solution is None:
            invalid = result.status is Status.INVALID  # other problems name squares of the plain twin
            return Rating(status=result.status, problem=result.problem if invalid else None)
        yield  # the solver's shortening may have been cut off
        if puzzle.is_large:
            return self._rating(plain, result.solution, proven=False)
        trips = yield from with_fewer_trips(puzzle, trips_of(puzzle, result.solution), _STRETCH_WORK)
        return self._rating(plain, puzzle.lurd(trips), proven=False)

    def _rating(self, plain: Level, moves: str, *, proven: bool) -> Rating:
        solution = carry_over(moves, plain, self._level)
        if solution is None:
            raise AssertionError("the rating's own solution fails")
        changes = count_moves(solution).box_changes
        return Rating(status=Status.SOLVED, difficulty=changes, proven=proven, solution=solution)


def rate(level: Level, *, limits: Limits | None = None) -> Rating:
    return Rater(level, limits=limits).run()


class _RateTask(LevelTask[Rating]):
    def job(self, limits: Limits) -> Rater:
        return Rater(self.level, limits=limits)

    def failure(self, status: Status, problem: str | None = None) -> Rating:
        return Rating(status=status, problem=problem)


class BatchRater(LevelBatch[Rating]):
    def __init__(
        self, levels: Sequence[Level], on_rating: Callable[[int, Rating], object], limits: Limits
    ) -> None:
        super().__init__([_RateTask(level) for level in levels], limits, None, on_rating, None, None)

    def _share(self, workers: int) -> Limits:
        """With no memory limit, each level has the default, so that no rating depends on the threads."""
        return super()._share(workers) if self.limits.memory_mb else self.limits
