"""Taking the player or a box to a chosen square in a reverse game, and where no box may be pulled."""

from itertools import pairwise

from engine.sokoban.grid import LETTERS, Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.level import Level
from engine.sokoban.play.routing import Router
from engine.sokoban.reverse.game import ReverseGame

_ANY_SIDE = -1


def go_to(game: ReverseGame, square: Square) -> bool:
    """Jump while that is allowed, and else walk without a pull."""
    if game.player == square or game.jump(square):
        return True
    walk = Router(game.level, game.position).walk(square)
    for letter in walk or "":
        game.move(letter)
    return walk is not None


def reach(game: ReverseGame, box: Square) -> frozenset[Square]:
    """The other squares that a box can be pulled to while the rest stay still."""
    return frozenset(game.level.grid.squares(_explore(game, box).cells())) - {box}


def send(game: ReverseGame, box: Square, target: Square) -> bool:
    """By the fewest pulls. False, with nothing changed, if there is no way."""
    grid = game.level.grid
    if target == box or target not in game.level.floor:
        return False
    routes = _explore(game, box)
    if not (stops := routes.arrivals(grid.cell(target))):
        return False
    for here, there in pairwise(routes.path(stops[0])):
        go_to(game, grid.square(there))
        game.move(LETTERS[grid.steps.index(there - here)].upper())
    return True


def dead_squares(level: Level) -> frozenset[Square]:
    """Those that no box of the start can be pushed to, so that no box can be pulled back from them."""
    grid = level.grid
    live = Routes(grid.maze()).cells_from(grid.cells(level.start.boxes & level.floor))
    return level.floor.difference(grid.squares(live))


def _explore(game: ReverseGame, box: Square) -> Routes:
    grid = game.level.grid
    routes = Routes(grid.maze(boxes=grid.cells(game.position.boxes & game.level.floor)), pulling=True)
    routes.start(grid.cell(box), grid.cell(game.player) if game.pulls_made else _ANY_SIDE)
    return routes
