"""One push, in words and on the grid."""

from engine.sokoban import Push, Square
from engine.text import square_text
from tui.sokoban.board.scene import Tile

_WAYS = {"U": Tile.UP, "R": Tile.RIGHT, "D": Tile.DOWN, "L": Tile.LEFT}


def push_text(push: Push) -> str:
    return f"the box at {square_text(push.box)} {_WAYS[push.letter]}"


def push_lights(push: Push) -> dict[Square, Tile]:
    return {push.box: Tile.CHOSEN_BOX, push.target: _WAYS[push.letter]}
