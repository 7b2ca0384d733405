"""Runs the batch: shows its progress, and hands each level's result to the keeper and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from threading import Event
from typing import Protocol

from engine.jobs import Limits
from engine.sokoban import BatchProgress, BatchShortener, Metric, SolveResult
from tui.cli.output import Exit
from tui.cli.running import Description, run_job
from tui.cli.sokoban.shorten.report import Entry, ShortenReport
from tui.wording.sokoban import solution_size_text


class Keeper(Protocol):
    """Where the results go. Both methods take indexes into the run's entries."""

    def save(self, results: Mapping[int, SolveResult]) -> None:
        """A result has a solution only if that is news: a better one, or a proof."""

    def has(self, index: int) -> bool:
        """Whether the saved result is on disk."""


@dataclass(frozen=True)
class Run:
    metric: Metric
    limits: Limits
    scheduler: str | None
    as_json: bool

    def shorten(self, entries: Sequence[Entry], keeper: Keeper | None, *, records_table: bool = True) -> Exit:
        report = ShortenReport(entries, self.metric, as_json=self.as_json, records_table=records_table)

        def save(results: Mapping[int, SolveResult]) -> None:
            if keeper:
                keeper.save({index: self._news(entries[index], each) for index, each in results.items()})

        def show(index: int, result: SolveResult) -> None:
            entry = entries[index]
            report.add(entry, entry.settled(result, self.metric), saved=bool(keeper and keeper.has(index)))

        batch = BatchShortener(
            [entry.chosen.level for entry in entries],
            solutions=[entry.given.solutions for entry in entries],
            metric=self.metric,
            limits=self.limits,
            scheduler=self.scheduler,
            on_result=show,
            on_finish=save,
            names=[entry.chosen.place for entry in entries],
        )
        interrupted = Event()
        report.begin()
        run_job(batch, partial(self._describe, batch, entries), interrupted)
        return report.finish(batch.seconds, interrupted=interrupted.is_set())

    def _news(self, entry: Entry, result: SolveResult) -> SolveResult:
        if result.optimal or entry.is_beaten_by(result, self.metric):
            return entry.settled(result, self.metric)
        return replace(result, solution=None)

    def _describe(
        self, batch: BatchShortener, entries: Sequence[Entry], progress: BatchProgress
    ) -> Description:
        count, share = f"{progress.finished}/{progress.total}", progress.finished / progress.total
        for index, search in progress.running.items():
            if (best := batch.best(index)) is not None:
                text = f"{search.seconds:.0f} s, best so far {solution_size_text(best)}"
                if progress.total == 1:
                    return text, min(search.seconds / (self.limits.seconds or 1), 1)
                return f"{count}, level {entries[index].chosen.number}: {text}", share
        return count, share
