"""Solves many levels, or shortens their solutions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.jobs.given import replay_given
from engine.sokoban.jobs.level_batch import LevelBatch, LevelTask
from engine.sokoban.level import Level
from engine.sokoban.results import Method, Metric, SolveResult, Status, added_by_name, checked_metric
from engine.sokoban.search.shortener import Shortener
from engine.sokoban.search.solver import Solver

OnResult = Callable[[int, SolveResult], object]
OnFinish = Callable[[Mapping[int, SolveResult]], object]


class _SearchTask(LevelTask[SolveResult]):
    def failure(self, status: Status, problem: str | None = None) -> SolveResult:
        return SolveResult(status=status, problem=problem)

    def again(
        self, first: SolveResult, limits: Limits, run: Callable[[Self, Limits], SolveResult]
    ) -> SolveResult:
        """For the time and work that it has left."""
        seconds = limits.seconds and limits.seconds - first.seconds
        work = limits.work and limits.work - first.nodes
        if any(left is not None and left <= 0 for left in (seconds, work)):
            return first
        return _both_tries(first, run(self._after(first), replace(limits, seconds=seconds, work=work)))

    def _after(self, first: SolveResult) -> Self:
        return self


def _both_tries(first: SolveResult, second: SolveResult) -> SolveResult:
    """If the second try decides nothing either, what the first one found and proved still holds."""
    both = replace(
        second,
        seconds=first.seconds + second.seconds,
        nodes=first.nodes + second.nodes,
        searches=added_by_name([*first.searches, *second.searches]),
    )
    if second.status in (Status.SOLVED, Status.UNSOLVABLE):
        return both
    bounds = (each.lower_bound for each in (first, second) if each.lower_bound is not None)
    best = second.best_solution or first.best_solution
    return replace(both, best_solution=best, lower_bound=max(bounds, default=None))


@dataclass(frozen=True)
class SolveTask(_SearchTask):
    method: Method | str = Method.AUTO
    optimal: Metric | str | None = None
    known: str | None = None

    def job(self, limits: Limits) -> Solver:
        return Solver(self.level, method=self.method, optimal=self.optimal, known=self.known, limits=limits)

    def _after(self, first: SolveResult) -> Self:
        return replace(self, known=first.best_solution or self.known)


class BatchSolver(LevelBatch[SolveResult]):
    """`known` has, for each level, a solution for an optimal search to start from, or None."""

    def __init__(
        self,
        levels: Sequence[Level],
        *,
        method: Method | str = Method.AUTO,
        optimal: Metric | str | None = None,
        known: Sequence[str | None] | None = None,
        limits: Limits | None = None,
        scheduler: str | None = None,
        on_result: OnResult | None = None,
        on_finish: OnFinish | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        known = [None] * len(levels) if known is None else known
        if len(known) != len(levels):
            raise LimitError(f"`known` needs an entry for each level: {len(levels)}, not {len(known)}")
        tasks = [SolveTask(level, method, optimal, moves) for level, moves in zip(levels, known, strict=True)]
        super().__init__(tasks, limits, scheduler, on_result, on_finish, names)


@dataclass(frozen=True)
class ShortenTask(_SearchTask):
    solutions: tuple[str, ...]
    metric: Metric

    @property
    def problem(self) -> str | None:
        return super().problem or (None if self.solutions else "no solution to start from")

    def job(self, limits: Limits) -> Shortener:
        first, *others = self.solutions
        return Shortener(self.level, first, metric=self.metric, others=others, limits=limits)


class BatchShortener(LevelBatch[SolveResult]):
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
        search = self._jobs.get(index)
        return search.best if isinstance(search, Shortener) else None
