"""Rounds of shortening. In each, every thread anneals a solution, solves afresh, or combines the best."""

import math
from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from random import Random
from typing import Any

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import (
    GIVEN_UP,
    KEEP_TURN,
    SLICE,
    Answer,
    Clock,
    Entry,
    Scheduler,
    Search,
    Slices,
)
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.shorten.vicinity import Vicinity
from engine.sokoban.level import Level, Position
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes
from engine.sokoban.shorten.annealing import AnnealingRun, AnnealingSchedule
from engine.storage.files import MEGABYTE

MOST_MOVES = 200_000  # of a solution, for it keeps several
_POOL_SIZE = 4
_WORK_PER_PUSH = 200_000  # in one round; less for a short solution
_LEAST_ROUND = 4  # a round that ends early is charged this fraction, for its tables and for the others' wait
_FIRST_SOLVE = 3  # the first try at a fresh solution gets this fraction of a round
_LEAST_SOLVER_BYTES = 64 * MEGABYTE

Solve = Callable[[Puzzle, int, Clock, int], Scheduler[Any]]  # with a seed, and so many bytes
Round = Generator[None, None, None]  # it yields after each slice
_WORK_PER_ARRANGEMENT = 120
# The cells that a first and a second box may be moved to, the largest vicinity first.
_SIZES = ((20, 10), (12, 6), (8, 4), (6, 2), (4, 2), (20, 0), (12, 0), (8, 0), (4, 0), (2, 0), (0, 0))
_COSTS = {Metric.MOVES: (1, 256), Metric.PUSHES: (1024, 1)}  # of a push and of a move


class VicinitySearch:
    """The largest vicinity that about so much work can search. The solutions have at most a million moves."""

    def __init__(
        self, puzzle: Puzzle, solutions: Sequence[str], metric: Metric, work: int, memory_bytes: int
    ) -> None:
        self._puzzle, self._solutions = puzzle, solutions
        pushes, boxes = sum(map(count_pushes, solutions)), len(puzzle.boxes)
        counts = {size: pushes * (1 + boxes * size[0] * (1 + (boxes - 1) * size[1])) for size in _SIZES}
        self._size = next(
            (size for size in _SIZES if counts[size] * _WORK_PER_ARRANGEMENT <= work), _SIZES[-1]
        )
        self._search = Vicinity(puzzle.forward, Memory(memory_bytes), counts[self._size], *_COSTS[metric])

    @property
    def nodes(self) -> int:
        return int(self._search.positions.count)

    def run(self, clock: Clock) -> Generator[None, None, str | None]:
        """It yields after each slice. None if it ran out of memory."""
        puzzle, search, charged = self._puzzle, self._search, 0
        for boxes in (boxes for solution in self._solutions for boxes in self._arrangements(solution)):
            search.mark(boxes, *self._size)
            if search.work > charged + SLICE:
                clock.work, charged = clock.work + search.work - charged, search.work
                yield
        clock.work += search.work - charged
        while not clock.run(search):
            yield
        if not search.solved:
            return None
        pushes = [(source, target) for source, target, _ in search.positions.trail(search.solved)]
        return puzzle.grid.moves(puzzle.boxes, puzzle.player, pushes)

    def _arrangements(self, solution: str) -> Iterator[set[int]]:
        """The same set each time, changed."""
        yield (boxes := set(self._puzzle.boxes))
        for push in self._puzzle.pushes(solution):
            boxes ^= set(push)
            yield boxes


class Pool:
    """The best solutions of a level so far, and whether looking for better ones still pays."""

    def __init__(self, metric: Metric, given: Iterable[str]) -> None:
        self.metric = metric
        self.untried = sorted(dict.fromkeys(given), key=metric.score)  # each deserves a search of its own
        self.solutions = self.untried[:1]  # the best first; no two have the same score
        self._rounds = self._last_gain = 0

    @property
    def best(self) -> str:
        return self.solutions[0]

    def end_round(self, found: Iterable[str]) -> None:
        before = self.metric.score(self.best)
        by_score = {self.metric.score(solution): solution for solution in (*self.solutions, *found)}
        self.solutions = [by_score[score] for score in sorted(by_score)[:_POOL_SIZE]]
        self._rounds += 1
        if self.metric.score(self.best) != before:
            self._last_gain = self._rounds

    def is_settled(self, patience: float) -> bool:
        """After so many rounds with no gain, and as many again as the last gain took."""
        return not self.best or (not self.untried and self._rounds > 2 * self._last_gain + patience)


