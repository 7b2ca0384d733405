"""The level list as the keeper of what is open: it loads collections, and opens and ticks their levels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from engine.errors import PuzzleError
from engine.sokoban import Collection, Finder, Level
from engine.sokoban.library.catalog import FIRST, OWN, Catalog
from engine.text import printable
from tui.commands import Command
from tui.sokoban.library.autosave import Autosave
from tui.sokoban.library.level_list import LevelList
from tui.sokoban.library.level_picker import LevelPicker
from tui.sokoban.state import SokobanState
from tui.sokoban.view import View
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice


class Library(Widget):
    DEFAULT_CSS = "Library { width: auto; height: 1fr; }"

    source: str
    collection: Collection
    index = 0

    def __init__(
        self,
        state: SokobanState,
        view: View,
        catalog: Catalog,
        autosave: Autosave,
        on_level: Callable[[], None],
    ) -> None:
        super().__init__()
        self._state = state
        self._view = view
        self._catalog = catalog
        self._autosave = autosave
        self._on_level = on_level
        self._ticks: list[Finder | None] = []
        self._levels = LevelList(classes="panel")
        self._loader = JobRunner()

    def compose(self) -> ComposeResult:
        yield self._levels
        yield self._loader

    def level_commands(self) -> Iterator[Command]:
        yield Command("Next", "n", "Next level", partial(self.step, 1), footer=2)
        yield Command("Previous", "p", "Previous level", partial(self.step, -1))
        yield Command("Next unsolved", "N", "Next unsolved level", self.next_unsolved)
        yield Command("Jump", "g /", "Jump to a level, or filter by title", self.choose_level)
        yield Command("Open", "o", "Open a collection or a file", self.choose_collection, footer=3)

    def open_first(self) -> None:
        """What the command line gave, or else where the player was last time."""
        if self._catalog.given:
            self._show_collection(*self._catalog.given[0])
            return
        source = self._catalog.last_source
        try:
            collection = self._catalog.load(source)
        except PuzzleError as error:
            self.notify(printable(str(error)), severity="warning", markup=False)
            collection = Collection(())
        self._show_collection(
            *((source, collection) if collection.levels else (FIRST, self._catalog.load(FIRST)))
        )

    def open(self, source: str | None) -> None:
        if source:
            self.open_files([source])

    def open_files(self, sources: Sequence[str]) -> None:
        """Show the first that can be read, and add the others to the list of collections."""

        def load(source: str) -> Collection | PuzzleError:
            try:
                return self._catalog.load(source)
            except PuzzleError as error:
                return error

        self._loader.call(lambda: {source: load(source) for source in sources}, self._loaded)

    def keep_levels(self, *levels: Level) -> None:
        index = self._state.progress.add_own_levels(*levels)
        own = self._catalog.load(OWN)
        if own.levels:
            self._show_collection(OWN, own, index)

    def step(self, step: int) -> None:
        self._show_level((self.index + step) % len(self.collection.levels))

    def next_unsolved(self) -> None:
        levels, self._ticks[:] = self.collection.levels, self._state.progress.ticks(self.collection)
        later = ((self.index + step) % len(levels) for step in range(1, len(levels)))
        index = next(
            (at for at in later if self._ticks[at] is not Finder.PLAYER and not levels[at].problems), None
        )
        if index is None:
            self.notify("No other level here is left unsolved.")
        self._show_level(index)

    def choose_level(self) -> None:
        self.app.push_screen(LevelPicker(self.collection, self._ticks, self.index), self._show_level)

    def choose_collection(self) -> None:
        choices = [Choice(entry.source, entry.title, entry.detail) for entry in self._catalog.entries()]
        picker = FilePicker("Open a collection", choices, current=self.source, forget=self._catalog.forget)
        self.app.push_screen(picker, self.open)

    @on(LineList.Highlighted)
    def _level_highlighted(self, message: LineList.Highlighted) -> None:
        if message.index == self._levels.cursor:
            self._show_level(message.index)

    @on(LineList.Chosen)
    def _level_chosen(self) -> None:
        self._view.focus_board()

    def _loaded(self, results: dict[str, Collection | PuzzleError]) -> None:
        first = None
        for source, result in reversed(results.items()):
            if isinstance(result, PuzzleError):
                self.notify(printable(str(result)), severity="error", markup=False, timeout=10)
            else:
                first = self._catalog.add(source, result), result
        if first:
            self._show_collection(*first)

    def _show_collection(self, source: str, collection: Collection, index: int | None = None) -> None:
        self._autosave.save()
        self.source, self.collection, self._ticks = source, collection, self._state.progress.ticks(collection)
        self._levels.border_title = Content(printable(collection.title))
        self._levels.show(collection.levels, self._ticks)
        self._show_level(self._catalog.place(source, collection) if index is None else index)

    def _show_level(self, index: int | None) -> None:
        if index is None:
            return
        self._autosave.save_game()
        self.index = index
        self._state.open_level(self.collection.levels[index])
        self._levels.place_cursor(index)
        self._view.introduce(self.collection, index, self._ticks[index])
        self._autosave.place_changed(self.source, index)
        self._on_level()

    def update_ticks(self) -> None:
        self._ticks = self._state.progress.ticks(self.collection)
        self._levels.show(self.collection.levels, self._ticks, self.index)
        self._view.introduce(self.collection, self.index, self._ticks[self.index])
