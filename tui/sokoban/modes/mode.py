"""What the tab needs from a mode."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding
from textual.widget import Widget

from tui.sokoban.desk import Desk


class Mode(Widget):
    """Shown under the assignment while it is active. Its `KEYS` then work wherever the focus is."""

    DEFAULT_CSS = "Mode { height: auto; display: none; }"
    KEYS: ClassVar[list[Binding]] = []

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    @classmethod
    def routed_keys(cls) -> list[Binding]:
        """The keys as the tab binds them."""
        return [replace(key, action=f"in_mode({cls.__name__!r}, {key.action!r})") for key in cls.KEYS]

    def draw(self) -> None:
        """Show the mode's position on the grid."""
        raise NotImplementedError

    def leave(self) -> None:
        """End whatever the mode has running."""
