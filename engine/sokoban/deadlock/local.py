"""Deadlocks that show in a box's own surroundings: dead squares and frozen boxes."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count
from types import MappingProxyType

from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.grid import Grid, Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.deadlock.freeze import Freeze
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import STEPS, neighbour


@lru_cache(maxsize=8)
def dead_cells(level: Level) -> Sequence[int]:
    """In reading order. It makes no set of the floor, which on a large level takes tens of megabytes."""
    grid = level.grid
    goals = grid.cells(filter(grid.is_floor, level.goals))
    dead = bytearray(not wall for wall in grid.walls)
    for cell in Routes(grid.maze(), pulling=True).cells_from(goals):
        dead[cell] = False
    return array("i", compress(count(), dead))


@lru_cache(maxsize=8)
def dead_squares(level: Level) -> Mapping[Square, DeadlockKind]:
    """Each dead square in reading order, as a corner, part of a dead stretch of wall, or another."""
    grid, dead = level.grid, set(dead_cells(level))
    kinds = dict.fromkeys(dead_cells(level), DeadlockKind.DEAD_SQUARE)
    corners = [
        cell for cell in dead if _touches_wall(grid, cell, 1) and _touches_wall(grid, cell, grid.width)
    ]
    for corner in corners:
        kinds.update(dict.fromkeys(_stretches(grid, corner, dead), DeadlockKind.WALL))
    kinds.update(dict.fromkeys(corners, DeadlockKind.CORNER))
    return MappingProxyType({grid.square(cell): kind for cell, kind in kinds.items()})


def _touches_wall(grid: Grid, cell: int, step: int) -> bool:
    return bool(grid.walls[cell - step] or grid.walls[cell + step])


def _stretches(grid: Grid, corner: int, dead: set[int]) -> Iterator[int]:
    """The cells right of and below a corner that run along wall to another corner."""
    for along, across in ((1, grid.width), (grid.width, 1)):
        if grid.walls[corner - along]:
            cell = corner
            while cell in dead and _touches_wall(grid, cell, across):
                cell += along
            if grid.walls[cell]:
                yield from range(corner, cell, along)


def _by_floor(grid: Grid, boxes: frozenset[Square]) -> tuple[frozenset[int], frozenset[Square]]:
    """The cells of the boxes in play, and the other boxes."""
    in_play = frozenset(filter(grid.is_floor, boxes))
    return frozenset(grid.cells(in_play)), boxes - in_play


_start_by_floor = lru_cache(maxsize=1)(_by_floor)


@lru_cache(maxsize=1)  # every push asks twice
def _box_cells(level: Level, boxes: frozenset[Square]) -> tuple[frozenset[int], frozenset[Square]]:
    """As `_by_floor`, looking only at what differs from the start: of thousands of boxes, few have moved."""
    cells, others = _start_by_floor(level.grid, level.start.boxes)
    changed_cells, changed_others = _by_floor(level.grid, boxes ^ level.start.boxes)
    return cells ^ changed_cells, others ^ changed_others


def frozen_boxes(level: Level, position: Position) -> frozenset[Square]:
    """The boxes in play that can never move again, but onto a dead square. They may be on goals."""
    grid = level.grid
    maze = grid.maze(boxes=_box_cells(level, position.boxes)[0])
    return frozenset(grid.squares(Freeze(maze, dead_cells(level)).boxes()))


def local_deadlocks(level: Level, position: Position, frozen: frozenset[Square]) -> Iterator[Deadlock]:
    grid = level.grid
    in_play, shut_out = _box_cells(level, position.boxes)
    on_dead = grid.squares(in_play.intersection(dead_cells(level)))
    dead = dead_squares(level) if on_dead else {}
    astray = sorted(frozen.union(on_dead, shut_out) - level.goals)
    for box in astray:
        if box in dead:
            yield Deadlock(dead[box], (box,))
        elif box in shut_out:
            yield Deadlock(DeadlockKind.UNREACHABLE, (box,))
    unreported = set(frozen)
    for box in astray:
        if box in unreported:
            cluster = take_cluster(box, unreported)
            if len(cluster) > 1 or box not in dead:
                yield Deadlock(DeadlockKind.FREEZE, cluster)


def take_cluster(first: Square, boxes: set[Square]) -> tuple[Square, ...]:
    cluster = [first]
    boxes.remove(first)
    for box in cluster:
        touching = boxes.intersection([neighbour(box, letter) for letter in STEPS])
        boxes -= touching
        cluster += touching
    return tuple(sorted(cluster))
