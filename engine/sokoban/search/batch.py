"""Solves many levels, side by side where there are cores for it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue

from engine.jobs import Job, Limits
from engine.sokoban.level import Level
from engine.sokoban.search.results import (
    DEFAULT_MEMORY_MB,
    DEFAULT_SECONDS,
    Method,
    Metric,
    SolveProgress,
    SolveResult,
    Status,
)
from engine.sokoban.search.solver import Solver

_LEAST_SHARE_MB = 128  # with less for each, fewer levels run at once


@dataclass(frozen=True)
class LevelTask:
    """All that one level needs. It can be pickled, so another process can take it."""

    level: Level
    method: Method | str
    optimal: Metric | str | None
    limits: Limits


def solve_task(task: LevelTask, on_start: Callable[[Solver], object] | None = None) -> SolveResult:
    solver = Solver(task.level, method=task.method, optimal=task.optimal, limits=task.limits)
    if on_start:
        on_start(solver)
    return solver.run()


@dataclass(frozen=True, kw_only=True)
class BatchProgress:
    total: int
    finished: int
    solved: int
    running: Mapping[int, SolveProgress]  # by index


class BatchSolver(Job[BatchProgress, tuple[SolveResult, ...]]):
    """The limits on time and work are for each level; memory and threads are shared.

    `on_result` gets each index and result in the order of `levels`. `on_finish` gets results by index as
    soon as they exist, so that they can be saved while an earlier level still runs. Both are called on the
    thread that calls `run`. After a stop, the levels that did not finish have the status `stopped`.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        *,
        method: Method | str = Method.AUTO,
        optimal: Metric | str | None = None,
        limits: Limits | None = None,
        on_result: Callable[[int, SolveResult], object] | None = None,
        on_finish: Callable[[Mapping[int, SolveResult]], object] | None = None,
    ) -> None:
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        memory_mb, threads = self.limits.memory_mb or DEFAULT_MEMORY_MB, self.limits.thread_count
        self._lanes = max(min(threads, len(levels), memory_mb // _LEAST_SHARE_MB), 1)
        share = replace(self.limits, memory_mb=memory_mb // self._lanes, threads=threads // self._lanes)
        self._tasks = [LevelTask(level, method, optimal, share) for level in levels]
        self._on_result, self._on_finish = on_result, on_finish
        self._solvers: dict[int, Solver] = {}
        self._results: dict[int, SolveResult] = {}
        self._solved = 0

    @property
    def progress(self) -> BatchProgress:
        with self._changed:
            solvers = sorted(self._solvers.items())
        running = {index: solver.progress for index, solver in solvers}
        return BatchProgress(
            total=len(self._tasks), finished=len(self._results), solved=self._solved, running=running
        )

    def stop(self) -> None:
        super().stop()
        self._steer()

    def pause(self) -> None:
        super().pause()
        self._steer()

    def resume(self) -> None:
        super().resume()
        self._steer()

    def _steer(self) -> None:
        with self._changed:
            for solver in self._solvers.values():
                if self._stopped:
                    solver.stop()
                elif self._paused:
                    solver.pause()
                else:
                    solver.resume()

    def _work(self) -> tuple[SolveResult, ...]:
        done: SimpleQueue[Future[SolveResult]] = SimpleQueue()
        with ThreadPoolExecutor(self._lanes) as pool:
            try:
                indexes = {pool.submit(self._solve, index): index for index in range(len(self._tasks))}
                for future in indexes:
                    future.add_done_callback(done.put)
                self._collect(done, indexes)
            except BaseException:
                self.stop()
                raise
        return tuple(result for _, result in sorted(self._results.items()))

    def _collect(
        self, done: SimpleQueue[Future[SolveResult]], indexes: Mapping[Future[SolveResult], int]
    ) -> None:
        handed_over = 0
        while handed_over < len(indexes):
            futures = [done.get(), *(done.get() for _ in range(done.qsize()))]
            fresh = {indexes[future]: future.result() for future in futures}
            self._results |= fresh
            self._solved += sum(result.status is Status.SOLVED for result in fresh.values())
            if self._on_finish:
                self._on_finish(fresh)
            while handed_over in self._results:
                if self._on_result:
                    self._on_result(handed_over, self._results[handed_over])
                handed_over += 1

    def _solve(self, index: int) -> SolveResult:
        if self._stopped:
            return SolveResult(status=Status.STOPPED)
        try:
            return solve_task(self._tasks[index], partial(self._enlist, index))
        finally:
            with self._changed:
                self._solvers.pop(index, None)

    def _enlist(self, index: int, solver: Solver) -> None:
        with self._changed:
            self._solvers[index] = solver
            self._steer()
