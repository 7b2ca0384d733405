"""Runs the search's job in the background, and saves what it finds however it ends."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.jobs import Job
from engine.ruzzle import Board, OptimizerProgress, OptimizerResult, ProofResult, RaceProgress
from engine.ruzzle.optimize.reach import shortfall
from engine.text import printable
from tui.ruzzle.optimizer.goal import Goal, search_job
from tui.ruzzle.optimizer.search import Search, SearchStatus
from tui.ruzzle.setup import Setup
from tui.widgets.job_runner import JobRunner

# Drawing takes time from the search, so the figures change less often than they are sampled.
_DRAW_SECONDS = 0.45


class SearchRunner:
    def __init__(
        self, search: Search, on_change: Callable[[], None], on_progress: Callable[[], None]
    ) -> None:
        """`on_progress` hears of new figures, and `on_change` of all else."""
        self.jobs = JobRunner()
        self._search, self._on_change, self._on_progress = search, on_change, on_progress
        self._drawn_at: float | None = None

    def set_problem(self, setup: Setup, goal: Goal) -> None:
        """Ends any search."""
        self.end()
        self._search.set_problem(setup, goal)
        self._on_change()

    def set_strategy(self, strategy: str) -> None:
        self._search.strategy = strategy
        self._on_change()

    def start(self, board: Board | None = None) -> None:
        if problem := self._search.problem:
            self.end()
            self.jobs.call(partial(search_job, problem, self._search.strategy, board), self._run, self._fail)
            self._clear(SearchStatus.RUNNING)

    def toggle_pause(self) -> None:
        if self._search.under_way and (job := self.jobs.job):
            (job.resume if job.paused else job.pause)()
            self._search.record(job.progress)
            self._enter(SearchStatus.PAUSED if job.paused else SearchStatus.RUNNING)

    def stop(self) -> None:
        if self.jobs.job:
            self.jobs.stop()
        else:
            self.reset()

    def reset(self) -> None:
        self.end()
        self._clear(SearchStatus.IDLE)

    def forget(self) -> None:
        self.end()
        if ranking := self._search.ranking:
            ranking.forget()
        self._clear(SearchStatus.IDLE)

    def note_proof(self, proof: ProofResult) -> None:
        self.end()
        if ranking := self._search.ranking:
            ranking.note_proof(proof)
        self._clear(SearchStatus.IDLE)

    def _run(self, job: Job[Any, Any]) -> None:
        self.jobs.start(job, self._finish, self._advance, self._fail)

    def _advance(self, progress: OptimizerProgress) -> None:
        if self._search.status is SearchStatus.RUNNING:
            self._search.record(progress)
            if self._drawn_at is None or progress.seconds - self._drawn_at >= _DRAW_SECONDS:
                self._drawn_at = progress.seconds if self._search.history.samples else None
                self._on_progress()

    def _finish(self, result: OptimizerResult | RaceProgress) -> None:
        self._search.record(result)
        if (problem := self._search.problem) and (reason := shortfall(problem, result.value)):
            self.jobs.notify(printable(reason), severity="warning", markup=False, timeout=10)
        self.end()
        self._enter(SearchStatus.STOPPED if result.ending == "stopped" else SearchStatus.FINISHED)

    def _fail(self, reason: str) -> None:
        self.jobs.notify(reason, title="The search failed", severity="error", markup=False, timeout=10)
        self.end()
        self._enter(SearchStatus.STOPPED if self._search.progress.board else SearchStatus.IDLE)

    def end(self) -> None:
        """Abandon the job, and save what it found."""
        if ranking := self._search.ranking:
            if job := self.jobs.job:
                ranking.note(job.progress)
            ranking.settle()
        self.jobs.abandon()

    def _clear(self, status: SearchStatus) -> None:
        self._drawn_at = None
        self._search.clear(status)
        self._on_change()

    def _enter(self, status: SearchStatus) -> None:
        self._search.status = status
        self._on_change()
