"""A proof's upper bound: a first solution by `auto`, and then ever shorter ones."""

from collections.abc import Generator
from contextlib import closing

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.level import Level, Position
from engine.sokoban.results import Status
from engine.sokoban.search.auto import auto_workers
from engine.sokoban.search.bounds import Bounds
from engine.sokoban.search.worker import Answer, Worker
from engine.sokoban.shorten.pool import Pool
from engine.sokoban.shorten.rounds import MOST_MOVES, Improver

_PATIENCE = 40  # rounds
_ROUND_PART = 0.3  # of the shortener's, since a bound is known only when a round ends


class UpperBoundWorker(Worker):
    """Its positions do not count as nodes of the proof."""

    def __init__(
        self, level: Level, position: Position, puzzle: Puzzle, bounds: Bounds, memory_bytes: int, seed: int
    ) -> None:
        self._puzzle, self._bounds, self._memory_bytes, self._seed = puzzle, bounds, memory_bytes, seed
        self._improver = Improver(level, position, puzzle, memory_bytes, seed, round_part=_ROUND_PART)
        self._slices = self._run()

    def advance(self) -> Answer | None:
        return next(self._slices)

    def close(self) -> None:
        self._slices.close()
        for solution in self._improver.finish():
            self._bounds.offer(solution)

    def _run(self) -> Generator[Answer | None, None, None]:
        if self._bounds.best is None:
            yield from self._find_solution()
        if self._bounds.best and len(self._bounds.best) <= MOST_MOVES:
            pool = Pool(self._bounds.metric, [self._bounds.best])
            while not pool.is_settled(_PATIENCE):
                yield from self._improver.round(pool, pool.untried.pop() if pool.untried else None)
                pool.end_round([*self._improver.finish(), self._bounds.best])
                self._bounds.offer(pool.best)
                self.memory_bytes = self._improver.memory_bytes
                yield None
        self.given_up = True
        yield None

    def _find_solution(self) -> Generator[Answer | None, None, None]:
        with closing(auto_workers(self._puzzle, 1, self._memory_bytes, self._seed)[0]) as worker:
            while not (answer := worker.advance()):
                self.memory_bytes = worker.memory_bytes
                yield None
        if answer.solution:
            self._bounds.offer(answer.solution)
        if answer.status is Status.UNSOLVABLE or answer.optimal is self._bounds.metric:
            yield answer
