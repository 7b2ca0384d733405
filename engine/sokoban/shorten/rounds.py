"""One thread's rounds of shortening: annealing a solution, solving afresh, or combining the best."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from enum import Enum, auto
from random import Random

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.level import Level, Position
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.auto import auto_workers
from engine.sokoban.search.bounds import Bounds
from engine.sokoban.search.exact.astar import ExactWorker
from engine.sokoban.search.turns import TakingTurns, Turn
from engine.sokoban.shorten.annealing import Annealing
from engine.sokoban.shorten.pool import Pool
from engine.sokoban.shorten.shortening import Shortening
from engine.sokoban.shorten.vicinity import Combining
from engine.storage.files import MEGABYTE


class _Task(Enum):
    ANNEAL = auto()
    SOLVE = auto()  # and anneal what it finds
    COMBINE = auto()


MOST_MOVES = 200_000  # of a solution, for it keeps several
SHARES = {_Task.ANNEAL: 0.62, _Task.SOLVE: 0.3, _Task.COMBINE: 0.08}  # of the work
WORK_PER_PUSH = 200_000  # in one round; less for a short solution
_SOLVER_SLICE = 900_000  # about the work in one
_EXACT_SLICES = 400
_LEAST_SOLVER_BYTES = 64 * MEGABYTE


class Improver:
    def __init__(
        self,
        level: Level,
        position: Position,
        puzzle: Puzzle | None,
        memory_bytes: int,
        seed: int,
        *,
        round_part: float = 1,
    ) -> None:
        """With no puzzle, it only anneals. Its rounds take that part of the usual work."""
        self._round_part = round_part
        self._level, self._position, self._puzzle = level, position, puzzle
        self._memory_bytes, self._random = memory_bytes, Random(seed)
        self._tasks = [_Task.ANNEAL]
        if puzzle and memory_bytes >= _LEAST_SOLVER_BYTES:
            self._tasks += [_Task.SOLVE] if puzzle.is_large else [_Task.SOLVE, _Task.COMBINE]
        self._spent = Counter[_Task]()
        self._solver_rounds = 1  # how many rounds' work a fresh solution may take
        self._shortening: Shortening | None = None
        self._found: list[str] = []
        self.nodes = self.memory_bytes = 0

    def round(self, pool: Pool, untried: str | None) -> Generator[None, None, None]:
        """It yields after each slice, and only reads the pool."""
        pushes = count_pushes(pool.best)
        work = int(min(WORK_PER_PUSH, 2000 * pushes) * pushes * self._round_part) + 1
        task = min(self._tasks, key=lambda each: (self._spent[each] + work) / SHARES[each])
        with suppress(MemoryError):
            if untried is not None:
                yield from self._anneal(_Task.ANNEAL, untried, pool.metric, work)
            elif task is _Task.SOLVE:
                yield from self._solve(pool.metric, work)
            elif task is _Task.COMBINE:
                yield from self._combine(pool, work)
            else:
                chosen = pool.solutions[min(self._random.randrange(len(pool.solutions)) for _ in range(2))]
                yield from self._anneal(task, chosen, pool.metric, work)

    def exact_round(self, pool: Pool) -> Generator[None, None, None]:
        """A* below the best solution. On a small level it finds what no small change leads to."""
        if not self._puzzle or self._puzzle.is_large:
            return
        bounds = Bounds(self._puzzle, pool.metric, pool.best)
        searches = [
            ExactWorker(self._puzzle, bounds, self._memory_bytes // 2, pulling=each) for each in (False, True)
        ]
        with closing(TakingTurns([Turn(search) for search in searches])) as worker:
            for _ in range(_EXACT_SLICES):
                if answer := worker.advance():
                    self._found += [answer.solution] if answer.solution else []
                    return
                yield

    def finish(self) -> list[str]:
        """What the round has found, also if it was cut short."""
        found, self._found = self._found, []
        if self._shortening:
            found.append(self._shortening.solution())
        self._shortening = None
        return found

    def _anneal(self, task: _Task, solution: str, metric: Metric, work: int) -> Iterator[None]:
        heat, seed = self._random.uniform(0.3, 1), self._random.getrandbits(60)
        annealing, nodes = Annealing(metric=metric, work=work, heat=heat, seed=seed), self.nodes
        self._spent[task] += work
        self._shortening = shortening = Shortening(
            self._level, self._position, solution, self._memory_bytes, annealing
        )
        yield
        while shortening.advance():
            self.nodes, self.memory_bytes = nodes + shortening.nodes, shortening.memory_bytes
            yield

    def _solve(self, metric: Metric, work: int) -> Iterator[None]:
        assert self._puzzle is not None
        seed, nodes, answer = self._random.getrandbits(30), self.nodes, None
        with closing(auto_workers(self._puzzle, 1, self._memory_bytes, seed)[0]) as worker:
            for _ in range(self._solver_rounds * work // _SOLVER_SLICE + 1):
                self._spent[_Task.SOLVE] += _SOLVER_SLICE
                if answer := worker.advance():
                    break
                self.nodes, self.memory_bytes = nodes + worker.nodes, worker.memory_bytes
                yield
        if answer and answer.solution:
            yield from self._anneal(_Task.SOLVE, answer.solution, metric, work)
        else:
            self._solver_rounds *= 2

    def _combine(self, pool: Pool, work: int) -> Iterator[None]:
        assert self._puzzle is not None
        self._spent[_Task.COMBINE] += work // 4  # at the least
        solutions = pool.solutions[: self._random.choice([1, len(pool.solutions), len(pool.solutions)])]
        combining = Combining(self._puzzle, solutions, pool.metric, work, self._memory_bytes)
        combined = yield from combining.run()
        self._spent[_Task.COMBINE] += combining.search.work
        self.nodes += combining.search.positions.count
        self._found += [] if combined is None else [combined]
