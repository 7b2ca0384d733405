"""Whether a level has a solution within so many pushes. That takes less search than its fewest do."""

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.results import Metric, Status
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.bounds import Bounds
from engine.sokoban.search.exact.astar import ExactWorker
from engine.sokoban.search.exact.small import SmallWorker, small_maze
from engine.sokoban.search.turns import TakingTurns, Turn
from engine.sokoban.search.worker import Answer

# A slice of the breadth-first search ends with its layer, so most are far shorter than those of A*.
_SMALL_SHARE = 8.0
_SMALL_HEAD_START = 8


class BoundedSearch(TakingTurns):
    """Its solution has the fewest pushes. Unsolvable means that none is within `most_pushes`."""

    def __init__(self, puzzle: Puzzle, most_pushes: int, memory_bytes: int) -> None:
        """The level must not be solved already, and must have a layout."""
        self._most_pushes, self._bounds = most_pushes, Bounds(puzzle, Metric.PUSHES)
        self._bounds.upper = most_pushes + 1
        maze = small_maze(puzzle)
        part = memory_bytes // (3 if maze else 2)
        self._small = SmallWorker(puzzle, maze, part) if maze else None
        turns = [Turn(ExactWorker(puzzle, self._bounds, part, pulling=pulling)) for pulling in (False, True)]
        if self._small:
            turns.append(Turn(self._small, _SMALL_SHARE, due=-_SMALL_HEAD_START))
        super().__init__(turns)

    def advance(self) -> Answer | None:
        answer = super().advance()
        if answer is None:
            too_few = max(self._bounds.lower - 1, self._small.depth if self._small else 0)
            return Answer(Status.UNSOLVABLE) if too_few >= self._most_pushes else None
        if answer.status is Status.MEMORY:
            return answer
        within = answer.solution is not None and count_pushes(answer.solution) <= self._most_pushes
        return answer if within else Answer(Status.UNSOLVABLE)
