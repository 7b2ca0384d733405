"""Spreads work that holds the GIL over processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from typing import TypeVar

from engine.jobs import available_cores

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_MOST_PROCESSES = 61  # Windows can wait for no more


def map_in_processes(
    work: Callable[[Task], Outcome], tasks: Sequence[Task], processes: int
) -> Generator[Outcome, None, None]:
    """The outcomes in order. If processes cannot start, or one dies, this one does what is left."""
    done = 0
    try:
        with _pool(processes) as pool:
            with _interrupts_blocked():
                outcomes = pool.map(work, tasks)
            for outcome in outcomes:
                yield outcome
                done += 1
    except (BrokenProcessPool, OSError, NotImplementedError):
        yield from map(work, tasks[done:])


@contextmanager
def _pool(processes: int) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("spawn")  # a fork is unsafe beside threads
    # One beyond the cores would gain nothing, and its start cannot be interrupted.
    processes = min(processes, available_cores(), _MOST_PROCESSES)
    with redirect_stderr(sys.__stderr__):  # the app's own has no file descriptor to hand on
        pool = ProcessPoolExecutor(processes, context, initializer=_follow_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """A new process inherits the mask, so Ctrl-C cannot break into its start-up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
