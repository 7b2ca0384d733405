"""The level list as the keeper of what is open: it loads collections, and opens and ticks their levels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from engine.errors import PuzzleError
from engine.sokoban import Collection, Finder, Level, LevelError
from engine.sokoban.library.catalog import FIRST, Catalog, Opened, own_id, own_source
from engine.sokoban.library.play_state import PlayState
from engine.sokoban.library.records.bests import LevelBests, Totals, collection_bests
from engine.sokoban.library.records.own_levels import FIRST_OWN
from engine.text import plural, printable
from tui.commands import Command, Topic
from tui.sokoban.board.board_panel import TICKS
from tui.sokoban.board.view import View
from tui.sokoban.library.autosave import Autosave
from tui.sokoban.library.best_columns import HELP as BESTS_HELP, BestColumns
from tui.sokoban.library.improving import Improving
from tui.sokoban.library.indexing import Indexing
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList, column
from tui.widgets.picker import Choice, Picker

if TYPE_CHECKING:
    from tui.sokoban.library.browser.screen import ListedChoice

_NOTICES_SHOWN = 3
_TITLE_WIDTH = 20


class LevelList(LineList):
    HELP = f"""Levels

    Each line has a level's number and title. Moving the cursor opens the level. A tick marks a level that
    you have solved, and a dot one that only the solver has.

    {BESTS_HELP} Until a level here is solved, the lines end in the number of boxes."""

    _levels: Sequence[Level] = ()
    _bests: Sequence[LevelBests] = ()
    _columns = BestColumns()
    _title_width = 0  # that the bests leave, if they can

    def show(self, levels: Sequence[Level], bests: Sequence[LevelBests], index: int = 0) -> None:
        self._levels, self._bests, self._columns = levels, bests, BestColumns(bests)
        self._title_width = min(max((len(level.title) for level in levels), default=0), _TITLE_WIDTH) + 1
        self._show_totals()
        self.reset(len(levels), index)

    def on_resize(self) -> None:
        self._show_totals()

    def _show_totals(self) -> None:
        totals = Totals.of(self._bests)
        solved = f"{totals.solved} of {totals.levels} solved"
        both = f"{solved} · {totals.moves:,}/{totals.pushes:,}"
        self.border_subtitle = both if totals.solved and len(both) + 4 <= self.size.width else solved

    def line(self, index: int, width: int) -> Text:
        level, bests, muted = self._levels[index], self._bests[index], self.tone("muted")
        head = Text.assemble(
            (f"{index + 1:>{len(str(self.count))}} ", muted),
            (f"{TICKS[bests.solved_by]:1} ", self.tone("good")),
        )
        if level.problems:
            detail = Text("broken ", self.tone("bad"))
        elif bests.solved_by:
            detail = self._columns.text(bests, width - len(head) - self._title_width, self)
        else:
            detail = Text("" if self._columns else f"{level.box_count} ", muted)
        return Text.assemble(head, column(level.title, width - len(head) - len(detail)), detail)


class LevelPicker(Picker[int]):
    def __init__(self, collection: Collection, ticks: Sequence[Finder | None], index: int) -> None:
        digits = len(str(len(collection.levels)))
        choices = [
            Choice(
                at, f"{at + 1:>{digits}} {TICKS[ticks[at]]:1} {level.title}", plural(level.box_count, "box")
            )
            for at, level in enumerate(collection.levels)
        ]
        super().__init__(collection.title, choices, current=index, placeholder="Type a number or a title")

    def matching(self, typed: str) -> Sequence[Choice[int]]:
        return sorted(super().matching(typed), key=lambda choice: str(choice.value + 1) != typed.strip())


class Library(Widget):
    DEFAULT_CSS = "Library { width: 26; height: 1fr; }"

    source: str
    collection: Collection
    index = 0

    def __init__(
        self,
        state: PlayState,
        view: View,
        catalog: Catalog,
        on_level: Callable[[], None],
        on_records: Callable[[], None],
    ) -> None:
        """`on_records` is called when work in the background has changed the open level's."""
        super().__init__()
        self._state, self._view, self.catalog, self._on_level = state, view, catalog, on_level
        self.autosave = Autosave(state, catalog)
        self._bests: Sequence[LevelBests] = ()
        self._levels = LevelList(classes="panel")
        self._loader = JobRunner()
        self.indexing = Indexing(catalog)
        self._improving = Improving(catalog, self.autosave.rescue, partial(self._improved, on_records))

    def compose(self) -> ComposeResult:
        yield from (self._levels, self._loader, self.indexing, self._improving, self.autosave)

    def level_commands(self) -> Iterator[Command]:
        yield Command("Next level", "n", "Next level", partial(self.step, 1), footer=2, topic=Topic.LEVELS)
        yield Command("Previous", "p", "Previous level", partial(self.step, -1), topic=Topic.LEVELS)
        yield Command("Next unsolved", "N", "Next unsolved level", self.next_unsolved, topic=Topic.MORE)
        yield Command(
            "Jump", "g /", "Jump to a level, or filter by title", self.choose_level, topic=Topic.LEVELS
        )
        yield Command(
            "Library",
            "o",
            "The library: lessons, collections, files and folders",
            self.browse,
            footer=3,
            topic=Topic.LEVELS,
        )

    def open_first(self) -> None:
        """What the command line gave, or else where the player was last time."""
        given = self.catalog.given
        if not (given and given[0][1]):
            self._open_last()
        self._show_opened(given)

    def open_files(self, sources: Sequence[str]) -> None:
        """Show the first that can be read, and add the others to the library."""

        def load(source: str) -> Opened | PuzzleError:
            try:
                return self.catalog.open(source)
            except PuzzleError as error:
                return error

        self._loader.call(lambda: [load(source) for source in sources], self._loaded)

    def update_index(self) -> None:
        self.catalog.index_unfiled()
        if not self.indexing.busy:
            self.indexing.begin()

    def keep_levels(self, *levels: Level, into: int = FIRST_OWN) -> None:
        self.catalog.own_levels.add(*levels, into=into)
        with suppress(LevelError):  # a board that does not read back is not listed
            self._show_own(*self.catalog.own_levels.place(levels[0]))

    def save_over(self, old: Level, new: Level) -> None:
        self._show_own(*self.catalog.own_levels.save_over(old, new))

    def step(self, step: int) -> None:
        self._show_level((self.index + step) % len(self.collection.levels))

    def next_unsolved(self) -> None:
        self.update_ticks()
        levels = self.collection.levels
        later = ((self.index + step) % len(levels) for step in range(1, len(levels)))
        index = next((at for at in later if not self._bests[at].mine and not levels[at].problems), None)
        if index is None:
            self.notify("No other level here is left unsolved.")
        else:
            self._show_level(index)

    def choose_level(self) -> None:
        LevelPicker(self.collection, [one.solved_by for one in self._bests], self.index).ask(self._show_level)

    def browse(self, home: str | None = None) -> None:
        """`home` is the collection or the folder on which the library opens."""
        from tui.sokoban.library.browser.screen import LibraryScreen  # the first screen need not wait for it

        self.autosave.save()
        screen = LibraryScreen(
            self.catalog, self.indexing, self._improving, home or self.source, self._own_changed
        )
        self.app.push_screen(screen, self._chosen)

    @on(LineList.Highlighted)
    def _level_highlighted(self, message: LineList.Highlighted) -> None:
        if message.index == self._levels.cursor:
            self._show_level(message.index)

    @on(LineList.Chosen)
    def _level_chosen(self) -> None:
        self._view.board.focus()

    def _chosen(self, choice: "ListedChoice | list[str] | None") -> None:
        if isinstance(choice, list):
            self.open_files(choice)
        elif choice:
            self._loader.call(
                partial(self.catalog.load, choice.source),
                lambda collection: self._show_file(choice.source, collection, choice.index),
            )

    def _loaded(self, results: list[Opened | PuzzleError]) -> None:
        for result in results:
            if isinstance(result, PuzzleError):
                self.notify(printable(str(result)), severity="error", markup=False, timeout=10)
        self._show_opened(self.catalog.add([one for one in results if not isinstance(one, PuzzleError)]))

    def _show_opened(self, opened: Sequence[Opened]) -> None:
        """A folder is shown in the library, unless the player has turned to something else meanwhile."""
        if not opened:
            return
        source, collection = opened[0]
        if collection:
            self._show_file(source, collection)
        if not collection and self.screen.is_active and self.parent and self.parent.display:
            self.browse(source)
        elif not all(collection for _, collection in opened):
            self.indexing.begin()

    def _open_last(self) -> None:
        source = self.catalog.last_source
        try:
            collection = self.catalog.load(source)
        except PuzzleError as error:
            self.notify(printable(str(error)), severity="warning", markup=False)
            collection = Collection(())
        self._show_collection(
            *((source, collection) if collection.levels else (FIRST, self.catalog.load(FIRST)))
        )

    def _show_file(self, source: str, collection: Collection, index: int | None = None) -> None:
        """With what its reader has to say."""
        if not collection.levels:
            return
        self._show_collection(source, collection, index)
        if notices := collection.notices:
            more = len(notices) - _NOTICES_SHOWN
            lines = [*notices[:_NOTICES_SHOWN], *[f"The library has {more:,} more: o, then F9."] * (more > 0)]
            text, title = "\n".join(map(printable, lines)), printable(collection.title)
            self.notify(f"{title}: {text}", severity="warning", markup=False, timeout=15)

    def _show_own(self, key: int, index: int) -> None:
        own = self.catalog.load(own_source(key))
        if own.levels:
            self._show_collection(own_source(key), own, index)
        else:
            self._show_collection(FIRST, self.catalog.load(FIRST))

    def _own_changed(self) -> None:
        """The open level stays open if it is still there."""
        if key := own_id(self.source):
            try:
                place = self.catalog.own_levels.place(self._state.level)
            except LevelError:
                place = key, self.index
            self._show_own(*place)

    def _show_collection(self, source: str, collection: Collection, index: int | None = None) -> None:
        self.autosave.save()
        self.source, self.collection = source, collection
        self._levels.border_title = Content(printable(collection.title))
        self._list_levels(0)
        wanted = self.catalog.place(source) if index is None else index
        self._show_level(min(wanted, len(collection.levels) - 1))

    def _show_level(self, index: int) -> None:
        self.autosave.save_game()
        self.index = index
        self._state.open_level(self.collection.levels[index])
        self._levels.place_cursor(index)
        self._view.board_panel.introduce(self.collection, index, self._bests[index].solved_by)
        self.autosave.place_changed(self.source, index)
        self._on_level()

    def _list_levels(self, index: int) -> None:
        self._bests = collection_bests(self._state.store, self.collection)
        self._levels.show(self.collection.levels, self._bests, index)

    def _improved(self, on_records: Callable[[], None]) -> None:
        before = self._bests[self.index]
        self.update_ticks()
        if self._bests[self.index] != before:
            on_records()

    def update_ticks(self) -> None:
        self._list_levels(self.index)
        self._view.board_panel.introduce(self.collection, self.index, self._bests[self.index].solved_by)
