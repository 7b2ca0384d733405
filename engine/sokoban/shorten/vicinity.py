"""Drives the vicinity search around some solutions of a level."""

from collections.abc import Generator, Iterator, Sequence

from engine.sokoban.grid import LETTERS
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import SLICE, Clock
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.shorten.vicinity import Vicinity
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes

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
        boxes, player = set(self._puzzle.boxes), self._puzzle.player
        steps = dict(zip(LETTERS + LETTERS.upper(), self._puzzle.grid.steps * 2, strict=True))
        yield boxes
        for letter in solution:
            player += steps[letter]
            if letter.isupper():
                boxes ^= {player, player + steps[letter]}
                yield boxes
