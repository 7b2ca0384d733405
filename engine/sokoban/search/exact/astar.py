"""A* or breadth-first search in one direction, for a solution that is optimal."""

from collections.abc import Sequence

from engine.sokoban.jobs.scheduler import OUT_OF_MEMORY, Answer, Search, Slices
from engine.sokoban.kernels.exact.astar import NO_CEILING, AStar
from engine.sokoban.kernels.exact.pair_database import PairDatabase
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.team import Team
from engine.storage.files import MEGABYTE

_PAIR_WORK_PER_BYTE = 1  # the table waits until the search has cost about as much
_MOST_CACHE = 32 * MEGABYTE
_MOST_PAIR_BYTES = 64 * MEGABYTE


class AStarSearch(Search[Team]):
    """It raises the lower bound as it goes, and looks only below the upper one."""

    def __init__(self, team: Team, memory_bytes: int, *, guided: bool = True, pulling: bool = False) -> None:
        self._puzzle, self._bounds, self._guided, self._pulling = team.puzzle, team.bounds, guided, pulling
        self._cache_bytes = min(memory_bytes // 8, _MOST_CACHE)
        super().__init__(team, memory_bytes - self._cache_bytes)

    def run(self) -> Slices:
        bounds, clock = self._bounds, self.team.clock
        targets = self._puzzle.backward if self._pulling else self._puzzle.forward
        yield None
        count_moves = bounds.metric is Metric.MOVES
        search = AStar(targets, self.memory, self._cache_bytes, guided=self._guided, count_moves=count_moves)
        pair_bytes = targets.layout.floor_count**3
        wants_pairs = self._guided and pair_bytes <= min(_MOST_PAIR_BYTES, self.memory.limit // 8)
        while True:
            if wants_pairs and search.work >= _PAIR_WORK_PER_BYTE * pair_bytes:
                wants_pairs, pairs = False, PairDatabase(Potentials(targets), self.memory)
                while not clock.run(pairs):
                    yield None
                search.consult(pairs)
            search.ceiling = bounds.upper or NO_CEILING
            ended = clock.run(search)
            self._report(search)
            if ended:
                break
            yield None
        if search.solved:
            bounds.offer(self._lurd(search.positions.trail(search.solved)))
        elif self.memory.exhausted or search.ceiling == NO_CEILING:
            return OUT_OF_MEMORY if self.memory.exhausted else Answer(Status.UNSOLVABLE)
        return Answer(Status.SOLVED, bounds.best, bounds.metric)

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
