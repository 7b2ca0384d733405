"""The deadlocks that take the solver's tests to find, within a fixed amount of work."""

from functools import lru_cache
from itertools import pairwise

from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.deadlock.local import take_cluster
from engine.sokoban.grid import Grid, Square
from engine.sokoban.kernels.core.layout import MAX_BOXES, MAX_CELLS, Layout
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.deadlock.diagnosis import Diagnosis
from engine.sokoban.level import Level, Position

_WORK = 1_000_000  # squares visited, after which nothing new is begun
_MOST_POSITIONS = 300  # in one proof
_PROOF_SQUARES = 45_000  # positions times floor squares, so that a large level gets shorter proofs
_CACHE_BYTES = 1 << 18


def deep_deadlock(level: Level, position: Position, frozen: frozenset[Square]) -> Deadlock | None:
    """For a playable level and a position with no simpler deadlock. Nothing learned outlives the call."""
    assert position.player is not None
    targets = _targets(level)
    if targets is None:
        return None
    grid = level.grid
    player = grid.cell(position.player)
    effort = min(_MOST_POSITIONS, _PROOF_SQUARES // len(level.floor))
    diagnosis = Diagnosis(targets, effort=effort, cache_bytes=_CACHE_BYTES)
    if not diagnosis.set_up(sorted(grid.cells(position.boxes & level.floor)), player):
        return None
    if blockade := diagnosis.blockade(_WORK):
        blockers, goals = blockade
        return _deadlock(grid, DeadlockKind.CUT_OFF, grid.cells(_held(grid.squares(blockers), frozen)), goals)
    if boxes := diagnosis.dead_pattern(_WORK):
        return _deadlock(grid, _shape(level, boxes, player), boxes, [])
    if corral := diagnosis.closed_corral():
        boxes, goals = corral
        if level.goals.issuperset(grid.squares(boxes)):
            return _deadlock(grid, DeadlockKind.SEALED_GOAL, boxes, goals)
        return _deadlock(grid, DeadlockKind.CORRAL, boxes, [])
    return None


@lru_cache(maxsize=4)
def _targets(level: Level) -> Targets | None:
    """Threads may share the result, which never changes."""
    grid = level.grid
    boxes, goals = (
        sorted(grid.cells(filter(grid.is_floor, each))) for each in (level.start.boxes, level.goals)
    )
    if not 0 < len(boxes) == len(goals) <= MAX_BOXES or len(grid.walls) > MAX_CELLS:
        return None
    assert level.start.player is not None
    return Targets(Layout(grid.width, grid.walls, boxes, goals, grid.cell(level.start.player)))


def _deadlock(grid: Grid, kind: DeadlockKind, boxes: list[int], goals: list[int]) -> Deadlock:
    return Deadlock(kind, grid.squares(sorted(boxes)), grid.squares(sorted(goals)))


def _held(blockers: tuple[Square, ...], frozen: frozenset[Square]) -> list[Square]:
    """The blockers, with the frozen boxes that hold them still."""
    rest = {*frozen, *blockers}
    return [box for blocker in blockers if blocker in rest for box in take_cluster(blocker, rest)]


def _shape(level: Level, boxes: list[int], player: int) -> DeadlockKind:
    """Name a dead set of boxes by the areas that it shuts off."""
    grid = level.grid
    maze = grid.maze(boxes=boxes)
    shut = sorted(set(grid.cells(level.floor)).difference(boxes, maze.walkable(player)))
    gaps = {after - before for before, after in pairwise(shut)}
    boxed_in = len(shut) == 1 and all(shut[0] + step in boxes for step in grid.steps)
    if boxed_in or gaps in ({grid.width - 1}, {grid.width + 1}):
        return DeadlockKind.DIAGONAL
    if shut and len(maze.walkable(shut[0])) == len(shut):
        return DeadlockKind.CORRAL
    return DeadlockKind.PATTERN
