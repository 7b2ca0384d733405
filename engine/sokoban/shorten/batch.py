"""Shortens the solutions of many levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.jobs.given import replay_given
from engine.sokoban.jobs.level_batch import LevelBatch, LevelTask, OnFinish, OnResult
from engine.sokoban.level import Level
from engine.sokoban.results import Metric, checked_metric
from engine.sokoban.search.shortener import Shortener


@dataclass(frozen=True)
class ShortenTask(LevelTask):
    solutions: tuple[str, ...]
    metric: Metric

    @property
    def problem(self) -> str | None:
        return super().problem or (None if self.solutions else "no solution to start from")

    def search(self, limits: Limits) -> Shortener:
        first, *others = self.solutions
        return Shortener(self.level, first, metric=self.metric, others=others, limits=limits)


class BatchShortener(LevelBatch):
    """`solutions` has those to start from, for each level. By default they are its own that replay.

    A level with none is `invalid`, and so is one for which `solutions` has moves that do not solve it.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        *,
        solutions: Sequence[Sequence[str]] | None = None,
        metric: Metric | str = Metric.PUSHES,
        limits: Limits | None = None,
        scheduler: str | None = None,
        on_result: OnResult | None = None,
        on_finish: OnFinish | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        metric = checked_metric(metric)
        if solutions is None:
            solutions = [replay_given(level, level.solutions, metric).solutions for level in levels]
        if len(solutions) != len(levels) or any(isinstance(own, str) for own in solutions):
            raise LimitError("`solutions` needs a list of solutions for each level")
        tasks = [ShortenTask(level, tuple(own), metric) for level, own in zip(levels, solutions, strict=True)]
        super().__init__(tasks, limits, scheduler, on_result, on_finish, names)

    def best(self, index: int) -> str | None:
        """The best solution so far of a level that is running on this machine."""
        search = self._searches.get(index)
        return search.best if isinstance(search, Shortener) else None
