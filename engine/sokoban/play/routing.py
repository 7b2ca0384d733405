"""The moves that take the player, or one box, to a chosen square."""

from collections.abc import Iterator
from functools import cached_property

from engine.sokoban.csp.analysis import glance, is_ordinary
from engine.sokoban.deadlock.kinds import Deadlock
from engine.sokoban.grid import LETTERS, Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import STEPS, Warehouse, neighbour


class Router:
    """For one position. Only the box that is sent moves."""

    def __init__(self, level: Level, position: Position) -> None:
        level.require_playable()
        level.require_fitting(position)
        assert position.player is not None
        self._floor, self._grid = level.floor, level.grid
        self._boxes = position.boxes & level.floor
        self._player = self._grid.cell(position.player)
        self._box_cells = self._grid.cells(self._boxes)
        self._maze = self._grid.maze(boxes=self._box_cells)

    @cached_property
    def walkable(self) -> frozenset[Square]:
        return frozenset(self._grid.squares(self._maze.walkable(self._player)))

    @cached_property
    def pushable(self) -> list[Square]:
        """The boxes that can be pushed now, in reading order."""
        free = self._floor - self._boxes
        return sorted(
            box
            for box in self._boxes
            if any(neighbour(box, way, -1) in self.walkable and neighbour(box, way) in free for way in STEPS)
        )

    def walk(self, target: Square) -> str | None:
        """The fewest moves to a square without a push, if there is a way."""
        if target not in self._floor or target in self._boxes:
            return None
        sides = self._maze.walk(self._player, self._grid.cell(target))
        return None if sides is None else "".join(LETTERS[side] for side in sides)

    def reach(self, box: Square) -> frozenset[Square]:
        """The other squares that a box can be sent to."""
        if box not in self._boxes:
            return frozenset()
        return frozenset(self._grid.squares(self._explore(box).cells())) - {box}

    def sends(self, box: Square, target: Square) -> Iterator[str]:
        """The moves of one way for each area that the player can end in, fewest pushes first."""
        if box in self._boxes and target in self._floor and target != box:
            routes = self._explore(box)
            for stop in routes.arrivals(self._grid.cell(target)):
                yield self._grid.moves(self._box_cells, self._player, [routes.path(stop)])

    def _explore(self, box: Square) -> Routes:
        routes = Routes(self._maze)
        routes.start(self._grid.cell(box), self._player)
        return routes


def losing_push(level: Level, position: Position, moves: str) -> Deadlock | None:
    """The first deadlock that a `glance` finds after a push among these legal moves.

    A level that is not ordinary gets one glance, at the end.
    """
    warehouse, ordinary = Warehouse(level, position), is_ordinary(level)
    for number, letter in enumerate(moves, 1):
        pushed = warehouse.move(letter).isupper()
        looks = pushed if ordinary else number == len(moves)
        if looks and (deadlocks := glance(level, position=warehouse.position).deadlocks):
            return deadlocks[0]
    return None
