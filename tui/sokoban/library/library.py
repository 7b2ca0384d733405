"""The level list as the keeper of what is open: it loads collections, ticks levels, and saves the game."""

from collections.abc import Callable, Sequence

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from engine.errors import PuzzleError
from engine.sokoban import Collection, Finder, Level, Metric
from engine.sokoban.rescue import Rescue
from engine.text import plural, printable
from tui.sokoban.library.level_list import LevelList
from tui.sokoban.library.level_picker import LevelPicker
from tui.sokoban.library.shelf import FIRST, OWN, Shelf
from tui.sokoban.state import Desk
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList

_SAVE_AFTER_SECONDS = 0.5


class Library(Widget):
    DEFAULT_CSS = "Library { width: auto; height: 1fr; }"

    source: str
    collection: Collection
    index = 0

    def __init__(self, desk: Desk, shelf: Shelf, on_level: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self._shelf = shelf
        self._rescue = Rescue(desk.store)
        self._on_level = on_level
        self._ticks: list[Finder | None] = []
        self._levels = LevelList(classes="panel")
        self._loader = JobRunner()
        self._saving: Timer | None = None
        self._game_unsaved = False

    def compose(self) -> ComposeResult:
        yield self._levels
        yield self._loader

    def open_first(self) -> None:
        """What the command line gave, or else where the player was last time."""
        self._rescue.restore()
        if self._shelf.given:
            self._show_collection(*self._shelf.given[0])
            return
        source = self._shelf.last_source
        try:
            collection = self._shelf.load(source)
        except PuzzleError as error:
            self.notify(printable(str(error)), severity="warning", markup=False)
            collection = Collection(())
        self._show_collection(
            *((source, collection) if collection.levels else (FIRST, self._shelf.load(FIRST)))
        )

    def open(self, source: str | None) -> None:
        if source:
            self.open_files([source])

    def open_files(self, sources: Sequence[str]) -> None:
        """Show the first that can be read, and add the others to the list of collections."""

        def load(source: str) -> Collection | PuzzleError:
            try:
                return self._shelf.load(source)
            except PuzzleError as error:
                return error

        self._loader.call(lambda: {source: load(source) for source in sources}, self._loaded)

    def unsaved_report(self) -> list[str]:
        rescue, lines = self._rescue, []
        if rescue.filed:
            lines.append(f"Kept for the next start, in {rescue.folder}: {plural(rescue.filed, 'solution')}.")
        if rescue.unfiled:
            lines += ["To keep a solution, paste its moves on its level:", ""]
            lines += "\n".join(rescue.unfiled).splitlines()
        return lines

    def keep_levels(self, *levels: Level) -> None:
        index = self._desk.progress.add_own_levels(*levels)
        own = self._shelf.load(OWN)
        if own.levels:
            self._show_collection(OWN, own, index)

    def action_step(self, step: int) -> None:
        self._show_level((self.index + step) % len(self.collection.levels))

    def action_next_unsolved(self) -> None:
        levels, self._ticks[:] = self.collection.levels, self._desk.progress.ticks(self.collection)
        later = ((self.index + step) % len(levels) for step in range(1, len(levels)))
        index = next(
            (at for at in later if self._ticks[at] is not Finder.PLAYER and not levels[at].problems), None
        )
        if index is None:
            self.notify("No other level here is left unsolved.")
        self._show_level(index)

    def action_go(self) -> None:
        self.app.push_screen(LevelPicker(self.collection, self._ticks, self.index), self._show_level)

    def action_open(self) -> None:
        picker = FilePicker(
            "Open a collection", self._shelf.choices(), current=self.source, forget=self._shelf.forget
        )
        self.app.push_screen(picker, self.open)

    def game_changed(self) -> None:
        self._game_unsaved = True
        if self._desk.game and self._desk.game.won:
            self._save_game()
            self._tick()
        else:
            self._save_soon()

    def record(self, moves: str, finder: Finder, optimal: Metric | None) -> None:
        self._desk.progress.record(self._desk.level, moves, finder, optimal=optimal)
        self._rescue.keep(self._desk.level, moves, finder)
        self._tick()

    def on_unmount(self) -> None:
        if self._saving:
            self._save()

    @on(LineList.Highlighted)
    def _level_highlighted(self, message: LineList.Highlighted) -> None:
        if message.index == self._levels.cursor:
            self._show_level(message.index)

    @on(LineList.Chosen)
    def _level_chosen(self) -> None:
        self._desk.stage.board.focus()

    def _loaded(self, results: dict[str, Collection | PuzzleError]) -> None:
        first = None
        for source, result in reversed(results.items()):
            if isinstance(result, PuzzleError):
                self.notify(printable(str(result)), severity="error", markup=False, timeout=10)
            else:
                first = self._shelf.add(source, result), result
        if first:
            self._show_collection(*first)

    def _show_collection(self, source: str, collection: Collection, index: int | None = None) -> None:
        if self._saving:
            self._save()
        self.source, self.collection, self._ticks = source, collection, self._desk.progress.ticks(collection)
        self._levels.border_title = Content(printable(collection.title))
        self._levels.show(collection.levels, self._ticks)
        self._show_level(self._shelf.place(source, collection) if index is None else index)

    def _show_level(self, index: int | None) -> None:
        if index is None:
            return
        self._save_game()
        desk, self.index = self._desk, index
        desk.level = self.collection.levels[index]
        desk.game = None if desk.level.problems else desk.progress.resume_game(desk.level)
        self._levels.place_cursor(index)
        desk.stage.introduce(self.collection, index, self._ticks[index])
        self._save_soon()
        self._on_level()

    def _tick(self) -> None:
        self._ticks = self._desk.progress.ticks(self.collection)
        self._levels.show(self.collection.levels, self._ticks, self.index)
        self._desk.stage.introduce(self.collection, self.index, self._ticks[self.index])

    def _save_soon(self) -> None:
        """Not at every key, since each save waits for the disk."""
        self._saving = self._saving or self.set_timer(_SAVE_AFTER_SECONDS, self._save)

    def _save(self) -> None:
        self._saving = None
        self._save_game()
        self._shelf.keep_place(self.source, self.index)

    def _save_game(self) -> None:
        if self._game_unsaved and (game := self._desk.game):
            self._desk.progress.save_game(game)
            if game.won:
                self._rescue.keep(game.level, game.moves, Finder.SOLVER if game.helped else Finder.PLAYER)
        self._game_unsaved = False
