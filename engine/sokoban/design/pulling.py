"""Making a drawing's start by pulling its boxes off the goals, so that it is sure to be solvable."""

from engine.sokoban.design.draft import Draft, Piece
from engine.sokoban.grid import Square
from engine.sokoban.level import Level, LevelError, Position
from engine.sokoban.reverse.game import ReverseGame, forward_moves, nearest_free_square, redrawn
from engine.sokoban.rules import Replay, verify


def begin_pulling(level: Level) -> ReverseGame:
    """Only walls and goals are needed. The player, if there is one, says which room is in play."""
    goals, player = level.goals, level.start.player
    if not goals:
        raise LevelError("there is no goal to pull a box from")
    room = redrawn(level, goals, Position(goals - {player}, player))
    if not (in_play := goals & room.floor):
        raise LevelError("the walls enclose no goal that the player could get to")
    solved = redrawn(level, goals, Position(goals, nearest_free_square(room, player or min(in_play))))
    if solved.problems:
        raise LevelError(solved.problems[0])
    return ReverseGame(solved)


def accept_start(draft: Draft, game: ReverseGame) -> Replay:
    """Make the position the start of the drawing on which the game began. Returns the pulls as a solution."""
    level = game.level
    if game.position.boxes == level.goals:
        raise LevelError("every box is still on a goal")
    replay = verify(redrawn(level, level.goals, game.position), forward_moves(game.steps))
    assert replay.valid, replay.problem
    set_start(draft, game.position, draft.origin)
    return replay


def set_start(draft: Draft, position: Position, origin: Square = (0, 0)) -> None:
    """As one change to undo. The position's squares count from `origin`."""
    assert position.player
    old = set(_moved(draft.level.start.boxes, draft.origin))
    new = set(_moved(position.boxes, origin))
    changed = draft.put(old - new, Piece.BOX, remove=True)
    changed |= draft.put(_moved(frozenset([position.player]), origin), Piece.PLAYER, joined=changed)
    draft.put(new - old, Piece.BOX, joined=changed)


def _moved(squares: frozenset[Square], origin: Square) -> list[Square]:
    return [(row + origin[0], column + origin[1]) for row, column in squares]
