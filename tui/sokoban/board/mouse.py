"""What the mouse does on the grid, told in squares."""

from dataclasses import dataclass

from textual.geometry import Offset
from textual.message import Message

from engine.sokoban import Square


@dataclass
class Clicked(Message):
    square: Square


@dataclass
class Dragged(Message):
    """The box or the player on `start` is now over `square`."""

    start: Square
    square: Square
    begins: bool = False
    dropped: bool = False


@dataclass
class Wheeled(Message):
    step: int  # -1 is up, and goes back


@dataclass
class Press:
    """The left button while it is down."""

    start: Square
    on_piece: bool  # if not, a drag scrolls the view
    pointer: Offset  # on the screen, where it was last
    square: Square
    dragged: bool = False
