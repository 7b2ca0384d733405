"""The Sokoban tab: its panels, which mode is active, and the keys that the modes share."""

from collections.abc import Sequence
from typing import cast

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.widget import Widget

from engine.sokoban import Collection, Finder, Level, Metric
from engine.sokoban.library.catalog import Catalog
from engine.store import Store
from tui.paths import dropped_paths
from tui.sokoban.board.board import Board
from tui.sokoban.library.autosave import Autosave
from tui.sokoban.library.library import Library
from tui.sokoban.library.sharing import Sharing
from tui.sokoban.modes import MODES
from tui.sokoban.modes.mode import Mode, SomeMode
from tui.sokoban.modes.playing import Playing
from tui.sokoban.state import SokobanState
from tui.sokoban.view import View
from tui.theme import stylesheet
from tui.widgets.key_menu import KeyMenu
from tui.widgets.line_list import LineList
from tui.widgets.tab import PuzzleTab

_NARROW_GRID_COLUMNS = 17


class SokobanTab(PuzzleTab):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Sokoban

    Push every box onto a goal. Each level keeps its game, so you can leave it and come back. Paste a board
    or drop a file to open it, or paste moves to play them. These are the keys that work now."""
    BINDINGS = [
        *(key for mode in MODES for key in mode.routed_keys()),
        Binding("n", "library('step(1)')", "Next", tooltip="Next level"),
        Binding("p", "library('step(-1)')", "Previous level", show=False),
        Binding("N", "library('next_unsolved')", "Next unsolved level", show=False),
        Binding("g,slash", "library('go')", "Jump to a level, or filter by title", show=False),
        Binding("o", "library('open')", "Open", tooltip="Open a collection or a file"),
        Binding("t", "share", "Take away: copy the level or a solution, or export", show=False),
        Binding("b", "select_box(1)", "Light the next box's route", show=False),
        Binding("B", "select_box(-1)", "Light the previous box's route", show=False),
        Binding("d", "toggle_marks", "Show or hide the deadlock marks", show=False),
        Binding("question_mark,colon", "menu", "More", tooltip="Choose from every command", key_display="?"),
    ]

    def __init__(self, opened: Sequence[tuple[str, Collection]], store: Store) -> None:
        super().__init__()
        self.state = SokobanState(store)
        self.view = View(self.state)
        catalog = Catalog(store, opened)
        self._autosave = Autosave(self.state, catalog)
        self.library = Library(self.state, self.view, catalog, self._autosave, self._level_opened)
        self._sharing = Sharing(self, self.library)
        self._modes = {mode.__name__: mode(self) for mode in MODES}
        self._playing = cast(Playing, self._modes[Playing.__name__])
        self.mode: Mode = self._playing

    def compose(self) -> ComposeResult:
        yield self.library
        yield self.view.board_panel
        yield Vertical(self.view.assignment, *self._modes.values(), id="side")
        yield self._sharing
        yield self._autosave

    def on_mount(self) -> None:
        self._autosave.restore()
        self.library.open_first()

    def home(self) -> Widget:
        return self.mode.home()

    def open_files(self, paths: Sequence[str]) -> None:
        self.library.open_files(paths)

    def unsaved_report(self) -> list[str]:
        return self._autosave.unsaved_report()

    def enter(self, mode: type[SomeMode]) -> SomeMode:
        self.mode.leave()
        entered = self._modes[mode.__name__]
        self.mode.display, entered.display = False, True
        if entered is not self.mode:
            self.mode = entered
            self.library.disabled = not entered.LEAVES_LEVEL
            self.refresh_bindings()
        return cast(SomeMode, entered)

    def resume_play(self) -> None:
        self.enter(Playing).resume()

    def game_changed(self) -> None:
        self._autosave.game_changed()
        if self.state.won:
            self.library.update_ticks()

    def record(self, moves: str, finder: Finder, optimal: Metric | None = None) -> None:
        self._autosave.record(moves, finder, optimal)
        self.library.update_ticks()

    def keep_level(self, level: Level) -> None:
        self.library.keep_levels(level)

    def next_level(self) -> None:
        self.library.action_step(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("in_mode", "from_play"):
            mode = self._modes[str(parameters[0])]
            name = str(parameters[1]).partition("(")[0]
            return self.mode is (mode if action == "in_mode" else self._playing) and bool(
                mode.check_action(name, ())
            )
        return action not in ("library", "share", "select_box") or self.mode.LEAVES_LEVEL

    async def action_in_mode(self, mode: str, action: str) -> None:
        await self.app.run_action(action, self._modes[mode])

    action_from_play = action_in_mode

    async def action_library(self, action: str) -> None:
        await self.app.run_action(action, self.library)

    def action_share(self) -> None:
        self._sharing.offer()

    def action_menu(self) -> None:
        KeyMenu.offer(self)

    def action_select_box(self, step: int) -> None:
        self.view.select_next(step)
        self._light_selection()

    def action_toggle_marks(self) -> None:
        self.state.settings.toggle_marks()
        self.mode.draw()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if paths := dropped_paths(event.text):
            self.post_message(self.Dropped(paths))
        elif not self.mode.paste(event.text):
            self._sharing.take(event.text)

    @on(Board.Clicked)
    def _square_clicked(self, message: Board.Clicked) -> None:
        self.mode.clicked(message.square)

    @on(LineList.Highlighted, "DeliveryList")
    def _light_selection(self) -> None:
        self.mode.draw()
        if delivery := self.view.selected:
            self.view.reveal(delivery.box)

    def _level_opened(self) -> None:
        self.set_class(self.state.level.width > _NARROW_GRID_COLUMNS, "-wide-level")
        self.resume_play()
