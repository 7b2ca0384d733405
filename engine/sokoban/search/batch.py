"""Solves many levels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.jobs.level_batch import LevelBatch, LevelTask, OnFinish, OnResult
from engine.sokoban.level import Level
from engine.sokoban.results import Method, Metric, SolveResult
from engine.sokoban.search.solver import Solver


@dataclass(frozen=True)
class SolveTask(LevelTask):
    method: Method | str = Method.AUTO
    optimal: Metric | str | None = None
    known: str | None = None

    def search(self, limits: Limits) -> Solver:
        return Solver(self.level, method=self.method, optimal=self.optimal, known=self.known, limits=limits)

    def after(self, first: SolveResult) -> Self:
        return replace(self, known=first.best_solution or self.known)


class BatchSolver(LevelBatch):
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
