"""A position cut down to what a search needs, and the way back from a search's moves to LURD."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from engine.errors import LimitError
from engine.sokoban.deadlock.local import frozen_boxes
from engine.sokoban.grid import LETTERS, Grid
from engine.sokoban.kernels.core.layout import MAX_BOXES, MAX_CELLS, Layout
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.level import Level, Position

# One box taken any distance: its source, its target, and the player's cell afterwards.
Move = tuple[int, int, int]

MOST_BOXES = 12_000  # pairing them with the goals takes their square, and cannot be interrupted


class Puzzle:
    """Boxes that are frozen on goals become walls, and what they shut off is left out."""

    def __init__(self, level: Level, position: Position, *, walls_up_frozen: bool = True) -> None:
        """The level must be playable. Raises LimitError if it is too large."""
        assert position.player is not None
        self.level, self.start, whole = level, position, level.grid
        self.grid = grid = whole
        if walls_up_frozen and (frozen := whole.cells(frozen_boxes(level, position) & level.goals)):
            floor = whole.maze(walls=frozen).walkable(whole.cell(position.player))
            self.grid = grid = Grid(map(whole.square, floor))
        self._left_out = frozenset(filterfalse(grid.is_floor, position.boxes))
        # If so, there is no solution, and the layout has no boxes.
        self.shut_off = self._left_out != frozenset(filterfalse(grid.is_floor, level.goals))
        boxes, goals = (
            [] if self.shut_off else sorted(each - self._left_out) for each in (position.boxes, level.goals)
        )
        if len(boxes) > MOST_BOXES:
            raise LimitError(
                f"the solver takes up to {MOST_BOXES:,} movable boxes; this level has {len(boxes):,}"
            )
        self.boxes, self.goals, self.player = grid.cells(boxes), grid.cells(goals), grid.cell(position.player)

    @property
    def is_large(self) -> bool:
        """If so, it has no `layout`, and only the search by parts takes it."""
        return len(self.boxes) > MAX_BOXES or len(self.grid.walls) > MAX_CELLS

    @cached_property
    def layout(self) -> Layout:
        if self.is_large:
            raise LimitError(
                f"an exact search takes up to {MAX_BOXES} movable boxes and {MAX_CELLS:,} squares (90x90); "
                f"this level has {len(self.boxes):,} and is {self.grid.height}x{self.grid.width}"
            )
        return Layout(self.grid.width, self.grid.walls, self.boxes, self.goals, self.player)

    @cached_property
    def forward(self) -> Targets:
        return Targets(self.layout)

    @cached_property
    def backward(self) -> Targets:
        return Targets(self.layout, pulling=True)

    def position(self, boxes: Iterable[int], player: int) -> Position:
        return Position(self._left_out.union(self.grid.squares(boxes)), self.grid.square(player))

    def pushes(self, solution: str) -> Iterator[tuple[int, int]]:
        """Of plain LURD, each from a cell to the next."""
        player = self.player
        for letter in solution:
            step = self.grid.steps[LETTERS.index(letter.lower())]
            player += step
            if letter.isupper():
                yield player, player + step

    def lurd(self, moves: Iterable[Move]) -> str:
        """Each move by its fewest pushes, with the shortest walks between."""
        return self.grid.moves(self.boxes, self.player, self.trips(moves, self.player))

    def trips(self, moves: Iterable[Move], player: int, *, pulling: bool = False) -> list[list[int]]:
        """The cells that each move's box passes. Pulls begin with every box on a goal."""
        routes, trips = Routes(self.grid.maze(), pulling=pulling), []
        boxes = set(self.goals if pulling else self.boxes)
        for source, target, player_after in moves:
            routes.maze.set_boxes(boxes)
            routes.start(source, player)
            boxes = boxes - {source} | {target}
            routes.maze.set_boxes(boxes)
            region = set(routes.maze.walkable(player_after))
            ways = map(routes.path, routes.arrivals(target))
            trips.append(next(trip for trip in ways if _player_after(trip, player, pulling) in region))
            player = player_after
        return trips


def floor_regions(layout: Layout, boxes: Sequence[int]) -> list[list[int]]:
    """The regions that these boxes part the floor into, each with its lowest cell first."""
    maze = layout.maze()
    maze.set_boxes(boxes)
    taken, regions = set(boxes), []
    for cell, wall in enumerate(layout.walls):
        if not wall and cell not in taken:
            regions.append(maze.walkable(cell))
            taken.update(regions[-1])
    return regions


def _player_after(trip: list[int], player: int, pulling: bool) -> int:
    if len(trip) == 1:
        return player
    return 2 * trip[-1] - trip[-2] if pulling else trip[-2]
