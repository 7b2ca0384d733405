"""The job that improves a given solution. It hands the solver to the rounds of `shorten`."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from random import Random

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.jobs.given import plain_solution
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import SLICE, Clock, Scheduler
from engine.sokoban.level import Level, Position
from engine.sokoban.results import (
    DEFAULT_SECONDS,
    Metric,
    SolveProgress,
    SolveResult,
    Status,
    added_by_name,
    checked_metric,
)
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.auto import auto_scheduler
from engine.sokoban.search.exact.replanning import replanning
from engine.sokoban.search.proof import BOTH_WAYS, ProofScheduler
from engine.sokoban.search.team import ProofBounds, Team
from engine.sokoban.shorten.annealing import SEARCH_CELL_BYTES, AnnealingRun, AnnealingSchedule
from engine.sokoban.shorten.rounds import MOST_MOVES, Pool, Round, RoundWorker, rounds
from engine.storage.files import MEGABYTE

_LEAST_THREAD_BYTES = 24 * MEGABYTE
_EXACT_WORK = 400 * SLICE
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
        self._workers: Sequence[Scheduler[RoundWorker] | AnnealingRun] = []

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
        stats = (each for worker in self._workers if isinstance(worker, Scheduler) for each in worker.stats)
        return SolveResult(
            status=Status.SOLVED,
            solution=self.best,
            seconds=self.seconds,
            nodes=self._nodes,
            searches=added_by_name(stats),
        )

    def _descend(self, memory_bytes: int) -> None:
        """One search of the best solution, which holds no copy of it."""
        schedule = AnnealingSchedule(metric=self._pool.metric, seed=self.limits.seed or 0)
        run = AnnealingRun(self._level, self._position, self.best, memory_bytes, schedule)
        self._workers = [run]
        while not self._checkpoint(self._nodes) and run.advance():
            pass
        self._pool.end_round([run.solution()])

    def _improve_in_rounds(self, memory_bytes: int, threads: int) -> None:
        pool, puzzle = self._pool, None
        with suppress(LimitError):
            puzzle = Puzzle(self._level, self._position)
        pool.untried = [each for each in pool.untried if len(each) <= MOST_MOVES]
        seeds, share = Random(self.limits.seed or 0), memory_bytes // threads
        worker = partial(RoundWorker, self._level, self._position, puzzle, pool, auto_scheduler, share)
        with ExitStack() as stack:
            workers = [
                stack.enter_context(closing(worker(seeds.getrandbits(60), Clock(), replanning())))
                for _ in range(threads)
            ]
            self._workers = [each.scheduler for each in workers]
            self._settle(workers)
            if pool.best and puzzle and not puzzle.is_large and not self._checkpoint(self._nodes):
                self._search_below_best(puzzle, memory_bytes)
                if not self._checkpoint(self._nodes):
                    self._settle(workers)

    def _settle(self, workers: Sequence[RoundWorker]) -> None:
        with closing(rounds(self._pool, workers, self._patience)) as all_rounds:
            for parts in all_rounds:
                self._in_parallel([partial(self._run_round, part) for part in parts])
                if self._checkpoint(self._nodes):
                    return

    def _run_round(self, slices: Round) -> None:
        for _ in slices:
            if self._checkpoint(self._nodes):
                return

    def _search_below_best(self, puzzle: Puzzle, memory_bytes: int) -> None:
        """On a small level, A* finds what no small change leads to."""
        team = Team(puzzle, bounds=ProofBounds(puzzle, self._pool.metric, self.best))
        with closing(ProofScheduler(BOTH_WAYS, team, memory_bytes)) as proof:
            while team.clock.work < _EXACT_WORK and not self._checkpoint(self._nodes) and not proof.advance():
                pass
        self._pool.end_round([team.bounds.best or self.best])

    def _patience(self) -> float:
        """In rounds. Someone who gives a long solution more time than usual wants it to go on."""
        rounds = count_pushes(self.best) // 3 + 2
        if rounds < _MOST_PATIENCE:
            return rounds
        return _MOST_PATIENCE * max(min(self.limits.seconds or 0, _MOST_SECONDS) / DEFAULT_SECONDS, 1)
