"""Reversing: the level played backwards. Its workings are imported on first use, for a quick start."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from engine.sokoban import LevelError, Snapshot, Square
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.board import Dragged
from tui.sokoban.board.directions import direction_commands
from tui.sokoban.modes.mode import Host, Mode, from_play

if TYPE_CHECKING:
    from engine.sokoban.library.records.reverse_games import ReverseGames
    from engine.sokoban.reverse.game import ReverseGame
    from tui.sokoban.modes.reverse_play import MeetingWatch, ReversePlay

_SAVE_AFTER_SECONDS = 0.5


class Reversing(Mode):
    DEFAULT_CSS = "Reversing, Reversing > Static { height: 1fr; } Reversing > Static { padding: 0 1; }"
    SIDE_NEED = SideNeed.OPTIONAL

    play: "ReversePlay"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._panel = Static(classes="panel")
        self._panel.border_title = "Playing backwards"
        self._saving: Timer | None = None
        self._watch: MeetingWatch | None = None

    def compose(self) -> ComposeResult:
        yield self._panel

    def commands(self) -> Iterator[Command]:
        if not self.view.board_has_focus:  # a sideways key in a list must not move the player unawares
            yield from direction_commands("Grid", "Back to the grid", lambda _: self.view.focus_board())
        if not hasattr(self, "play"):  # it has never been entered
            return
        yield from self.play.commands()
        if not self.play.puller.cursor:
            yield Command(
                "Forwards", "escape P", "Back to play; the reverse game is kept", self.back, footer=1
            )
        yield from from_play(self.host, only="v V e")

    def entry_commands(self) -> Iterator[Command]:
        if self.state.playable:
            yield Command("Backwards", "P", "Play backwards: pull the boxes from the goals", self.start)

    def on_unmount(self) -> None:
        self._save()

    def start(self, snapshot: Snapshot | None = None) -> None:
        """Go on with the level's reverse game, or put a snapshot in its place."""
        from engine.sokoban.reverse.game import ReverseGame
        from engine.sokoban.reverse.notation import resume

        self._save()
        level, problem = self.state.level, None
        try:
            if snapshot:
                game, problem = resume(level, snapshot)
            else:
                game = self._games.unfinished(level) or ReverseGame(level)
        except LevelError as error:
            self.notify(f"This level cannot be played backwards: {error}.", severity="error", markup=False)
            return
        if problem and not game.history:
            self.notify(f"The reverse game is not legal here: {problem}.", severity="error", markup=False)
            return
        if snapshot and self._games.set_aside(level, snapshot):
            self.notify("The reverse game that you had is kept as a snapshot.")
        self._begin(game, f"Resumed as far as it is legal: {problem}." if problem else "")

    def forward_game_changed(self) -> None:
        """The forward game may also be the one to arrive."""
        game = self.state.game
        if not game or not game.pushes_made or game.won:
            return
        from tui.sokoban.modes.reverse_play import MeetingWatch

        if not self._watch or self._watch.level is not game.level:
            self._watch = MeetingWatch(self.host)
        if counts := self._watch.check(game):
            self.notify(f"You have met your reverse game, which makes a solution: {counts}. v replays it.")

    def records_changed(self) -> None:
        """The reverse game is among them."""
        self._watch = None

    def back(self) -> None:
        self.host.resume_play()

    def draw(self) -> None:
        self.play.draw()

    def leave(self) -> None:
        self._save()
        self.view.celebrate()
        self.view.assignment.display = True

    def clicked(self, square: Square) -> None:
        if not self.play.meeting:
            self.play.puller.choose(square)

    def dragged(self, drag: Dragged) -> None:
        if not self.play.meeting:
            self.play.dragged(drag)

    def wheeled(self, step: int) -> None:
        self.play.puller.seek_by(step)

    @cached_property
    def _games(self) -> "ReverseGames":
        from engine.sokoban.library.records.reverse_games import ReverseGames

        return ReverseGames(self.state.store)

    def _begin(self, game: "ReverseGame", remark: str) -> None:
        from tui.sokoban.modes.reverse_play import ReversePlay

        self.play = ReversePlay(self.host, game, self._panel, self._changed)
        self.take_over()
        self.view.assignment.display = False
        self.play.puller.say(remark)

    def _changed(self) -> None:
        self._saving = self._saving or self.set_timer(_SAVE_AFTER_SECONDS, self._save)
        self.refresh_bindings()

    def _save(self) -> None:
        """A finished game is kept as its solution."""
        if self._saving:
            self._saving.stop()
            self._saving = self._watch = None
            if self.play.meeting:
                self._games.forget(self.play.game.level)
            else:
                self._games.keep(self.play.game)
