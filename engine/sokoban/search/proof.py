"""Which searches prove a solution optimal, and how they share the threads."""

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.level import Level, Position
from engine.sokoban.results import Method, Metric, Status
from engine.sokoban.search.bounds import Bounds
from engine.sokoban.search.exact.astar import ExactWorker
from engine.sokoban.search.exact.lower_bound import LowerBoundWorker
from engine.sokoban.search.exact.small import SmallWorker, small_maze
from engine.sokoban.search.turns import TakingTurns, Turn
from engine.sokoban.search.upper_bound import UpperBoundWorker
from engine.sokoban.search.worker import Answer, Worker

_HEAD_START = 4  # slices; A* ends at once on most small levels
SHARES = {"forward": 1.0, "backward": 1.0, "upper": 2.5, "lower": 1.5, "small": 1.5}


def proof_workers(
    level: Level,
    position: Position,
    puzzle: Puzzle,
    bounds: Bounds,
    method: Method,
    threads: int,
    memory_bytes: int,
    seed: int,
) -> list[Worker]:
    """`auto` runs A* both ways, since either way can be far the shorter, beside the searches for bounds."""
    if method is not Method.AUTO:
        return [
            _Proof(bounds, [Turn(ExactWorker(puzzle, bounds, memory_bytes, guided=method is Method.ASTAR))])
        ]
    maze = small_maze(puzzle) if bounds.metric is Metric.PUSHES else None
    part = memory_bytes // (8 + 2 * bool(maze) - (bounds.metric is Metric.MOVES))
    turns = [
        Turn(ExactWorker(puzzle, bounds, 3 * part), SHARES["forward"], due=-_HEAD_START),
        Turn(ExactWorker(puzzle, bounds, 3 * part, pulling=True), SHARES["backward"], due=-_HEAD_START),
        Turn(UpperBoundWorker(level, position, puzzle, bounds, part, seed), SHARES["upper"]),
    ]
    if bounds.metric is Metric.PUSHES:
        turns.append(Turn(LowerBoundWorker(puzzle, bounds, part), SHARES["lower"]))
    if maze:
        turns.append(Turn(SmallWorker(puzzle, maze, 2 * part), SHARES["small"]))
    return [_Proof(bounds, turns[thread::threads]) for thread in range(min(threads, len(turns)))]


class _Proof(TakingTurns):
    """One thread's searches. They end as soon as the bounds meet."""

    def __init__(self, bounds: Bounds, turns: list[Turn]) -> None:
        super().__init__(turns)
        self._bounds = bounds

    def advance(self) -> Answer | None:
        answer = super().advance()
        return (
            Answer(Status.SOLVED, self._bounds.best, self._bounds.metric) if self._bounds.closed else answer
        )
