"""What the tab needs from a mode."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding
from textual.widget import Widget

from engine.sokoban import Square
from tui.sokoban.state import Desk


class Mode(Widget):
    """Shown under the assignment while it is active. Its `KEYS` then work wherever the focus is."""

    DEFAULT_CSS = "Mode { height: auto; display: none; }"
    KEYS: ClassVar[list[Binding]] = []
    ENTRY_KEYS: ClassVar[list[Binding]] = []  # its keys that work during play, as ways into it
    LEAVES_LEVEL = True  # whether the keys that open another level work in it

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @classmethod
    def routed_keys(cls) -> list[Binding]:
        """The keys as the tab binds them."""
        name = cls.__name__
        return [
            *(replace(key, action=f"in_mode({name!r}, {key.action!r})") for key in cls.KEYS),
            *(replace(key, action=f"from_play({name!r}, {key.action!r})") for key in cls.ENTRY_KEYS),
        ]

    def draw(self) -> None:
        """Show the mode's position on the grid."""
        raise NotImplementedError

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        return self.desk.stage.board

    def leave(self) -> None:
        """End whatever the mode has running."""

    def paste(self, text: str) -> bool:
        """Whether the mode has taken the pasted text."""
        return False

    def clicked(self, square: Square) -> None:
        """The mouse was clicked on the grid."""
