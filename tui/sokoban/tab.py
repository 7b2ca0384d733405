"""The Sokoban tab: its panels, which mode is active, and the keys that the modes share."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from engine.sokoban import Finder, Game, Metric
from engine.sokoban.library.catalog import Catalog, Opened
from engine.sokoban.library.play_state import PlayState
from engine.sokoban.library.settings import keep_view, stored_view
from engine.sokoban.play.moves import continues
from engine.sokoban.play.symmetry import IDENTITY, Symmetry
from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from tui.commands import Command, Topic, under
from tui.sokoban.board.arrangement import Arrangement
from tui.sokoban.board.board import Clicked, Dragged, Wheeled
from tui.sokoban.board.directions import turn_commands
from tui.sokoban.board.view import View
from tui.sokoban.editor.editing import Editing
from tui.sokoban.editor.generating import Generating
from tui.sokoban.library.library import Library
from tui.sokoban.modes.comparing import Comparing
from tui.sokoban.modes.hinting import Hinting
from tui.sokoban.modes.mode import Mode, SomeMode
from tui.sokoban.modes.playing import Playing
from tui.sokoban.modes.pointing import Pointing
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.modes.reversing import Reversing
from tui.sokoban.modes.reviewing import Reviewing
from tui.sokoban.modes.shortening import Shortening
from tui.sokoban.modes.similar_levels import SimilarLevels
from tui.sokoban.modes.solving import Solving
from tui.sokoban.modes.watching import Watching
from tui.sokoban.records.solutions_dialog import LevelRecords
from tui.sokoban.records.transfers import Transfers
from tui.terminal.paths import dropped_paths
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.widgets.tab import PuzzleTab

_ROUTES = "Light a box's route"

# In the order of their keys in the footer.
MODES: list[type[Mode]] = [
    Playing,
    Pointing,
    Hinting,
    Solving,
    Reviewing,
    Replaying,
    Shortening,
    Comparing,
    Reversing,
    Watching,
    Editing,
    Generating,
    SimilarLevels,
]


class SokobanTab(PuzzleTab):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Sokoban

    Push every box onto a goal. Each level keeps its game, so you can leave it and come back. Paste a board
    or drop a file to open it, or paste moves to play them. These are the keys that work now."""

    def __init__(self, opened: Sequence[Opened], store: Store) -> None:
        super().__init__()
        self.state = PlayState(store)
        self.view = View(self.state)
        self.library = Library(
            self.state, self.view, Catalog(store, opened), self._level_opened, self.records_changed
        )
        self._transfers = Transfers(self)
        self._records = LevelRecords(self, self._transfers.import_collection)
        self._modes = {mode: mode(self) for mode in MODES}
        self._playing = self.mode_of(Playing)
        self._reversing = self.mode_of(Reversing)
        self.mode: Mode = self._playing
        self._side = Vertical(self.view.assignment, *self._modes.values(), id="side")
        self._arrangement = Arrangement(self, self.library, self.view.board_panel, self._side, store)
        self.view.numbers_shown = stored_choice(store, "sokoban.numbers", self.view.numbers_shown)

    def compose(self) -> ComposeResult:
        yield from (self.library, self.view.board_panel, self._side, self._transfers)

    def on_mount(self) -> None:
        self.library.autosave.rescue.restore()
        self.library.open_first()

    def on_resize(self) -> None:
        self._arrangement.arrange()

    @on(events.DescendantBlur, "LevelList")
    def _list_left(self) -> None:
        self._arrangement.arrange()

    def commands(self) -> Iterator[Command]:
        yield from self.play_commands() if self.mode is self._playing else self.mode.commands()
        if self.mode.LEAVES_LEVEL:
            yield from self.library.level_commands()
            lessons = partial(self.open_files, ["deadlocks"])
            yield Command(
                "Lessons", "", "Lessons: learn the traps that lose a level", lessons, topic=Topic.LEVELS
            )
            yield from self._transfers.commands()
            yield Command(
                "Routes",
                "b",
                "Light the next box's route",
                partial(self.select_box, 1),
                topic=Topic.VIEW,
                family=_ROUTES,
            )
            yield Command(
                "Routes",
                "B",
                "Light the previous box's route",
                partial(self.select_box, -1),
                topic=Topic.VIEW,
                family=_ROUTES,
            )
            yield Command(
                "Numbers", "#", "Show or hide the boxes' numbers", self._toggle_numbers, topic=Topic.VIEW
            )
        yield from self._arrangement.commands()
        if self.view.board_panel.display:
            yield from under(Topic.VIEW, self._view_commands())
        yield Command("Marks", "d", "Show or hide the deadlock marks", self.toggle_marks, topic=Topic.VIEW)

    def _view_commands(self) -> Iterator[Command]:
        yield from turn_commands("view", self.turn_view, footer=int(self._arrangement.fits_better_turned))
        if self.view.board.symmetry != IDENTITY:
            back = partial(self.turn_view, self.view.board.symmetry.inverse)
            yield Command("Upright", "O", "Show the level in its own orientation", back, topic=Topic.VIEW)

    def play_commands(self) -> Iterator[Command]:
        yield from self._playing.commands()
        for mode in self._modes.values():
            yield from mode.entry_commands()
        yield from self._records.commands()

    def home(self) -> Widget:
        return self.mode.home()

    def open_files(self, paths: Sequence[str]) -> None:
        self.library.open_files(paths)

    def unsaved_report(self) -> list[str]:
        return self.library.autosave.unsaved_report()

    def mode_of(self, kind: type[SomeMode]) -> SomeMode:
        return cast(SomeMode, self._modes[kind])

    def enter(self, mode: type[SomeMode]) -> SomeMode:
        self.mode.leave()
        entered = self.mode_of(mode)
        self.mode.display, entered.display = False, True
        if entered is not self.mode:
            self.mode = entered
            self.library.disabled = not entered.LEAVES_LEVEL
            self.refresh_bindings()
        self._arrangement.follow(self.state.level, entered.SIDE_NEED)
        return entered

    def resume_play(self) -> Mode:
        self.enter(Playing).resume()
        return self._playing

    def game_changed(self) -> None:
        self.library.autosave.game_changed()
        self._reversing.forward_game_changed()
        if self.state.won:
            self.library.update_ticks()

    def replace_game(self, game: Game) -> None:
        old, self.state.game = self.state.require_game(), game
        self.game_changed()
        # A win ends the unfinished game, and one by the solver is not always recorded.
        if (game.won or not continues(game, old)) and self.state.progress.set_aside(old):
            self.notify("The game that you had is kept as a snapshot.")
        self.resume_play()

    def record(
        self, moves: str, finder: Finder, optimal: Metric | None = None, *, hinted: bool = False
    ) -> None:
        self.library.autosave.record(moves, finder, optimal, hinted=hinted)
        self.library.update_ticks()

    def records_changed(self) -> None:
        self._reversing.records_changed()
        self.library.update_ticks()
        if self.mode is self._playing:
            self.resume_play()

    def turn_view(self, turn: Symmetry) -> None:
        self.view.board.symmetry = self.view.board.symmetry.then(turn)
        keep_view(self.state.store, self.state.level, self.view.board.symmetry)
        self._arrangement.arrange()
        self.mode.view_turned()

    def _level_opened(self) -> None:
        self.view.board.symmetry = stored_view(self.state.store, self.state.level)
        self.resume_play()
        self._transfers.offer_import()

    def select_box(self, step: int) -> None:
        self.view.assignment.rows.select_next(step)
        self._light_selection()

    def toggle_marks(self) -> None:
        self.state.settings.toggle_marks()
        self.mode.draw()

    def _toggle_numbers(self) -> None:
        self.view.numbers_shown = not self.view.numbers_shown
        keep_choice(self.state.store, "sokoban.numbers", self.view.numbers_shown)
        self.mode.draw()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if paths := dropped_paths(event.text):
            self.post_message(self.Dropped(paths))
        elif not self.mode.paste(event.text):
            self._transfers.take(event.text)

    @on(Clicked)
    def _square_clicked(self, message: Clicked) -> None:
        self.mode.clicked(message.square)

    @on(Dragged)
    def _piece_dragged(self, message: Dragged) -> None:
        """A drag starts as a click does, in any mode in which a click takes up a piece."""
        if message.begins and not isinstance(self.mode, Pointing | Reversing):
            self.mode.clicked(message.start)
        if isinstance(self.mode, Pointing | Reversing):
            self.mode.dragged(message)

    @on(Wheeled)
    def _wheel_turned(self, message: Wheeled) -> None:
        self.mode.wheeled(message.step)

    @on(LineList.Highlighted, "DeliveryList")
    def _light_selection(self) -> None:
        self.mode.draw()
        if delivery := self.view.selected:
            self.view.board.reveal(delivery.box)
