"""Solves many levels, side by side where there are cores for it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue

from engine.jobs import Ending, Job, Limits, ThreadPool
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
from engine.tasks import run_tasks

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


class _RemoteSolver(Solver):
    """Nobody on a worker can call `stop`, so it asks whether to give up."""

    def __init__(self, task: LevelTask, give_up: Callable[[], bool]) -> None:
        super().__init__(task.level, method=task.method, optimal=task.optimal, limits=task.limits)
        self._give_up = give_up

    def _checkpoint(self, work_done: int = 0) -> Ending | None:
        return Ending.STOPPED if self._give_up() else super()._checkpoint(work_done)


def _solve_remotely(_: None, numbered: tuple[int, LevelTask], give_up: Callable[[], bool]) -> SolveResult:
    return _RemoteSolver(numbered[1], give_up).run()


@dataclass(frozen=True, kw_only=True)
class BatchProgress:
    total: int
    finished: int
    solved: int
    running: Mapping[int, SolveProgress]  # by index


class BatchSolver(Job[BatchProgress, tuple[SolveResult, ...]]):
    """The limits on time and work are for each level; memory and threads are shared.

    A level that outgrows its share of the memory runs again at the end, alone, for the time that it has left.

    `on_result` gets each index and result in the order of `levels`. `on_finish` gets results by index as
    soon as they exist, so that they can be saved while an earlier level still runs. Both are called on the
    thread that calls `run`. After a stop, the levels that did not finish have the status `stopped`.

    With the address of a Dask `scheduler`, each level gets one thread of a worker and the whole memory limit.
    Progress then lists no running levels, and a pause holds back only the levels not yet sent.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        *,
        method: Method | str = Method.AUTO,
        optimal: Metric | str | None = None,
        limits: Limits | None = None,
        scheduler: str | None = None,
        on_result: Callable[[int, SolveResult], object] | None = None,
        on_finish: Callable[[Mapping[int, SolveResult]], object] | None = None,
    ) -> None:
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        memory_mb, threads = self.limits.memory_mb or DEFAULT_MEMORY_MB, self.limits.thread_count
        self._workers = max(min(threads, len(levels), memory_mb // _LEAST_SHARE_MB), 1)
        self._cramped: dict[int, SolveResult] = {}  # they ran out of a share of the memory
        share = replace(self.limits, memory_mb=memory_mb // self._workers, threads=threads // self._workers)
        if scheduler is not None:
            share = replace(self.limits, memory_mb=memory_mb, threads=1)
        self._scheduler = scheduler
        self._tasks = [LevelTask(level, method, optimal, share) for level in levels]
        self._on_result, self._on_finish = on_result, on_finish
        self._solvers: dict[int, Solver] = {}
        self._results: dict[int, SolveResult] = {}
        self._solved = self._handed_over = 0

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
        if self._scheduler is None:
            self._solve_here()
            for index, first in sorted(self._cramped.items()):
                self._record({index: self._solve_alone(index, first)})
        else:
            self._solve_on_cluster()
        return tuple(result for _, result in sorted(self._results.items()))

    def _solve_on_cluster(self) -> None:
        tasks = enumerate(self._tasks)
        for (index, _), result in run_tasks(
            _solve_remotely, None, tasks, threads=1, scheduler=self._scheduler, must_end=self._must_end
        ):
            self._record({index: result})
        if unfinished := [index for index in range(len(self._tasks)) if index not in self._results]:
            self._record(dict.fromkeys(unfinished, SolveResult(status=Status.STOPPED)))

    def _must_end(self) -> bool:
        """The other limits are for each level, not for the batch."""
        return self._checkpoint() is Ending.STOPPED

    def _solve_here(self) -> None:
        done: SimpleQueue[Future[SolveResult]] = SimpleQueue()
        with ThreadPool(self._workers) as pool:
            try:
                indexes = {pool.submit(self._solve, index): index for index in range(len(self._tasks))}
                for future in indexes:
                    future.add_done_callback(done.put)
                while len(self._results) + len(self._cramped) < len(indexes):
                    futures = [done.get(), *(done.get() for _ in range(done.qsize()))]
                    self._sift({indexes[future]: future.result() for future in futures})
            except BaseException:
                self.stop()
                raise

    def _sift(self, fresh: Mapping[int, SolveResult]) -> None:
        if self._workers > 1:
            self._cramped |= {index: each for index, each in fresh.items() if each.status is Status.MEMORY}
        if final := {index: each for index, each in fresh.items() if index not in self._cramped}:
            self._record(final)

    def _solve_alone(self, index: int, first: SolveResult) -> SolveResult:
        seconds = self.limits.seconds and self.limits.seconds - first.seconds
        work = self.limits.work and self.limits.work - first.nodes
        if any(left is not None and left <= 0 for left in (seconds, work)):
            return first
        limits = replace(self.limits, seconds=seconds, work=work)
        self._tasks[index] = replace(self._tasks[index], limits=limits)
        second = self._solve(index)
        return replace(second, seconds=first.seconds + second.seconds, nodes=first.nodes + second.nodes)

    def _record(self, fresh: Mapping[int, SolveResult]) -> None:
        self._results |= fresh
        self._solved += sum(result.status is Status.SOLVED for result in fresh.values())
        if self._on_finish:
            self._on_finish(fresh)
        while self._handed_over in self._results:
            if self._on_result:
                self._on_result(self._handed_over, self._results[self._handed_over])
            self._handed_over += 1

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
