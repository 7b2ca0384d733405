"""Runs a search on each of many levels: side by side where there are cores for it, or on a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Self

from engine.errors import LimitError
from engine.jobs import Ending, Job, Limits, ThreadPool
from engine.jobs.tasks import POLL_SECONDS, run_tasks
from engine.sokoban.level import Level
from engine.sokoban.lurd import MovesError
from engine.sokoban.results import (
    DEFAULT_SECONDS,
    SolveProgress,
    SolveResult,
    Status,
)

LEAST_SHARE_MB = 128  # with less for each, fewer levels run at once

Search = Job[SolveProgress, SolveResult]
OnResult = Callable[[int, SolveResult], object]
OnFinish = Callable[[Mapping[int, SolveResult]], object]


@dataclass(frozen=True)
class LevelTask(ABC):
    """All that one level needs but its limits. It can be pickled, so another process can take it."""

    level: Level

    @property
    def problem(self) -> str | None:
        """Why there is nothing to search, if so."""
        return "; ".join(self.level.problems) or None

    @abstractmethod
    def search(self, limits: Limits) -> Search: ...

    def after(self, first: SolveResult) -> Self:
        """The task for a second try."""
        return self


def run_task(task: LevelTask, limits: Limits, run: Callable[[Search], SolveResult]) -> SolveResult:
    """What goes wrong with one level is its result, and does not end the batch."""
    if task.problem:
        return SolveResult(status=Status.INVALID, problem=task.problem)
    try:
        return run(task.search(limits))
    except MovesError as error:
        return SolveResult(status=Status.INVALID, problem=str(error))
    except MemoryError:
        return SolveResult(status=Status.MEMORY)


def _run_remotely(
    limits: Limits, numbered: tuple[int, LevelTask], give_up: Callable[[], bool]
) -> SolveResult:
    """Nobody on a worker would call `stop`, so this thread asks whether to give up."""

    def run(search: Search) -> SolveResult:
        with ThreadPool(1) as pool:
            running = pool.submit(search.run)
            while not wait([running], POLL_SECONDS).done:
                if give_up():
                    search.stop()
            return running.result()

    return run_task(numbered[1], limits, run)


@dataclass(frozen=True, kw_only=True)
class BatchProgress:
    total: int
    finished: int
    solved: int
    running: Mapping[int, SolveProgress]  # by index


class LevelBatch(Job[BatchProgress, tuple[SolveResult, ...]]):
    """The limits on time and work are for each level; memory and threads are shared.

    A level that outgrows its share of the memory runs again at the end, alone, for the time that it has left.

    `on_result` gets each index and result in the order of the levels. `on_finish` gets results by index as
    soon as they exist, so that they can be saved while an earlier level still runs. Both are called on the
    thread that calls `run`. After a stop, the levels that gave no result have the status `stopped`.

    With the address of a Dask `scheduler`, each level gets one thread of a worker and the whole memory limit.
    Progress then lists no running levels, and a pause holds back only the levels not yet sent. A level that
    kills its workers has the status `memory`, with a `problem`. Notices call the levels by their `names`.
    """

    def __init__(
        self,
        tasks: Sequence[LevelTask],
        limits: Limits | None,
        scheduler: str | None,
        on_result: OnResult | None,
        on_finish: OnFinish | None,
        names: Sequence[str] | None,
    ) -> None:
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        if names is not None and len(names) != len(tasks):
            raise LimitError(f"`names` needs an entry for each level: {len(tasks)}, not {len(names)}")
        self._tasks, self._scheduler, self._names = tasks, scheduler, names
        self._on_result, self._on_finish = on_result, on_finish
        self._searches: dict[int, Search] = {}  # those that are running
        self._cramped: dict[int, SolveResult] = {}  # they ran out of a share of the memory
        self._results: dict[int, SolveResult] = {}
        self._solved = self._handed_over = 0

    @property
    def progress(self) -> BatchProgress:
        with self._changed:
            searches = sorted(self._searches.items())
        running = {index: search.progress for index, search in searches}
        return BatchProgress(
            total=len(self._tasks), finished=len(self._results), solved=self._solved, running=running
        )

    def _work(self) -> tuple[SolveResult, ...]:
        if self._scheduler is None:
            self._run_here()
            for index, first in sorted(self._cramped.items()):
                self._record({index: self._run_alone(index, first)})
        else:
            self._run_on_cluster()
        return tuple(result for _, result in sorted(self._results.items()))

    def _run_on_cluster(self) -> None:
        share, tasks = (
            replace(self.limits, memory_mb=self.limits.megabytes, threads=1),
            enumerate(self._tasks),
        )
        for (index, _), result in run_tasks(
            _run_remotely,
            share,
            tasks,
            threads=1,
            scheduler=self._scheduler,
            must_end=self._must_end,
            name=lambda task: self._names[task[0]] if self._names else f"level {task[0] + 1}",
            on_killer=self._record_killer,
        ):
            self._record({index: result})
        if unfinished := [index for index in range(len(self._tasks)) if index not in self._results]:
            self._record(dict.fromkeys(unfinished, SolveResult(status=Status.STOPPED)))

    def _record_killer(self, numbered: tuple[int, LevelTask], what: str) -> None:
        problem = f"{what}; give the workers more memory, or lower the memory limit"
        self._record({numbered[0]: SolveResult(status=Status.MEMORY, problem=problem)})

    def _must_end(self) -> bool:
        """The other limits are for each level, not for the batch."""
        return self._checkpoint() is Ending.STOPPED

    def _run_here(self) -> None:
        threads, workers = self.limits.thread_count, self._worker_count()
        share = replace(self.limits, memory_mb=self.limits.megabytes // workers, threads=threads // workers)
        done: SimpleQueue[Future[SolveResult]] = SimpleQueue()
        with ThreadPool(workers) as pool:
            try:
                indexes = {
                    pool.submit(self._run, index, task, share): index
                    for index, task in enumerate(self._tasks)
                }
                for future in indexes:
                    future.add_done_callback(done.put)
                while len(self._results) + len(self._cramped) < len(indexes):
                    futures = [done.get(), *(done.get() for _ in range(done.qsize()))]
                    self._sift({indexes[future]: future.result() for future in futures}, shared=workers > 1)
            except BaseException:
                self.stop()
                raise

    def _worker_count(self) -> int:
        """A level with nothing to search takes no share."""
        most = min(self.limits.thread_count, self.limits.megabytes // LEAST_SHARE_MB)
        searchable = (task for task in self._tasks if not task.problem)
        return max(len(list(islice(searchable, most))), 1)

    def _sift(self, fresh: Mapping[int, SolveResult], *, shared: bool) -> None:
        if shared:
            self._cramped |= {index: each for index, each in fresh.items() if each.status is Status.MEMORY}
        if final := {index: each for index, each in fresh.items() if index not in self._cramped}:
            self._record(final)

    def _run_alone(self, index: int, first: SolveResult) -> SolveResult:
        seconds = self.limits.seconds and self.limits.seconds - first.seconds
        work = self.limits.work and self.limits.work - first.nodes
        if any(left is not None and left <= 0 for left in (seconds, work)):
            return first
        limits = replace(self.limits, seconds=seconds, work=work)
        return _both_tries(first, self._run(index, self._tasks[index].after(first), limits))

    def _record(self, fresh: Mapping[int, SolveResult]) -> None:
        self._results |= fresh
        self._solved += sum(result.status is Status.SOLVED for result in fresh.values())
        if self._on_finish:
            self._on_finish(fresh)
        while self._handed_over in self._results:
            if self._on_result:
                self._on_result(self._handed_over, self._results[self._handed_over])
            self._handed_over += 1

    def _run(self, index: int, task: LevelTask, limits: Limits) -> SolveResult:
        if self._stopped:
            return SolveResult(status=Status.STOPPED)
        return run_task(task, limits, partial(self._run_listed, index))

    def _run_listed(self, index: int, search: Search) -> SolveResult:
        with self._changed:
            self._searches[index] = search
        try:
            return self._run_inner(search)
        finally:
            with self._changed:
                del self._searches[index]


def _both_tries(first: SolveResult, second: SolveResult) -> SolveResult:
    """If the second try decides nothing either, what the first one found and proved still holds."""
    both = replace(second, seconds=first.seconds + second.seconds, nodes=first.nodes + second.nodes)
    if second.status in (Status.SOLVED, Status.UNSOLVABLE):
        return both
    bounds = (each.lower_bound for each in (first, second) if each.lower_bound is not None)
    best = second.best_solution or first.best_solution
    return replace(both, best_solution=best, lower_bound=max(bounds, default=None))
