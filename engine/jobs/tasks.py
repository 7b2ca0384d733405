"""Runs independent tasks on this machine's cores, or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from engine.errors import ClusterError, WorkerKilled
from engine.jobs import ThreadPool

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# A module-level function, so that it can be pickled. Its last argument says whether to give up.
Work = Callable[[Shared, Task, Callable[[], bool]], Outcome]

POLL_SECONDS = 0.05


class _Pool(Protocol):
    def capacity(self) -> int:
        """How many tasks may be in flight now; none while it starts. Raises if the pool has failed."""

    def submit(self, task: object, name: str) -> Future[Any]: ...

    def close(self) -> None:
        """Tell the running tasks to give up."""


class _Threads:
    def __init__(
        self, work: Work[Any, Any, Any], shared: object, threads: int, paused: Callable[[], bool]
    ) -> None:
        self._work, self._shared, self._threads, self._paused = work, shared, threads, paused
        self._executor, self._closed = ThreadPool(threads), threading.Event()

    def capacity(self) -> int:
        return self._threads + 1

    def submit(self, task: object, name: str) -> Future[Any]:
        return self._executor.submit(self._work, self._shared, task, self._give_up)

    def _give_up(self) -> bool:
        while self._paused() and not self._closed.is_set():
            self._closed.wait(POLL_SECONDS)
        return self._closed.is_set()

    def close(self) -> None:
        self._closed.set()
        self._executor.shutdown(cancel_futures=True)


def _cluster(work: Work[Any, Any, Any], shared: object, scheduler: str) -> _Pool:
    try:
        from engine.jobs.cluster.pool import Cluster
    except ImportError as error:
        raise ClusterError(
            f'a scheduler needs Dask ({error}): run `pip install ".[cluster]"` in puzzletui\'s folder'
        ) from error
    return Cluster(work, shared, scheduler)


def run_tasks(
    work: Work[Shared, Task, Outcome],
    shared: Shared,
    tasks: Iterable[Task],
    *,
    threads: int,
    scheduler: str | None,
    must_end: Callable[[], object],
    paused: Callable[[], bool] = lambda: False,
    name: Callable[[Task], str] = str,
    on_killer: Callable[[Task, str], object] | None = None,
) -> Iterator[tuple[Task, Outcome]]:
    """Each task with its outcome, as they finish. Tasks are drawn only as workers become free.

    Once `must_end` is true, the tasks still running are told to give up, and are not reported.
    While `paused`, a task on this machine waits when it asks whether to give up.
    With a `scheduler`, the cluster's size takes the place of `threads`, and a task may run more than once.
    Notices call it by its `name`. One that kills its workers has no outcome: it goes to `on_killer` with
    what happened, and the rest go on. Without `on_killer`, that is an error.
    """
    waiting = iter(tasks)
    running: dict[Future[Outcome], Task] = {}
    done: SimpleQueue[Future[Outcome]] = SimpleQueue()
    pool: _Pool = (
        _Threads(work, shared, threads, paused) if scheduler is None else _cluster(work, shared, scheduler)
    )
    with closing(pool):
        while not must_end():
            capacity = pool.capacity()
            for task in islice(waiting, max(capacity - len(running), 0)):
                future = pool.submit(task, name(task))
                running[future] = task
                future.add_done_callback(done.put)
            if capacity and not running:
                return
            for future in _finished(done):
                task = running.pop(future)
                if not isinstance(error := future.exception(), WorkerKilled):
                    yield task, future.result()
                elif on_killer:
                    on_killer(task, str(error))
                else:
                    raise ClusterError(f"{name(task)}: {error}")


def _finished(done: SimpleQueue[Future[Outcome]]) -> list[Future[Outcome]]:
    try:
        return [done.get(timeout=POLL_SECONDS), *(done.get() for _ in range(done.qsize()))]
    except Empty:
        return []
