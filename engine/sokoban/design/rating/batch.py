"""Rates many levels, side by side."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.jobs import Job, Limits
from engine.sokoban.design.rating.rater import Rater, Rating
from engine.sokoban.jobs.level_batch import LEAST_SHARE_MB
from engine.sokoban.level import Level
from engine.sokoban.results import Status


class BatchRater(Job[int, None]):
    """Its progress is the number rated. The limits on time and work are for each level.

    A memory limit is shared. With none, each level has the default, so that no rating depends on the threads.

    `on_rating` is called in order. After a stop, it also gets those that were finished out of turn.
    """

    def __init__(
        self, levels: Sequence[Level], on_rating: Callable[[int, Rating], object], limits: Limits
    ) -> None:
        super().__init__(Limits(threads=limits.threads, memory_mb=limits.memory_mb))
        threads = min(limits.thread_count, len(levels), limits.megabytes // LEAST_SHARE_MB)
        self._threads = max(threads, 1)
        share = limits.memory_mb and limits.memory_mb // self._threads
        self._each, self._on_rating = replace(limits, threads=1, memory_mb=share), on_rating
        self._waiting = enumerate(levels)
        self._lock = threading.Lock()
        self._unreported: dict[int, Rating] = {}
        self._reported = 0

    @property
    def progress(self) -> int:
        return self._reported + len(self._unreported)

    def _work(self) -> None:
        self._in_parallel([self._rate_some] * self._threads)
        for index, rating in sorted(self._unreported.items()):
            self._on_rating(index, rating)

    def _rate_some(self) -> None:
        while not self._checkpoint():
            with self._lock:
                index, level = next(self._waiting, (0, None))
            if level is None:
                return
            rating = self._run_inner(Rater(level, limits=self._each))
            if rating.status is not Status.STOPPED:
                self._report(index, rating)

    def _report(self, index: int, rating: Rating) -> None:
        with self._lock:
            self._unreported[index] = rating
            while self._reported in self._unreported:
                self._on_rating(self._reported, self._unreported.pop(self._reported))
                self._reported += 1
