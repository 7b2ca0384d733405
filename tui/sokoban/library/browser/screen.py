"""The library screen: its parts and its keys."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Static

from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.index import LevelIndex
from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.query import Query
from tui.commands import Command, Topic, only_when
from tui.sokoban.library.browser.details import Details, totals
from tui.sokoban.library.browser.own_levels import OwnLevelsController
from tui.sokoban.library.browser.panes import Panes
from tui.sokoban.library.browser.search import Filters, SearchField
from tui.sokoban.library.improving import Improving
from tui.sokoban.library.indexing import Indexing
from tui.terminal.paths import dropped_paths
from tui.theme import stylesheet
from tui.widgets.footer import Footer
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, confirm
from tui.widgets.screen import FirstScreen

_POLL_SECONDS = 0.2
_FIRST_FRAME_SECONDS = 0.15  # which indexing would slow
_REST = 10  # while indexing or rating, the lists rest this many times as long as they took to fill


class Ratings(JobRunner):
    def __init__(self, index: LevelIndex) -> None:
        super().__init__()
        self._index = index
        self._listed: tuple[tuple[str, ...], Query] | None = None
        self._revision = -1  # of the index, when the last run began

    @property
    def count(self) -> tuple[int, int]:
        """The levels done, and due."""
        return (self.job.progress.done, self.job.progress.total) if self.job else (0, 0)

    def follow(self, listed: tuple[tuple[str, ...], Query] | None) -> None:
        """Turn to these sources and this search, or rest."""
        if listed == self._listed and (self.busy or self._revision == self._index.revision):
            return
        self.abandon()
        self._listed, self._revision = listed, self._index.revision
        if listed:
            from engine.sokoban.library.ratings import LibraryRater  # it loads the solver

            self.start(LibraryRater(self._index, *listed), lambda _: None)


@dataclass(frozen=True)
class ListedChoice:
    source: str
    index: int | None  # None is the player's place


class LibraryScreen(FirstScreen[ListedChoice | list[str] | None]):
    """Dismisses with a level of the library, with paths to open, or with None."""

    DEFAULT_CSS = stylesheet(__file__)
    HORIZONTAL_BREAKPOINTS = [(120, "-wide")]  # a class for narrow ones too would restyle the first frame
    AUTO_FOCUS = "SearchField"
    HELP = """The library

    Type words of a title or an author, a level's or a collection's, to search everything. Or type a path, to
    open a file, a zip or a whole folder. Enter plays the level in the preview. F4 sorts by difficulty.

    Each collection shows its author, its number of levels and the share that you have solved. A ! marks a
    file that was read with a doubt. The recent ones come first, then the bundled ones, then the rest, by
    progress. Files that could not be read come last.

    F5 filters by your records. Among the levels, z shortens or proves all that are listed.

    ctrl+n starts a collection of your own, or changes one. Its levels have keys to keep them in order."""

    def __init__(
        self,
        catalog: Catalog,
        indexing: Indexing,
        improving: Improving,
        home: str,
        on_own_change: Callable[[], None],
    ) -> None:
        super().__init__()
        self._catalog, self._indexing, self._improving = catalog, indexing, improving
        self._improved = improving.revision  # when the lists were last filled
        self._field = SearchField()
        self._filters = Filters(catalog.store, self._search)
        self._totals = Static(id="totals")
        self._panes = Panes(catalog, home, self._filters.chosen)
        self._own = OwnLevelsController(catalog, self._panes, on_own_change)
        self._ratings = Ratings(catalog.index)
        self._reload_due = 0.0

    def compose(self) -> ComposeResult:
        yield Horizontal(Static("Library", id="name"), self._totals, id="heading")
        yield Horizontal(Static("›", id="prompt"), self._field, self._filters, id="search-bar")
        yield self._panes
        yield self._ratings
        yield Footer()

    def commands(self) -> Iterator[Command]:
        yield from only_when(lambda: self._panes.levels.has_focus, self._level_commands())
        yield from only_when(lambda: not self._panes.levels.has_focus, self._collection_commands())
        yield from self._own.collection_commands()
        yield from self._filters.filter_commands()
        yield from self._improving_commands()
        sort = "Sort the levels by difficulty, or by number"
        yield Command("Sort", "d f4", sort, self._panes.toggle_order, footer=3, topic=Topic.VIEW)
        about = "About this collection: its file and any notices"
        yield Command("About", "i f9", about, self._describe, when=lambda: self._panes.collection, footer=4)
        yield Command("Close", "escape", "Back to the game", self.dismiss, footer=1)

    def _improving_commands(self) -> Iterator[Command]:
        improving = self._improving
        if improving.busy:
            yield Command(
                "Stop", "z f10", f"Stop {improving.work}; what is found stays", improving.stop, footer=2
            )
        else:
            sentence = "Shorten or prove all the levels listed"
            yield Command(
                "Improve", "z f10", sentence, lambda: improving.offer(self._panes.listed()), footer=3
            )

    def _collection_commands(self) -> Iterator[Command]:
        lines = self._panes.collections
        for key, step in (("up", -1), ("down", 1)):
            yield Command("Move", key, "Previous or next collection", partial(lines.action_move, step))
        for key, step in (("pageup", -1), ("pagedown", 1)):
            yield Command("Page", key, "A page up or down", partial(lines.action_page, step))
        for key, line in (("ctrl+home", 0), ("ctrl+end", -1)):
            yield Command("Jump", key, "First or last collection", partial(lines.action_jump, line))
        yield Command("Open", "enter", "Open it", self._choose, footer=1)
        yield Command("Levels", "tab right", "Go to its levels", self._focus_levels, footer=2)
        forget = "Take its file or folder off the list"
        yield Command("Forget", "delete", forget, self._forget, when=self._can_forget)

    def _level_commands(self) -> Iterator[Command]:
        yield from only_when(self._own.on_own_level, self._own.commands())
        back = "Back to the search and the collections"
        yield Command("Search", "tab left h /", back, partial(self.set_focus, self._field), footer=2)

    def on_mount(self) -> None:
        self._catalog.index_unfiled()
        self._follow_index()
        self.call_after_refresh(self._indexing.set_timer, _FIRST_FRAME_SECONDS, self._indexing.begin)
        self.set_interval(_POLL_SECONDS, self._follow_index)
        self.watch(self, "focused", self._show_focus)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if (paths := dropped_paths(event.text)) and self.is_current:
            self.dismiss(paths)

    @on(Input.Changed)
    def _search(self) -> None:
        self._panes.search(replace(self._filters.chosen, text=self._field.value))

    @on(Input.Submitted)
    @on(LineList.Chosen)
    def _choose(self) -> None:
        panes = self._panes
        row, collection, current = panes.collections.row, panes.collection, panes.levels.current
        if not self.is_current:
            return
        if isinstance(row, Choice) and row.value.endswith(os.sep):
            self._field.go_to(row.value)
        elif isinstance(row, Choice):
            self.dismiss([os.path.expanduser(row.value)])  # noqa: PTH111 (never raises)
        elif collection and collection.problem:
            self._describe()
        elif collection:
            self.dismiss(ListedChoice(collection.source, current[1].number - 1 if current else None))

    @on(LineList.Highlighted, "CollectionList")
    def _collection_clicked(self) -> None:
        self.set_focus(self._field)

    def _focus_levels(self) -> None:
        if self._panes.levels.count:
            self.set_focus(self._panes.levels)

    def _show_focus(self) -> None:
        self._panes.collections.set_class(self.focused is not self._panes.levels, "-driven")

    def _follow_index(self) -> None:
        listing, start = self._panes.listing, time.monotonic()
        busy = self._indexing.busy or self._ratings.busy or self._improving.busy
        stale = listing.stale or self._improved != self._improving.revision
        if stale and (start >= self._reload_due or not busy):
            self._improved = self._improving.revision
            self._panes.reload()
            self._reload_due = start + _REST * (time.monotonic() - start)
        self._ratings.follow(None if self._indexing.busy else self._panes.to_rate)
        indexed = self._indexing.progress
        works = (
            ("indexing", indexed.done, indexed.total),
            (self._improving.work, *self._improving.count),
            ("rating", *self._ratings.count),
        )
        work = next((each for each in works if each[2]), works[0])
        line = totals(listing.collections, *work)
        if line != self._totals.content:
            self._totals.update(line, layout=False)
            self.refresh_bindings()

    def _describe(self) -> None:
        if collection := self._panes.collection:
            self.app.push_screen(Details(collection))

    def _can_forget(self) -> bool:
        one = self._panes.collections.row
        return isinstance(one, ListedCollection) and self._catalog.can_forget(one.root)

    def _forget(self) -> None:
        def forget() -> None:
            if self._catalog.forget(root):
                self._panes.reload()
                self._indexing.begin()

        assert self._panes.collection
        root = self._panes.collection.root
        count = sum(one.root == root for one in self._panes.listing.collections)
        if count == 1:
            forget()
        else:
            title = f"Forget {Path(root).name}, with its {count:,} files?"
            confirm(title, "Keep it", Choice(forget, "Forget it", "the files and your progress stay"))
