"""What runs on the scheduler: a record of which tasks were running when a worker died.

Dask blames every task that it had sent to a dead worker, even those that had not begun. So each task
reports here before it begins. One that has lost two workers runs alone, and only a death then is its own.

This module travels by value, and imports nothing of puzzletui, so the scheduler needs only Dask.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from distributed import SchedulerPlugin

# Running alone idles a worker's other threads, which a single loss, as of a machine taken back, is not worth.
SHARED_LOSSES = 2


def task_key(run: str, number: int, submission: int) -> str:
    return f"{run}-{number}-{submission}"


def _number(key: str) -> int:
    return int(key.split("-")[-2])


@dataclass
class _Attempt:
    task: Any  # the scheduler's own record
    worker: Any
    deaths_before: int
    begun: bool = False
    alone: bool = False


class Ledger(SchedulerPlugin):  # type: ignore[misc]
    """It serves one client's run, under the calls `RUN-begin` and `RUN-survey`, and leaves with it."""

    def __init__(self, run: str, client: str) -> None:
        self.name, self._client = run, client
        self._attempts: dict[str, _Attempt] = {}  # by key
        self._losses: Counter[int] = Counter()  # by task number
        self._killers: set[int] = set()
        self._news: list[dict[str, Any]] = []
        self._working_versions: set[str] = set()

    def start(self, scheduler: Any) -> None:
        self._scheduler = scheduler
        scheduler.handlers.update({f"{self.name}-begin": self.begin, f"{self.name}-survey": self.survey})

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._client:
            del scheduler.handlers[f"{self.name}-begin"], scheduler.handlers[f"{self.name}-survey"]
            scheduler.remove_plugin(self.name)

    def transition(self, key: object, start: str, finish: str, *_: object, **__: object) -> None:
        if not (isinstance(key, str) and key.startswith(self.name)):
            return
        if start == "processing" and (attempt := self._attempts.pop(key, None)):
            if finish == "memory":
                self._working_versions.add(_dask_version(attempt.worker))
            elif attempt.task.suspicious > attempt.deaths_before and attempt.worker.status.name == "closed":
                self._record_death(_number(key), attempt)
        if finish == "processing":
            task = self._scheduler.tasks[key]
            self._attempts[key] = _Attempt(task, task.processing_on, task.suspicious)

    def _record_death(self, number: int, attempt: _Attempt) -> None:
        if attempt.begun:
            self._losses[number] += 1
        if attempt.alone:
            self._killers.add(number)
        version = _dask_version(attempt.worker)
        self._news.append(
            {
                "worker": attempt.worker.address,
                "dask": version,
                "version_works": version in self._working_versions,
                "task": number,
                "begun": attempt.begun,
                "killer": attempt.alone,
            }
        )

    def begin(self, key: str, worker: str, alone: bool) -> str:
        """The answer is "run", or why not: it must be "alone" first, or was "withdrawn".

        A killer is only held back here. The client learns of it by the survey, which may show another cause.
        """
        attempt, number = self._attempts.get(key), _number(key)
        if number in self._killers or not (attempt and attempt.task.processing_on.address == worker):
            return "withdrawn"
        if self._losses[number] >= SHARED_LOSSES and not alone:
            return "alone"
        attempt.worker = attempt.task.processing_on  # another worker may have stolen it
        for other in attempt.worker.processing:
            if earlier := self._attempts.get(other.key):
                earlier.alone = False  # it has ended, though the news of that may never arrive
        attempt.begun, attempt.alone = True, alone
        return "run"

    def survey(self) -> dict[str, Any]:
        """The workers, the tasks lost since the last survey, and those that wait on a halted worker."""
        workers = self._scheduler.workers.values()
        halted = [task.key for each in workers if each.status.name != "running" for task in each.processing]
        news, self._news = self._news, []
        return {
            "workers": [_describe(each) for each in workers],
            "lost": news,
            "stranded": [
                _number(key) for key in halted if key in self._attempts and not self._attempts[key].begun
            ],
        }


def _describe(worker: Any) -> dict[str, Any]:
    return {
        "address": worker.address,
        "status": worker.status.name,
        "threads": worker.nthreads,
        "memory_limit": worker.memory_limit or 0,
        "python": worker.versions["host"]["python"],
        "dask": _dask_version(worker),
    }


def _dask_version(worker: Any) -> str:
    return str(worker.versions["packages"]["distributed"])
