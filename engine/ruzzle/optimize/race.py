"""A race of the strategies: one Optimizer each, taking turns so that all get the same CPU time."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

from engine.jobs import Ending, Job, Limits
from engine.ruzzle.board import Board
from engine.ruzzle.optimize.optimizer import (
    Optimizer,
    OptimizerProgress,
    climber_bytes,
    combined,
    starting_from,
)
from engine.ruzzle.optimize.strategies import STRATEGIES
from engine.ruzzle.problem import BoardProblem, ProblemOptions
from engine.ruzzle.words.lexicon import Lexicon

_LONGEST_LEAD = 0.05  # in CPU seconds; it matters where there is a core for every strategy


@dataclass(frozen=True)
class Lane:
    """One strategy's part in a race."""

    strategy: str
    value: int = 0  # the best that it has found
    reached_at: float = 0.0  # the CPU seconds that it took to find that
    cpu_seconds: float = 0.0
    finished: bool = False


@dataclass(frozen=True, kw_only=True)
class RaceProgress(OptimizerProgress):
    """The figures of all strategies together, and a lane for each."""

    lanes: tuple[Lane, ...] = ()
    ending: Ending | None = None  # set in the result
    left_out: str = ""  # as in `OptimizerResult`


class _LaneOptimizer(Optimizer):
    """Leaves it to the race when to go on, and when to end."""

    between_slices: Callable[[], Ending | None]

    def _checkpoint(self, work_done: int = 0) -> Ending | None:
        return self.between_slices() or super()._checkpoint(work_done)


class Race(Job[RaceProgress, RaceProgress]):
    """At most `limits.threads` strategies run at a time. A limit on work is split evenly between them."""

    def __init__(
        self,
        lexicon: Lexicon | BoardProblem,
        *,
        start: Board | None = None,
        limits: Limits | None = None,
        **options: Unpack[ProblemOptions],
    ) -> None:
        super().__init__(limits or Limits())
        self.problem, start = starting_from(start, lexicon, options)
        words = self.problem.lexicon
        self.limits.require_room(len(STRATEGIES) * climber_bytes(words), f"a race with {words.name}")
        work, seed = self.limits.work, self.limits.seed
        share = Limits(
            threads=1,
            work=work and max(work // len(STRATEGIES), 1),
            seed=random.randrange(2**32) if seed is None else seed,
        )
        self._optimizers = [
            _LaneOptimizer(self.problem, strategy=strategy, start=start, limits=share)
            for strategy in STRATEGIES
        ]
        for optimizer in self._optimizers:  # the lanes all begin alike, from `start` or from the same seed
            optimizer.shared_start = optimizer is not self._optimizers[0]
        self._lanes = [Lane(strategy) for strategy in STRATEGIES]
        self._cores = self.limits.thread_count
        self._turns = threading.Condition()
        self._endings: set[Ending] = set()
        self._met = False  # whether a lane has a board in the range

    @property
    def progress(self) -> RaceProgress:
        lanes = tuple(self._lanes)
        parts = [optimizer.progress for optimizer in self._optimizers]
        found = (ranked for part in parts for ranked in part.top)
        total = combined(
            parts, found, max(part.current for part in parts), self.seconds, self.problem.constraints
        )
        return RaceProgress(**vars(total), lanes=lanes, left_out=self.problem.left_out)

    def _work(self) -> RaceProgress:
        self._in_parallel([partial(self._run_lane, index) for index in range(len(self._lanes))])
        causes = (Ending.STOPPED, Ending.TIME, Ending.MEMORY, Ending.WORK)
        return replace(
            self.progress, ending=next((end for end in causes if end in self._endings), Ending.DONE)
        )

    def _run_lane(self, index: int) -> None:
        optimizer, began = self._optimizers[index], time.thread_time()

        def between_slices() -> Ending | None:
            self._report(index, time.thread_time() - began)
            self._await_turn(index)
            return Ending.DONE if self._met else self._checkpoint()

        optimizer.between_slices = between_slices
        try:
            self._await_turn(index)
            self._endings.add(optimizer.run().ending)
        finally:
            self._report(index, time.thread_time() - began, finished=True)

    def _report(self, index: int, spent: float, *, finished: bool = False) -> None:
        lane, value = self._lanes[index], self._optimizers[index].progress.value
        reached_at = spent if value != lane.value else lane.reached_at
        with self._turns:
            self._met |= self.problem.constraints.met_by(value)
            self._lanes[index] = Lane(lane.strategy, value, reached_at, spent, finished)
            self._turns.notify_all()

    def _await_turn(self, index: int) -> None:
        """The cores go to the strategies that have had least of them."""

        def its_turn() -> bool:
            queue = sorted((lane.cpu_seconds, at) for at, lane in enumerate(self._lanes) if not lane.finished)
            spent = self._lanes[index].cpu_seconds
            return (spent, index) in queue[: self._cores] and spent - queue[0][0] <= _LONGEST_LEAD

        with self._turns:
            self._turns.wait_for(its_turn)
