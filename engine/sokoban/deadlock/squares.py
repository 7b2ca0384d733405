"""The squares from which a box can reach no goal, even with no other box in the way."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from types import MappingProxyType

from engine.sokoban.deadlock.kinds import DeadlockKind
from engine.sokoban.grid import Grid, Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.level import Level


@lru_cache(maxsize=8)
def dead_squares(level: Level) -> Mapping[Square, DeadlockKind]:
    """Each dead square in reading order, as a corner, part of a dead stretch of wall, or another."""
    grid = level.grid
    live = Routes(grid.maze(), pulling=True).cells_from(grid.cells(level.goals & level.floor))
    dead = set(grid.cells(level.floor)).difference(live)
    kinds = dict.fromkeys(sorted(dead), DeadlockKind.DEAD_SQUARE)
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
