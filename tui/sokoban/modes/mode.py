"""What the tab and its modes need from each other."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol, TypeVar

from textual.widget import Widget

from engine.sokoban import Finder, Game, Level, Metric, Snapshot, Square
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.view import View
from tui.sokoban.library.library import Library
from tui.sokoban.state import SokobanState

SomeMode = TypeVar("SomeMode", bound="Mode")


class Host(Protocol):
    """What a mode may ask of the tab."""

    state: SokobanState
    view: View
    library: Library

    def enter(self, mode: type[SomeMode]) -> SomeMode:
        """Leave the active mode, and make this one active."""

    def resume_play(self) -> None:
        """Go back to play, and show the game as it now stands."""

    def play_backwards(self, snapshot: Snapshot) -> None:
        """Make a reverse snapshot the level's reverse game, and go on with it."""

    def play_commands(self) -> Iterator[Command]:
        """Those of play, with the ways into the other modes."""

    def game_changed(self) -> None:
        """Save the game: soon, or at once if it is won."""

    def replace_game(self, game: Game) -> None:
        """Play on with this game. The one that it replaces is kept as a snapshot, if it would be lost."""

    def record(
        self, moves: str, finder: Finder, optimal: Metric | None = None, *, hinted: bool = False
    ) -> None:
        """Keep a solution of the open level, if it is a best one."""

    def records_changed(self) -> None:
        """Show the ticks and the bests anew."""

    def keep_level(self, level: Level, *, over: Level | None = None) -> None:
        """Add a level to the player's own collection, or save it over one, and open it there."""

    def next_level(self) -> None:
        """Open the level after this one."""


class Mode(Widget):
    """Shown under the assignment while it is active. Its commands then work wherever the focus is."""

    DEFAULT_CSS = "Mode { height: auto; display: none; }"
    LEAVES_LEVEL = True  # whether the keys that open another level work in it
    SIDE_NEED = SideNeed.SHOWN

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.state, self.view = host, host.state, host.view

    def commands(self) -> Iterator[Command]:
        """Those that work while it is active."""
        yield from ()

    def entry_commands(self) -> Iterator[Command]:
        """Those that work during play, as ways into it."""
        yield from ()

    def draw(self) -> None:
        """Show the mode's position on the grid."""
        self.view.draw_game()

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        return self.view.board

    def leave(self) -> None:
        """End whatever the mode has running."""

    def paste(self, text: str) -> bool:
        """Whether the mode has taken the pasted text."""
        return False

    def clicked(self, square: Square) -> None:
        """The mouse was clicked on the grid."""

    def wheeled(self, step: int) -> None:
        """The wheel was turned over the grid: -1 is back, and 1 is on."""

    def view_turned(self) -> None:
        """Say anew whatever names a direction."""

    def take_over(self) -> None:
        """Become the active mode. The grid takes the focus, since a list would keep Enter to itself."""
        self.host.enter(type(self))
        self.view.focus_board()

    def give_up(self, reason: str) -> None:
        """Go back to play, and say why."""
        self.host.resume_play()
        self.view.assignment.announce(reason)


def from_play(host: Host, *, only: str = "", but: str = "") -> Iterator[Command]:
    """`only` and `but` name commands by their first keys, parted by spaces."""

    def run_in_play(command: Command) -> object:
        host.resume_play()
        return command.run()

    for command in host.play_commands():
        key = command.keys.partition(" ")[0]
        if (not only or key in only.split()) and key not in but.split():
            yield replace(command, run=partial(run_in_play, command), footer=0)
