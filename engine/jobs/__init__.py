"""One shape for every long job: limits in, progress and a stop flag while it runs, an ending out."""

import logging
import os
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from math import ceil
from typing import Any, Generic, TypeVar

from engine.errors import LimitError
from engine.storage.files import MEGABYTE

Progress = TypeVar("Progress")
Result = TypeVar("Result")
InnerResult = TypeVar("InnerResult")

MAX_THREADS = 1024
MAX_MEMORY_MB = 1 << 30
DEFAULT_MEMORY_MB = 2048
PYTHON_MB = 32  # of a memory limit, set aside for the interpreter, the program and an ordinary input
_SLACK_MB, _SLACK_PART = 4, 128  # for threads, small objects and gaps between blocks: whichever is more
_UNNOTICED_PART = 50
_M_MMAP_THRESHOLD = -3
_LEAST_SPARE_MB = 8  # what an easy search needs; a limit too low for Python goes to that first

# What a person should know of a run that goes on, such as that it waits for a worker.
notices = logging.getLogger("puzzletui.cluster")


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@cache
def _map_large_blocks() -> None:
    """Have glibc take each large block from the system, and give it back.

    By default it soon keeps them in a heap for each thread, where they stay resident and must be zeroed.
    """
    if sys.platform == "linux":
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(_M_MMAP_THRESHOLD, MEGABYTE // 4)


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What a job may spend. `None` means no limit; for `threads` all cores, and for `memory_mb` 2 GB.

    The memory is that of a process which runs only this job. A job takes fewer threads if all would not fit.

    With no `seed`, Ruzzle's jobs draw a fresh one. Sokoban's use 0, so a level always gets the same answer.
    """

    seconds: float | None = None
    memory_mb: int | None = None
    work: int | None = None  # positions or boards
    threads: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        for name in ("seconds", "memory_mb", "work", "threads"):
            value = getattr(self, name)
            if value is not None and not value > 0:
                raise LimitError(f"the limit on {name} must be above zero, not {value}")
        if self.threads is not None and self.threads > MAX_THREADS:
            raise LimitError(f"a job takes at most {MAX_THREADS} threads, not {self.threads}")
        if self.memory_mb is not None and self.memory_mb > MAX_MEMORY_MB:
            raise LimitError(f"the limit on memory is at most {MAX_MEMORY_MB:,} MB")

    @property
    def thread_count(self) -> int:
        return self.threads or available_cores()

    @property
    def megabytes(self) -> int:
        return self.memory_mb or DEFAULT_MEMORY_MB

    @property
    def spare_bytes(self) -> int:
        """What the job may allocate, on all its threads together."""
        whole = self.megabytes
        spare = whole - PYTHON_MB - max(_SLACK_MB, whole // _SLACK_PART)
        return max(spare, min(whole, _LEAST_SPARE_MB)) * MEGABYTE

    def threads_that_fit(self, thread_bytes: int) -> int:
        """At least one."""
        return max(min(self.thread_count, self.spare_bytes // thread_bytes), 1)

    def require_room(self, needed_bytes: int, what: str) -> None:
        """What an easy search needs is never refused."""
        if needed_bytes > max(self.spare_bytes, _LEAST_SPARE_MB * MEGABYTE):
            least = PYTHON_MB + _SLACK_MB + ceil(needed_bytes / MEGABYTE * (1 + 1 / _SLACK_PART))
            raise LimitError(f"{what} needs {least:,} MB of memory; the limit is {self.megabytes:,} MB")

    def in_process_of(self, resident_bytes: int) -> "Limits":
        """For a process that may hold more than `PYTHON_MB` already, such as a large input.

        An excess that is small beside the limit changes nothing, so that a run repeats.
        """
        excess = resident_bytes // MEGABYTE - PYTHON_MB
        if self.memory_mb is None or excess <= self.memory_mb // _UNNOTICED_PART:
            return self
        return replace(self, memory_mb=max(self.memory_mb - excess, 1))


class ThreadPool(ThreadPoolExecutor):
    """Raises MemoryError if the system has no room for another thread."""

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        try:
            return super().submit(task, *args, **kwargs)
        except RuntimeError as error:
            raise MemoryError(str(error)) from error


class Ending(StrEnum):
    """Why a job ended."""

    DONE = "done"
    TIME = "time"
    MEMORY = "memory"
    WORK = "work"
    STOPPED = "stopped"


class Job(ABC, Generic[Progress, Result]):
    """Call `run` once. Other threads may read `progress` and call `stop`, `pause` and `resume`."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._changed = threading.Condition()
        self._stopped = False
        self._paused = False
        self._running = False
        self._banked_seconds = 0.0
        self._ticking_since: float | None = None
        self._inner_jobs: set[Job[Any, Any]] = set()

    @property
    @abstractmethod
    def progress(self) -> Progress:
        """A snapshot, cheap enough to take ten times a second."""

    @abstractmethod
    def _work(self) -> Result:
        """Do the job in short slices, calling `_checkpoint` between them."""

    def run(self) -> Result:
        _map_large_blocks()
        self._set(running=True)
        try:
            return self._work()
        finally:
            self._set(running=False)

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._steer_inner_jobs()
            self._changed.notify_all()

    def pause(self) -> None:
        self._set(paused=True)

    def resume(self) -> None:
        self._set(paused=False)

    @property
    def stopped(self) -> bool:
        """Whether `stop` has been called."""
        return self._stopped

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def seconds(self) -> float:
        """Time spent running, without pauses."""
        with self._changed:
            since = self._ticking_since
            return self._banked_seconds + (0.0 if since is None else time.perf_counter() - since)

    def _checkpoint(self, work_done: int = 0) -> Ending | None:
        """Wait out a pause, then say why the job must end now, if it must."""
        with self._changed:
            self._changed.wait_for(lambda: self._stopped or not self._paused)
        if self._stopped:
            return Ending.STOPPED
        if self.limits.seconds is not None and self.seconds >= self.limits.seconds:
            return Ending.TIME
        if self.limits.work is not None and work_done >= self.limits.work:
            return Ending.WORK
        return None

    def _limits_left(self) -> Limits:
        """For an inner job, whose clock starts later."""
        seconds = self.limits.seconds
        return replace(self.limits, seconds=seconds and max(seconds - self.seconds, 1e-6))

    def _run_inner(self, job: "Job[Any, InnerResult]") -> InnerResult:
        """Run another job as part of this one: it pauses, resumes and stops with it."""
        with self._changed:
            self._changed.wait_for(lambda: self._stopped or not self._paused)
            self._inner_jobs.add(job)
            self._steer_inner_jobs()
        try:
            return job.run()
        finally:
            with self._changed:
                self._inner_jobs.remove(job)

    def _steer_inner_jobs(self) -> None:
        for job in self._inner_jobs:
            if self._stopped:
                job.stop()
            elif self._paused:
                job.pause()
            else:
                job.resume()

    def _in_parallel(self, tasks: Sequence[Callable[[], None]]) -> None:
        """Run each task on a thread of its own. A failure in one stops the job and is raised here."""
        if len(tasks) == 1:
            tasks[0]()
            return

        def guarded(task: Callable[[], None]) -> None:
            try:
                task()
            except BaseException:
                self.stop()
                raise

        with ThreadPool(len(tasks)) as pool:
            try:
                for future in [pool.submit(guarded, task) for task in tasks]:
                    future.result()
            except (KeyboardInterrupt, MemoryError):
                self.stop()
                raise

    def _set(self, *, running: bool | None = None, paused: bool | None = None) -> None:
        with self._changed:
            self._banked_seconds = self.seconds
            self._running = self._running if running is None else running
            self._paused = self._paused if paused is None else paused
            self._ticking_since = time.perf_counter() if self._running and not self._paused else None
            self._steer_inner_jobs()
            self._changed.notify_all()
