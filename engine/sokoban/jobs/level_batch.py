"""Runs a job on each of many levels: side by side where there are cores for it, or on a cluster."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Any, Generic, Protocol, Self, TypeVar

from engine.errors import LimitError
from engine.jobs import Ending, Job, Limits, ThreadPool
from engine.jobs.tasks import POLL_SECONDS, run_tasks
from engine.sokoban.level import Level
from engine.sokoban.lurd import MovesError
from engine.sokoban.results import DEFAULT_SECONDS, SolveProgress, Status

_LEAST_SHARE_MB = 128  # with less for each, fewer levels run at once


class _HasStatus(Protocol):
    @property
    def status(self) -> Status: ...


Outcome = TypeVar("Outcome", bound=_HasStatus)


@dataclass(frozen=True)
class LevelTask(ABC, Generic[Outcome]):
    """All that one level needs but its limits. It can be pickled, so another process can take it."""

    level: Level

    @property
    def problem(self) -> str | None:
        """Why there is nothing to search, if so."""
        return "; ".join(self.level.problems) or None

    @abstractmethod
    def job(self, limits: Limits) -> Job[Any, Outcome]: ...

    @abstractmethod
    def failure(self, status: Status, problem: str | None = None) -> Outcome: ...

    def again(self, first: Outcome, limits: Limits, run: Callable[[Self, Limits], Outcome]) -> Outcome:
        """The second try, with all of the memory."""
        return run(self, limits)


def run_task(
    task: LevelTask[Outcome], limits: Limits, run: Callable[[Job[Any, Outcome]], Outcome]
) -> Outcome:
    """What goes wrong with one level is its result, and does not end the batch."""
    if task.problem:
        return task.failure(Status.INVALID, task.problem)
    try:
        return run(task.job(limits))
    except MovesError as error:
        return task.failure(Status.INVALID, str(error))
    except MemoryError:
        return task.failure(Status.MEMORY)


def _run_remotely(
    limits: Limits, numbered: tuple[int, LevelTask[Outcome]], give_up: Callable[[], bool]
) -> Outcome:
    """Nobody on a worker would call `stop`, so this thread asks whether to give up."""

    def run(job: Job[Any, Outcome]) -> Outcome:
        with ThreadPool(1) as pool:
            running = pool.submit(job.run)
            while not wait([running], POLL_SECONDS).done:
                if give_up():
                    job.stop()
            return running.result()

    return run_task(numbered[1], limits, run)


@dataclass(frozen=True, kw_only=True)
class BatchProgress:
    total: int
    finished: int
    solved: int
    running: Mapping[int, SolveProgress]  # by index


class LevelBatch(Job[BatchProgress, tuple[Outcome, ...]]):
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
        tasks: Sequence[LevelTask[Outcome]],
        limits: Limits | None,
        scheduler: str | None,
        on_result: Callable[[int, Outcome], object] | None,
        on_finish: Callable[[Mapping[int, Outcome]], object] | None,
        names: Sequence[str] | None,
    ) -> None:
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        if names is not None and len(names) != len(tasks):
            raise LimitError(f"`names` needs an entry for each level: {len(tasks)}, not {len(names)}")
        self._tasks, self._scheduler, self._names = tasks, scheduler, names
        self._on_result, self._on_finish = on_result, on_finish
        self._jobs: dict[int, Job[Any, Outcome]] = {}  # those that are running
        self._cramped: dict[int, Outcome] = {}  # they ran out of a share of the memory
        self._results: dict[int, Outcome] = {}
        self._solved = self._handed_over = 0

    @property
    def progress(self) -> BatchProgress:
        with self._changed:
            jobs = sorted(self._jobs.items())
        running = {index: each for index, job in jobs if isinstance(each := job.progress, SolveProgress)}
        return BatchProgress(
            total=len(self._tasks), finished=len(self._results), solved=self._solved, running=running
        )

    def _work(self) -> tuple[Outcome, ...]:
        if self._scheduler is None:
            self._run_here()
            for index, first in sorted(self._cramped.items()):
                self._record({index: self._tasks[index].again(first, self.limits, partial(self._run, index))})
        else:
            self._run_on_cluster()
        return tuple(result for _, result in sorted(self._results.items()))

    def _run_on_cluster(self) -> None:
        for (index, _), result in run_tasks(
            _run_remotely,
            replace(self.limits, memory_mb=self.limits.megabytes, threads=1),
            enumerate(self._tasks),
            threads=1,
            scheduler=self._scheduler,
            must_end=self._must_end,
            name=lambda task: self._names[task[0]] if self._names else f"level {task[0] + 1}",
            on_killer=self._record_killer,
        ):
            self._record({index: result})
        if unfinished := [index for index in range(len(self._tasks)) if index not in self._results]:
            self._record({index: self._tasks[index].failure(Status.STOPPED) for index in unfinished})

    def _record_killer(self, numbered: tuple[int, LevelTask[Outcome]], what: str) -> None:
        problem = f"{what}; give the workers more memory, or lower the memory limit"
        self._record({numbered[0]: numbered[1].failure(Status.MEMORY, problem)})

    def _must_end(self) -> bool:
        """The other limits are for each level, not for the batch."""
        return self._checkpoint() is Ending.STOPPED

    def _run_here(self) -> None:
        workers = self._worker_count()
        share = self._share(workers)
        shared = share.megabytes < self.limits.megabytes
        done: SimpleQueue[Future[Outcome]] = SimpleQueue()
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
                    self._sift({indexes[future]: future.result() for future in futures}, shared=shared)
            except BaseException:
                self.stop()
                raise

    def _share(self, workers: int) -> Limits:
        limits = self.limits
        return replace(limits, memory_mb=limits.megabytes // workers, threads=limits.thread_count // workers)

    def _worker_count(self) -> int:
        """A level with nothing to search takes no share."""
        most = min(self.limits.thread_count, self.limits.megabytes // _LEAST_SHARE_MB)
        searchable = (task for task in self._tasks if not task.problem)
        return max(len(list(islice(searchable, most))), 1)

    def _sift(self, fresh: Mapping[int, Outcome], *, shared: bool) -> None:
        if shared:
            self._cramped |= {index: each for index, each in fresh.items() if each.status is Status.MEMORY}
        if final := {index: each for index, each in fresh.items() if index not in self._cramped}:
            self._record(final)

    def _record(self, fresh: Mapping[int, Outcome]) -> None:
        self._results |= fresh
        self._solved += sum(result.status is Status.SOLVED for result in fresh.values())
        if self._on_finish:
            self._on_finish(fresh)
        while self._handed_over in self._results:
            if self._on_result:
                self._on_result(self._handed_over, self._results[self._handed_over])
            self._handed_over += 1

    def _run(self, index: int, task: LevelTask[Outcome], limits: Limits) -> Outcome:
        if self._stopped:
            return task.failure(Status.STOPPED)
        return run_task(task, limits, partial(self._run_listed, index))

    def _run_listed(self, index: int, job: Job[Any, Outcome]) -> Outcome:
        with self._changed:
            self._jobs[index] = job
        try:
            return self._run_inner(job)
        finally:
            with self._changed:
                del self._jobs[index]
