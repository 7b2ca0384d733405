"""A* or breadth-first search in one direction, for a solution that is optimal."""

from collections.abc import Generator, Sequence

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.exact.astar import NO_CEILING, AStar
from engine.sokoban.kernels.exact.pair_database import PairDatabase
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.bounds import Bounds
from engine.sokoban.search.worker import Answer, TableWorker, Worker
from engine.storage.files import MEGABYTE

# Work is counted in cells visited, some 200 million a second.
_FIRST_SLICE = 30_000
_SLICE = 300_000
_PAIR_WORK_PER_BYTE = 1  # the table waits until the search has cost about as much
_MOST_CACHE = 32 * MEGABYTE
_MOST_PAIR_BYTES = 64 * MEGABYTE


class ExactWorker(TableWorker):
    def __init__(
        self, puzzle: Puzzle, bounds: Bounds, memory_bytes: int, *, guided: bool = True, pulling: bool = False
    ) -> None:
        """It raises the lower bound as it goes, and looks only below the upper one."""
        self._bounds = bounds
        self._puzzle, self._metric, self._guided, self._pulling = puzzle, bounds.metric, guided, pulling
        self._cache_bytes = min(memory_bytes // 8, _MOST_CACHE)
        super().__init__(memory_bytes - self._cache_bytes)

    def inherit_memory(self, closed: Worker) -> None:
        if isinstance(closed, ExactWorker):
            self.memory.limit += closed.memory.limit

    def _run(self) -> Generator[Answer | None, None, None]:
        targets = self._puzzle.backward if self._pulling else self._puzzle.forward
        yield None
        count_moves = self._metric is Metric.MOVES
        search = AStar(targets, self.memory, self._cache_bytes, guided=self._guided, count_moves=count_moves)
        pair_bytes = targets.layout.floor_count**3
        wants_pairs = self._guided and pair_bytes <= min(_MOST_PAIR_BYTES, self.memory.limit // 8)
        work = 0
        while not search.advance(_SLICE if work else _FIRST_SLICE):
            self._report(search)
            yield None
            search.ceiling = self._bounds.upper or NO_CEILING
            work += _SLICE
            if wants_pairs and work > _PAIR_WORK_PER_BYTE * pair_bytes:
                wants_pairs, pairs = False, PairDatabase(Potentials(targets), self.memory)
                while not pairs.advance(_SLICE):
                    yield None
                search.consult(pairs)
        self._report(search)
        if search.solved:
            self._bounds.offer(self._lurd(search.positions.trail(search.solved)))
        elif self.memory.exhausted or search.ceiling == NO_CEILING:
            yield Answer(Status.MEMORY if self.memory.exhausted else Status.UNSOLVABLE)
        yield Answer(Status.SOLVED, self._bounds.best, self._metric)

    def _report(self, search: AStar) -> None:
        self.nodes, self.memory_bytes = search.positions.count, search.memory_bytes
        self._bounds.raise_to(min(search.estimate, search.ceiling))
        if search.nearest and not self._pulling:
            self.best = self._puzzle.position(*search.positions.position(search.nearest))

    def _lurd(self, trail: Sequence[tuple[int, int, int]]) -> str:
        if self._pulling:
            paths: list[Sequence[int]] = [(target, source) for source, target, _ in reversed(trail)]
        else:
            paths = [range(source, 2 * target - player, target - player) for source, target, player in trail]
        layout = self._puzzle.layout
        return self._puzzle.grid.moves(layout.boxes, layout.player, paths)
