"""The job that improves a given solution."""

from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from functools import partial
from random import Random

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.jobs.given import plain_solution
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.level import Level, Position
from engine.sokoban.results import (
    DEFAULT_SECONDS,
    Metric,
    SolveProgress,
    SolveResult,
    Status,
    checked_metric,
)
from engine.sokoban.rules import count_pushes
from engine.sokoban.shorten.annealing import Annealing
from engine.sokoban.shorten.pool import Pool
from engine.sokoban.shorten.rounds import MOST_MOVES, Improver
from engine.sokoban.shorten.shortening import SEARCH_CELL_BYTES, Shortening
from engine.storage.files import MEGABYTE

_LEAST_THREAD_BYTES = 24 * MEGABYTE
_MOST_PATIENCE = 30
_MOST_SECONDS = 86_400  # that stretch the patience


class Shortener(LevelJob[SolveProgress, SolveResult]):
    """Looks for a better solution by the metric, with the other as its tie-break.

    However it ends, the result is the best solution so far.
    """

    def __init__(
        self,
        level: Level,
        moves: str,
        *,
        metric: Metric | str = Metric.PUSHES,
        others: Iterable[str] = (),
        position: Position | None = None,
        limits: Limits | None = None,
    ) -> None:
        """`others` are more solutions to start from. Without `limits` it takes up to 60 seconds.

        Raises MovesError if any of them is no solution.
        """
        super().__init__(level, limits or Limits(seconds=DEFAULT_SECONDS))
        self._position = position or level.start
        self._pool = Pool(
            checked_metric(metric), [plain_solution(level, each, position) for each in (moves, *others)]
        )
        self._workers: Sequence[Improver | Shortening] = []

    @property
    def best(self) -> str:
        """The best solution so far, as of some tenths of a second ago."""
        return self._pool.best

    @property
    def progress(self) -> SolveProgress:
        return SolveProgress(
            phase="shortening",
            nodes=self._nodes,
            seconds=self.seconds,
            memory_bytes=sum(worker.memory_bytes for worker in self._workers),
            best=self._position,
        )

    @property
    def _nodes(self) -> int:
        return sum(worker.nodes for worker in self._workers)

    def _work(self) -> SolveResult:
        memory_bytes = self._memory_bytes
        least = _LEAST_THREAD_BYTES + len(self._level.grid.walls) * SEARCH_CELL_BYTES
        with suppress(MemoryError):
            if len(self.best) > MOST_MOVES or memory_bytes < least:
                self._descend(memory_bytes)
            else:
                self._improve_in_rounds(memory_bytes, min(self.limits.thread_count, memory_bytes // least))
        return SolveResult(status=Status.SOLVED, solution=self.best, seconds=self.seconds, nodes=self._nodes)

    def _descend(self, memory_bytes: int) -> None:
        """One search of the best solution, which holds no copy of it."""
        annealing = Annealing(metric=self._pool.metric, seed=self.limits.seed or 0)
        shortening = Shortening(self._level, self._position, self.best, memory_bytes, annealing)
        self._workers = [shortening]
        while not self._checkpoint(self._nodes) and shortening.advance():
            pass
        self._pool.end_round([shortening.solution()])

    def _improve_in_rounds(self, memory_bytes: int, threads: int) -> None:
        """The threads meet after each round, so that the same threads and seed give the same solution."""
        pool, puzzle = self._pool, None
        with suppress(LimitError):
            puzzle = Puzzle(self._level, self._position)
        seeds = Random(self.limits.seed or 0)
        self._workers = improvers = [
            Improver(self._level, self._position, puzzle, memory_bytes // threads, seeds.getrandbits(60))
            for _ in range(threads)
        ]
        pool.untried = [each for each in pool.untried if len(each) <= MOST_MOVES]
        self._settle(improvers)
        if pool.best and not self._checkpoint(self._nodes):
            self._run_round(improvers[0].exact_round(pool))
            pool.end_round(improvers[0].finish())
            if not self._checkpoint(self._nodes):
                self._settle(improvers)

    def _settle(self, improvers: Sequence[Improver]) -> None:
        pool = self._pool
        while pool.best and not pool.is_settled(self._patience()):
            rounds = [each.round(pool, pool.untried.pop(0) if pool.untried else None) for each in improvers]
            self._in_parallel([partial(self._run_round, each) for each in rounds])
            pool.end_round([solution for each in improvers for solution in each.finish()])
            if self._checkpoint(self._nodes):
                return

    def _run_round(self, slices: Generator[None, None, None]) -> None:
        with closing(slices):
            for _ in slices:
                if self._checkpoint(self._nodes):
                    return

    def _patience(self) -> float:
        """In rounds. Someone who gives a long solution more time than usual wants it to go on."""
        rounds = count_pushes(self.best) // 3 + 2
        if rounds < _MOST_PATIENCE:
            return rounds
        return _MOST_PATIENCE * max(min(self.limits.seconds or 0, _MOST_SECONDS) / DEFAULT_SECONDS, 1)


def shorten(
    level: Level,
    moves: str,
    *,
    metric: Metric | str = Metric.PUSHES,
    others: Iterable[str] = (),
    position: Position | None = None,
    limits: Limits | None = None,
) -> SolveResult:
    return Shortener(level, moves, metric=metric, others=others, position=position, limits=limits).run()
