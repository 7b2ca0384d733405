"""The solver job: checks the level, runs a portfolio, and replays and shortens what they find."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.csp.analysis import Analyzer
from engine.sokoban.deadlock.local import frozen_boxes, local_deadlocks
from engine.sokoban.jobs.given import plain_solution
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Move, Puzzle
from engine.sokoban.jobs.scheduler import Answer, Entry, Scheduler
from engine.sokoban.level import Level, Position
from engine.sokoban.results import (
    DEFAULT_SECONDS,
    STATUS_OF_ENDING,
    Method,
    Metric,
    SolveProgress,
    SolveResult,
    Status,
    added_by_name,
    checked_metric,
)
from engine.sokoban.rules import Warehouse, count_pushes, verify
from engine.sokoban.search.auto import AUTO, auto_threads
from engine.sokoban.search.proof import PROOFS, proof_threads
from engine.sokoban.search.team import ProofBounds, Team
from engine.sokoban.shorten.annealing import AnnealingRun, brief

_CHECKING_SECONDS = 1.0  # for the deadlock checks along an unproven line


class Solver(LevelJob[SolveProgress, SolveResult]):
    """Without `limits` it takes up to 60 seconds; without a memory limit, up to 2 GB.

    With `shorten=False` it gives the first solution that it finds, as soon as it has it. An optimal search
    starts from the `known` solution as its upper bound, and raises MovesError if that is none.
    `searches` leaves out all but those of these names, to see what each contributes.
    """

    def __init__(
        self,
        level: Level,
        *,
        position: Position | None = None,
        method: Method | str = Method.AUTO,
        optimal: Metric | str | None = None,
        known: str | None = None,
        shorten: bool = True,
        searches: Collection[str] | None = None,
        limits: Limits | None = None,
    ) -> None:
        super().__init__(level, limits or Limits(seconds=DEFAULT_SECONDS))
        if method not in list(Method):
            raise LimitError(f"there is no method {method!r}; choose from {', '.join(Method)}")
        self._method, self._optimal = Method(method), None if optimal is None else checked_metric(optimal)
        self._position = position or level.start
        level.require_fitting(self._position)
        self._shorten, self._known = shorten, known and plain_solution(level, known, position)
        self._portfolio = portfolio_for(self._method, self._optimal, searches)
        self._bounds: ProofBounds | None = None
        self._schedulers: list[Scheduler[Team]] = []
        self._puzzle: Puzzle | None = None
        self._moves_to_best: dict[Scheduler[Team], list[Move]] = {}
        self._answer: Answer | None = None
        self._limit_met: Status | None = None
        self._out_of_memory = False

    @property
    def progress(self) -> SolveProgress:
        schedulers, bounds = self._schedulers, self._bounds
        phase = str(bounds) if bounds and bounds.lower else "searching" if self._nodes else "preparing"
        return SolveProgress(
            phase="shortening" if self._answer else phase,
            nodes=self._nodes,
            seconds=self.seconds,
            memory_bytes=sum(each.memory_bytes for each in schedulers),
            best=next(filter(None, (each.best for each in schedulers)), self._position),
            lower_bound=bounds.lower if bounds else None,
            upper_bound=bounds.upper if bounds else None,
        )

    def unproven_line(self) -> str | None:
        """After a run that decided nothing: moves towards its most promising position, which may be lost.

        They end before any push that shows a deadlock, or where the time for checking that runs out.
        """
        moves = next(filter(None, map(self._moves_to_best.get, self._schedulers)), None)
        if not moves or self._puzzle is None or self._answer:
            return None
        line = self._puzzle.lurd(moves)
        return _before_any_deadlock(self._level, self._position, line) or None

    @property
    def _nodes(self) -> int:
        return sum(each.nodes for each in self._schedulers)

    def _work(self) -> SolveResult:
        try:
            result = self._answer_at_a_glance() or self._search(Puzzle(self._level, self._position))
        except LimitError as error:
            result = SolveResult(status=Status.INVALID, problem=str(error))
        except MemoryError:
            result = SolveResult(status=Status.MEMORY)
        stats = added_by_name(each for scheduler in self._schedulers for each in scheduler.stats)
        return replace(self._with_bounds(result), seconds=self.seconds, nodes=self._nodes, searches=stats)

    def _with_bounds(self, result: SolveResult) -> SolveResult:
        if result.solution is not None:
            return replace(
                result, lower_bound=result.optimal.score(result.solution)[0] if result.optimal else None
            )
        if not self._bounds or result.status in (Status.UNSOLVABLE, Status.INVALID):
            return result
        best = self._bounds.best
        return replace(result, best_solution=best and self._replayed(best), lower_bound=self._bounds.lower)

    def _replayed(self, solution: str) -> str:
        replay = verify(self._level, solution, position=self._position)
        if not replay.valid:
            raise AssertionError(f"the solver's own solution fails: {replay.problem}")
        return replay.solution

    def _answer_at_a_glance(self) -> SolveResult | None:
        level, position = self._level, self._position
        if level.problems:
            return SolveResult(status=Status.INVALID, problem="; ".join(level.problems))
        if position.boxes == level.goals:
            return SolveResult(status=Status.SOLVED, solution="", optimal=self._optimal)
        deadlock = next(local_deadlocks(level, position, frozen_boxes(level, position)), None)
        return SolveResult(status=Status.UNSOLVABLE, problem=deadlock.reason) if deadlock else None

    def _search(self, puzzle: Puzzle) -> SolveResult:
        if puzzle.shut_off:
            return SolveResult(status=Status.UNSOLVABLE, problem="Frozen boxes shut off a box or a goal.")
        self._puzzle, self._schedulers = puzzle, self._make_schedulers(puzzle)
        self._in_parallel([partial(self._run_thread, each) for each in self._schedulers])
        answer, bounds = self._answer, self._bounds
        if answer is None and bounds and bounds.closed:  # by what it gave as it was ended
            answer = Answer(Status.SOLVED, bounds.best, bounds.metric, "upper-bound")
        if answer is None:
            return SolveResult(
                status=self._limit_met or (Status.MEMORY if self._out_of_memory else Status.TIMEOUT)
            )
        if answer.solution is None:
            return SolveResult(
                status=answer.status,
                problem="No sequence of pushes solves it.",
                finished_by=answer.finished_by,
            )
        solution = self._replayed(answer.solution)
        if self._shorten and answer.optimal is not Metric.MOVES:
            with suppress(MemoryError):
                solution = self._shortened(solution)
        return SolveResult(
            status=Status.SOLVED, solution=solution, optimal=answer.optimal, finished_by=answer.finished_by
        )

    def _shortened(self, solution: str) -> str:
        """With the fewest pushes already, it can still save moves."""
        schedule = brief(count_pushes(solution), len(self._position.boxes))
        run = AnnealingRun(self._level, self._position, solution, self._memory_bytes, schedule)
        while not self._checkpoint() and run.advance():
            pass
        return run.solution()

    def _make_schedulers(self, puzzle: Puzzle) -> list[Scheduler[Team]]:
        threads, seed = self.limits.thread_count, self.limits.seed or 0
        if self._optimal or self._method is not Method.AUTO:
            self._bounds = bounds = ProofBounds(puzzle, self._optimal or Metric.PUSHES, self._known)
            return proof_threads(self._portfolio, puzzle, bounds, threads, self._memory_bytes, seed)
        return auto_threads(self._portfolio, puzzle, threads, self._memory_bytes, seed)

    def _run_thread(self, scheduler: Scheduler[Team]) -> None:
        """One that ends undecided leaves the others running."""
        try:
            while self._answer is None:
                if ending := self._checkpoint(self._nodes):
                    self._limit_met = STATUS_OF_ENDING[ending]
                    return
                if answer := scheduler.advance():
                    self._out_of_memory |= answer.status is Status.MEMORY
                    if answer.decides:
                        self._answer = self._answer or answer
                    return
        finally:
            if self._answer is None:
                with suppress(MemoryError):
                    self._moves_to_best[scheduler] = scheduler.moves_to_best()
            scheduler.close()


def portfolio_for(
    method: Method, optimal: Metric | None, searches: Collection[str] | None = None
) -> Sequence[Entry[Team]]:
    """Raises LimitError unless `searches` names some of its entries, and nothing else."""
    portfolio = PROOFS[method] if optimal or method is not Method.AUTO else AUTO
    if searches is None:
        return portfolio
    names = [entry.name for entry in portfolio]
    if unknown := [name for name in searches if name not in names]:
        raise LimitError(f"there is no search {unknown[0]!r}; choose from {', '.join(names)}")
    if not searches:
        raise LimitError("no search is left to run")
    return [entry for entry in portfolio if entry.name in searches]


def _before_any_deadlock(level: Level, position: Position, line: str) -> str:
    warehouse, checked = Warehouse(level, position), 0
    deadline = time.perf_counter() + _CHECKING_SECONDS
    for made, letter in enumerate(line, 1):
        if warehouse.move(letter).isupper():
            # The proofs come before any assignment.
            if Analyzer(level, position=warehouse.position, limits=Limits(work=1)).run().deadlocks:
                break
            checked = made
            if time.perf_counter() > deadline:
                break
    return line[:checked]


def solve(
    level: Level,
    *,
    position: Position | None = None,
    method: Method | str = Method.AUTO,
    optimal: Metric | str | None = None,
    known: str | None = None,
    shorten: bool = True,
    limits: Limits | None = None,
) -> SolveResult:
    return Solver(
        level, position=position, method=method, optimal=optimal, known=known, shorten=shorten, limits=limits
    ).run()
