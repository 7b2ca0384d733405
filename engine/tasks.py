"""Runs independent tasks on this machine's cores, or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

# A module-level function, so that it can be pickled. Its last argument says whether to give up.
Work = Callable[[Shared, Task, Callable[[], bool]], Outcome]

POLL_SECONDS = 0.05


def run_tasks(
    work: Work[Shared, Task, Outcome],
    shared: Shared,
    tasks: Iterable[Task],
    *,
    threads: int,
    scheduler: str | None,
    must_end: Callable[[], object],
) -> Iterator[tuple[Task, Outcome]]:
    """Each task with its outcome, as they finish. Tasks are drawn only as workers become free.

    Once `must_end` is true, the tasks still running are told to give up, and are not reported.
    """
    waiting, cancelled = iter(tasks), threading.Event()
    running: dict[Future[Outcome], Task] = {}
    with ThreadPoolExecutor(threads) as pool:
        try:
            while not must_end():
                for task in islice(waiting, threads + 1 - len(running)):
                    running[pool.submit(work, shared, task, cancelled.is_set)] = task
                if not running:
                    return
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()
        finally:
            cancelled.set()
