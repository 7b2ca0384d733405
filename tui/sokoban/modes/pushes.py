"""One push, in words and on the grid."""

from engine.sokoban import Push, Square
from engine.sokoban.play.symmetry import Symmetry
from engine.text import square_text
from tui.sokoban.board.scene import WAYS, Tile


def push_text(push: Push, view: Symmetry) -> str:
    """Its direction is the one on the screen."""
    return f"the box at {square_text(push.box)} {WAYS[view.moves(push.letter)]}"


def push_lights(push: Push) -> dict[Square, Tile]:
    return {push.box: Tile.CHOSEN_BOX, push.target: WAYS[push.letter]}