class RoundWorker:
    """One thread's part. It only reads the pool, and a round is one turn of its scheduler."""

    round_part = 1.0  # of the usual work, that a round takes

    def __init__(
        self,
        level: Level,
        position: Position,
        puzzle: Puzzle | None,
        pool: Pool,
        solve: Solve,
        memory_bytes: int,
        seed: int,
        clock: Clock,
        more: Sequence[Entry["RoundWorker"]] = (),
    ) -> None:
        """With no puzzle, it only anneals. `more` are kinds of round beside its own."""
        self.level, self.position, self.pool, self.solve = level, position, pool, solve
        self.puzzle = puzzle if memory_bytes >= _LEAST_SOLVER_BYTES else None
        self.random, self.clock = Random(seed), clock
        self.untried: str | None = None
        self.annealing: AnnealingRun | None = None
        self.found: list[str] = []
        self.scheduler = Scheduler([*SHORTENING, *more], self, memory_bytes)

    def round(self) -> Round:
        self.scheduler.advance()
        while self.scheduler.keeps_turn:
            yield
            self.scheduler.advance()

    def finish(self) -> list[str]:
        """What the round has found, also if it was cut short."""
        found, self.found = self.found, []
        if self.annealing:
            found.append(self.annealing.solution())
        self.annealing = None
        return found

    def close(self) -> None:
        self.scheduler.close()


def rounds(
    pool: Pool, workers: Sequence[RoundWorker], patience: Callable[[], float]
) -> Generator[list[Round], None, None]:
    """Each worker's part of each round, for the caller to run, until the pool is settled.

    The threads meet after each round, so that the same threads and seed give the same solution.
    """
    while not pool.is_settled(patience()):
        for worker in workers:
            worker.untried = pool.untried.pop(0) if pool.untried else None
        try:
            yield [worker.round() for worker in workers]
        finally:
            pool.end_round([solution for worker in workers for solution in worker.finish()])


class RoundSearch(Search[RoundWorker]):
    def run(self) -> Slices:
        team = self.team
        while self._goes_on():
            pushes, began = count_pushes(team.pool.best), team.clock.work
            work = int(min(_WORK_PER_PUSH, 2000 * pushes) * pushes * team.round_part) + 1
            with suppress(MemoryError):
                for _ in self._round(work):
                    yield KEEP_TURN
            team.clock.work, self.memory_bytes = max(team.clock.work, began + work // _LEAST_ROUND), 0
            if self._goes_on():
                yield None
        return GIVEN_UP

    def _goes_on(self) -> bool:
        return True

    @abstractmethod
    def _round(self, work: int) -> Iterator[None]: ...

    def _solve(self, solver: Scheduler[Any], work: int) -> Generator[None, None, Answer | None]:
        """None if the work runs out first."""
        clock, nodes = self.team.clock, self.nodes
        until = clock.work + work
        with closing(solver):
            while not (answer := solver.advance()) and clock.work < until:
                self.nodes, self.memory_bytes = nodes + solver.nodes, solver.memory_bytes
                yield
        return answer

    def _anneal(self, solution: str, work: int) -> Iterator[None]:
        team, nodes, began = self.team, self.nodes, self.team.clock.work
        heat, seed = team.random.uniform(0.3, 1), team.random.getrandbits(60)
        schedule = AnnealingSchedule(metric=team.pool.metric, work=work, heat=heat, seed=seed)
        team.annealing = run = AnnealingRun(team.level, team.position, solution, self.memory.limit, schedule)
        yield
        while run.advance():
            team.clock.work = began + run.work
            self.nodes, self.memory_bytes = nodes + run.nodes, run.memory_bytes
            yield


class _AnnealGiven(RoundSearch):
    def _goes_on(self) -> bool:
        return bool(self.team.untried or self.team.pool.untried)

    def _round(self, work: int) -> Iterator[None]:
        solution, self.team.untried = self.team.untried, None
        return self._anneal(solution or self.team.pool.best, work)


class _AnnealKept(RoundSearch):
    def _round(self, work: int) -> Iterator[None]:
        solutions = self.team.pool.solutions
        return self._anneal(
            solutions[min(self.team.random.randrange(len(solutions)) for _ in range(2))], work
        )


class _SolveAfresh(RoundSearch):
    """Another seed's answer may follow another plan. After a failure, it tries for twice as long."""

    _failures = 0

    def _round(self, work: int) -> Iterator[None]:
        team = self.team
        assert team.puzzle is not None
        solver = team.solve(team.puzzle, team.random.getrandbits(30), team.clock, self.memory.limit)
        answer = yield from self._solve(solver, (work << self._failures) // _FIRST_SOLVE)
        if answer and answer.solution:
            yield from self._anneal(answer.solution, work)
        else:
            self._failures += 1


class _Combine(RoundSearch):
    def _round(self, work: int) -> Iterator[None]:
        team, pool = self.team, self.team.pool
        assert team.puzzle is not None
        solutions = pool.solutions[: team.random.choice([1, len(pool.solutions), len(pool.solutions)])]
        search = VicinitySearch(team.puzzle, solutions, pool.metric, work, self.memory.limit)
        combined = yield from search.run(team.clock)
        self.nodes += search.nodes
        team.found += [] if combined is None else [combined]


SHORTENING: Sequence[Entry[RoundWorker]] = (
    Entry("anneal-given", _AnnealGiven, work=math.inf, memory=None),
    Entry("anneal", _AnnealKept, work=0.62, memory=None),
    Entry("solve-afresh", _SolveAfresh, work=0.25, memory=None, applies=lambda team: team.puzzle),
    Entry(
        "vicinity", _Combine, 0.08, memory=None, applies=lambda team: team.puzzle and not team.puzzle.is_large
    ),
)
