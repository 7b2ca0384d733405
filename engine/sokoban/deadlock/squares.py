"""The squares from which a box can reach no goal, even with no other box in the way."""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress, count
from types import MappingProxyType

from engine.sokoban.deadlock.kinds import DeadlockKind
from engine.sokoban.grid import Grid, Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.level import Level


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
