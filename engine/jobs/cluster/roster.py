"""Follows a cluster's machines: how many tasks to keep in flight, and what to tell the user about them."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import distributed
from dask.utils import format_bytes

from engine.errors import ClusterError
from engine.jobs import notices
from engine.text import plural

GRACE_SECONDS = 2.0  # a worker that restarts is back by then
REMINDER_SECONDS = 300.0
# An adaptive cluster asks for the workers that would finish what is in flight in 5 s. Twice that doubles it.
BACKLOG_SECONDS = 10.0
_MOST_BACKLOG = 5000
_TASKS_PER_THREAD = 2  # one runs while the next travels
_MOST_NAMES = 8
_REMEDY = "install the same Dask everywhere"

Record = Mapping[str, Any]  # from `Ledger.survey`


class Roster:
    def __init__(self, scheduler: str) -> None:
        self.capacity = 0
        self._scheduler = scheduler
        self._paused: set[str] = set()  # each is mentioned once
        self._empty_since: float | None = None
        self._told_at: float | None = None
        self._period_began: float | None = None
        self._finished = self._backlog = 0

    def count_finished(self) -> None:
        self._finished += 1

    def update(self, workers: Sequence[Record], now: float) -> None:
        threads = sum(each["threads"] for each in workers if each["status"] == "running")
        paused = [each for each in workers if each["status"] == "paused"]
        self._report_pauses(paused)
        if threads:
            self._end_wait(threads)
        else:
            self._report_wait(bool(paused), now)
        self._measure_backlog(now)
        # Tasks go out even with no worker, since they are what makes an adaptive cluster start one.
        self.capacity = max(max(threads, 1) * _TASKS_PER_THREAD, self._backlog)

    def report_losses(self, lost: Sequence[Record], names: Mapping[int, str]) -> None:
        running = defaultdict(list)
        for loss in lost:
            if loss["begun"] and not loss["killer"] and loss["task"] in names:
                running[loss["worker"]].append(loss["task"])
        for worker, tasks in running.items():
            shown = "; ".join(names[task] for task in sorted(tasks)[:_MOST_NAMES])
            more = f"; and {len(tasks) - _MOST_NAMES} more" * (len(tasks) > _MOST_NAMES)
            notices.warning(f"the worker at {worker} died; running again: {shown}{more}")

    def _measure_backlog(self, now: float) -> None:
        if self._period_began is None:
            self._period_began = now
        elif now - self._period_began >= BACKLOG_SECONDS:
            self._backlog, self._finished, self._period_began = min(self._finished, _MOST_BACKLOG), 0, now

    def _report_pauses(self, paused: Sequence[Record]) -> None:
        for each in paused:
            if each["address"] not in self._paused:
                self._paused.add(each["address"])
                limit = f" (its limit is {format_bytes(each['memory_limit'])})" * bool(each["memory_limit"])
                notices.warning(
                    f"the worker at {each['address']} is paused for memory{limit}, "
                    "and takes no task until it resumes"
                )

    def _report_wait(self, paused: bool, now: float) -> None:
        if self._empty_since is None:
            self._empty_since = now
        waited = now - self._empty_since
        if waited < GRACE_SECONDS or (self._told_at is not None and now - self._told_at < REMINDER_SECONDS):
            return
        self._told_at = now
        so_far = f" ({waited / 60:.0f} min so far)" * (waited >= REMINDER_SECONDS)
        why = (
            "all are paused for memory; if that lasts, restart them with a higher --memory-limit"
            if paused
            else f"the cluster has no workers; if none is on its way, run `dask worker {self._scheduler}`"
        )
        notices.warning(f"waiting for a worker{so_far}: {why}")

    def _end_wait(self, threads: int) -> None:
        if self._told_at is not None:
            notices.warning(f"going on, with {plural(threads, 'worker thread')}")
        self._empty_since = self._told_at = None


class Versions:
    """Dask promises nothing across releases, but near ones often work. So another is named, and tried."""

    def __init__(self) -> None:
        self._others: dict[str, str] = {}  # for each other Dask, the first machine seen with it

    def check(self, machine: str, python: str, dask: str) -> None:
        ours, theirs = f"{sys.version_info.major}.{sys.version_info.minor}", ".".join(python.split(".")[:2])
        if theirs != ours:  # code travels as bytecode
            raise ClusterError(f"{machine} runs Python {theirs}; it needs {ours}, as on this machine")
        if dask != distributed.__version__ and dask not in self._others:
            self._others[dask] = machine
            notices.warning(f"{_difference({dask: machine})}; they may not work together")

    def refuse_if_other(self, worker: str, dask: str) -> None:
        """For a worker that died before any with its Dask had finished a task."""
        if dask != distributed.__version__:
            raise ClusterError(f"a worker died at its first task; {_difference({dask: worker})}: {_REMEDY}")

    def blame(self, problem: str, detail: str = "") -> ClusterError:
        """A difference in Dask says more than the error that it causes."""
        if self._others:
            return ClusterError(f"{problem}; {_difference(self._others)}: {_REMEDY}")
        return ClusterError(f"{problem}: {detail}" if detail else problem)


def _difference(others: dict[str, str]) -> str:
    theirs = ", ".join(f"{machine} has Dask {version}" for version, machine in others.items())
    return f"{theirs}, and this machine has {distributed.__version__}"
