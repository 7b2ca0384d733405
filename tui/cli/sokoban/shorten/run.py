"""Runs the batch: shows its progress, saves and prints each result, and lists the records that fell."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from engine.jobs import Limits
from engine.sokoban import BatchProgress, BatchShortener, Metric, SolveResult, Status
from engine.sokoban.jobs.given import Given
from engine.text import plural
from tui.cli.output import Exit, complain, print_json
from tui.cli.running import Description, run_job
from tui.cli.sokoban.report import LevelTable, describe, result_record
from tui.cli.sokoban.sources import ChosenLevel
from tui.wording.sokoban import duration_text, solution_size_text

_ROW = "{:>5}  {:<11} {:>7} {:>7} {:>8}  {}"
_RECORD_ROW = "{:>5} {:>13} {:>8} {:>14} {:>8}  {}"


@dataclass(frozen=True)
class Entry:
    """A level, with the solutions to start from."""

    chosen: ChosenLevel
    given: Given

    @property
    def is_broken(self) -> bool:
        """Whether the level is, or every solution that it has."""
        return bool(self.chosen.level.problems or (self.given.problems and not self.given.solutions))

    def settled(self, result: SolveResult, metric: Metric) -> SolveResult:
        """A tie goes to the solution that was given."""
        if result.status is Status.INVALID and self.given.problems:
            return replace(result, problem=f"not a solution: {self.given.problems[0]}")
        if result.status is Status.SOLVED and not self.given.is_beaten_by(result, metric):
            return replace(result, solution=self.given.best)
        return result


class ShortenReport:
    def __init__(self, entries: Sequence[Entry], run: "Run") -> None:
        self._entries, self._metric = entries, run.metric
        self._as_json, self._records_table = run.as_json, run.records_table
        self._table = self._new_table(_ROW, "result", "pushes", "moves", "seconds")
        self._outcomes = Counter[str]()
        self._fallen: list[tuple[ChosenLevel, list[int]]] = []  # moves, then pushes; before, then after

    def begin(self) -> None:
        if not self._as_json and len(self._entries) == 1 and (best := self._entries[0].given.best):
            print(f"Given: {solution_size_text(best)}.", flush=True)

    def add(self, entry: Entry, result: SolveResult, *, saved: bool) -> None:
        """A level that an interruption kept from starting gets no line."""
        if result.status is Status.STOPPED:
            return
        outcome = self._outcome(entry, result)
        self._outcomes[outcome] += 1
        moves, pushes = (None, None) if entry.given.best is None else Metric.MOVES.score(entry.given.best)
        if outcome == "shorter":
            counts = moves, result.moves, pushes, result.pushes
            self._fallen.append((entry.chosen, [count or 0 for count in counts]))
        if self._as_json:
            before = {"given_pushes": pushes, "given_moves": moves, "improved": outcome == "shorter"}
            print_json({**entry.chosen.keys, **result_record(result), **before})
        elif len(self._entries) == 1:
            describe(entry.chosen, result)
        else:
            cells = (result.pushes, result.moves, f"{result.seconds:.2f}") if result.solution else ("",) * 3
            self._table.add(entry.chosen, outcome, *cells)
            if outcome == "shorter" and not saved:
                print(result.solution, flush=True)
        if outcome in ("invalid", "memory") and result.problem:
            complain(f"{entry.chosen.place}: {result.problem}")

    def finish(self, seconds: float, *, interrupted: bool) -> Exit:
        outcomes = self._outcomes
        if self._records_table and not self._as_json:
            self._summarize(seconds)
            self._list_records()
        if interrupted:
            return Exit.INTERRUPTED
        if outcomes["invalid"]:
            return Exit.BAD_INPUT
        return Exit.DONE if outcomes["shorter"] + outcomes["same"] == len(self._entries) else Exit.NO

    def _outcome(self, entry: Entry, result: SolveResult) -> str:
        if result.status is Status.SOLVED:
            return "shorter" if entry.given.is_beaten_by(result, self._metric) else "same"
        return result.status if entry.is_broken or entry.given.solutions else "no solution"

    def _summarize(self, seconds: float) -> None:
        outcomes, total = self._outcomes, len(self._entries)
        others = {
            "with no solution": outcomes["no solution"],
            "invalid": outcomes["invalid"],
            "out of memory": outcomes["memory"],
            "not finished": total - outcomes.total(),
        }
        done = f"Shortened {outcomes['shorter']} of {total} for {self._metric} in {duration_text(seconds)}"
        print("\n" + "; ".join([done, *(f"{count} {what}" for what, count in others.items() if count)]) + ".")

    def _list_records(self) -> None:
        if not self._fallen:
            print("No record fell.")
            return
        print(f"\n{plural(len(self._fallen), 'record')} fell:")
        table = self._new_table(_RECORD_ROW, "moves before", "after", "pushes before", "after")
        for chosen, counts in self._fallen:
            table.add(chosen, *counts)
        if len(self._fallen) > 1:
            totals = map(sum, zip(*(counts for _, counts in self._fallen), strict=True))
            print(_RECORD_ROW.format("all", *totals, "").rstrip())

    def _new_table(self, row: str, *headings: str) -> LevelTable:
        return LevelTable(row, headings, [entry.chosen for entry in self._entries])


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
    records_table: bool

    def shorten(self, entries: Sequence[Entry], keeper: Keeper | None) -> Exit:
        report = ShortenReport(entries, self)

        def save(results: Mapping[int, SolveResult]) -> None:
            if keeper:
                keeper.save(
                    {index: entries[index].given.news(each, self.metric) for index, each in results.items()}
                )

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
        report.begin()
        run_job(batch, partial(self._describe, batch, entries))
        return report.finish(batch.seconds, interrupted=batch.stopped)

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
