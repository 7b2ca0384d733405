"""The collections, the levels of the one under the cursor, and the preview, each following the one before."""

from collections.abc import Callable, Iterator, Sequence, Set

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Level
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.index import IndexedLevel
from engine.sokoban.library.listing import ListedCollection, Listing, Matches, MatchesByDifficulty
from engine.sokoban.library.query import Query
from engine.sokoban.library.records.bests import LevelBests, Totals
from engine.store.app_settings import keep_choice, stored_choice
from engine.text import plural, printable
from tui.commands import Command
from tui.sokoban.board.board import Board
from tui.sokoban.board.board_panel import TICKS
from tui.sokoban.board.projection import Scale
from tui.sokoban.board.scene import Scene
from tui.sokoban.library.best_columns import HELP as BESTS_HELP, BestColumns
from tui.sokoban.library.browser.collection_list import CollectionList, Everything, Row
from tui.sokoban.library.browser.details import remark
from tui.sokoban.library.browser.search import likeliest, rows_for
from tui.widgets.line_list import LineList, column
from tui.widgets.picker import Choice
from tui.wording.sokoban import difficulty_text

_AUTHOR_FROM_WIDTH = 60
_TITLE_WIDTH = 16  # that the bests leave, if they can
_MEASURED = 200  # of the matches in several collections, for the widths of the columns


class MatchList(LineList):
    HELP = f"""Levels

    Each line has a level's number, title, rows by columns, and boxes. A tick marks a level that you
    have solved, and a dot one that only the solver has.

    {BESTS_HELP}

    Sorted by difficulty, a line ends in the fewest box changes that solve the level. A ~ marks the fewest
    found, which is not proven, and a - a level that has no rating."""

    matches: Matches | None = None
    by_difficulty = False
    marked: Set[int] = frozenset()  # the numbers of the levels selected
    totals: Totals | None = None  # of the matches in one collection
    columns = BestColumns()

    def __init__(self, bests: Callable[[IndexedLevel], LevelBests]) -> None:
        super().__init__(classes="panel")
        self._bests = bests

    @property
    def current(self) -> tuple[ListedCollection, IndexedLevel] | None:
        return self.matches.at(self.cursor) if self.matches and self.cursor is not None else None

    def commands(self) -> Iterator[Command]:
        yield Command("Play", "enter", "Play this level", self.action_choose, footer=2)
        yield from super().commands()

    def show(self, matches: Matches, cursor: int) -> None:
        whole = len(matches.collections) == 1
        measured = map(matches.at, range(len(matches) if whole else _MEASURED))
        bests = [self._bests(level) for _, level in filter(None, measured)]
        self.matches, self.columns = matches, BestColumns(bests)
        self.totals = Totals.of(bests) if whole else None
        self.reset(len(matches), cursor)

    def line(self, index: int, width: int) -> Text:
        if not (self.matches and (found := self.matches.at(index))):
            return Text()
        (collection, level), muted = found, self.tone("muted")
        several = len(self.matches.collections) > 1
        digits = 4 if several else len(str(collection.size))
        head = Text.assemble(
            ("●" if level.number in self.marked else "", self.tone("heading")),
            (f"{level.number:>{digits}} ", muted),
            (f"{TICKS[level.solved_by]:1} ", self.tone("good")),
        )
        head.pad_left(bool(self.marked) and level.number not in self.marked)
        figures = (
            Text(f"{'broken':>11} ", self.tone("bad"))
            if level.broken
            else Text(f"{level.height:>3}x{level.width:<3}{level.boxes:>4} ", muted)
        )
        if self.columns and width < _AUTHOR_FROM_WIDTH and not level.broken:
            figures = Text()  # the preview has them
        if self.by_difficulty:
            figures += f"{difficulty_text(level.difficulty, level.proven) or '-':>4} "
        spare = width - len(head) - len(figures) - _TITLE_WIDTH * (1 + several)
        figures = self.columns.text(self._bests(level), spare, self) + figures
        room = width - len(head) - len(figures)
        wide = width >= _AUTHOR_FROM_WIDTH and level.author != collection.author
        aside = collection.title if several else level.author if wide else ""
        aside_width = room * 9 // 20 if aside else 0
        return Text.assemble(
            head, column(level.title, room - aside_width), column(aside, aside_width, muted), figures
        )


class _Picture(Board, can_focus=False):
    @property
    def scales(self) -> tuple[Scale, ...]:
        """Never the largest, at which one small level after another would fill the panel and jump about."""
        return tuple(scale for scale in super().scales if scale < Scale.LARGE)

    @property
    def oversize_scale(self) -> Scale:
        return min(self.scales)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()


class Preview(Vertical):
    def __init__(self) -> None:
        self._picture, self._words = _Picture(), Static()
        super().__init__(self._picture, self._words, classes="panel")

    def show(self, level: IndexedLevel, board: Level) -> None:
        self.border_title = Content(printable(level.title or f"Level {level.number}"))
        facts = [f"{level.height}x{level.width}", plural(level.boxes, "box"), printable(level.author)]
        self.border_subtitle = Content(" · ".join(filter(None, facts)))
        self._picture.display, self._words.display = True, False
        if not (self._picture.scene and self._picture.scene.level == board):
            self._picture.show(Scene(board, board.start))

    def say(self, title: str, text: str, style: str = "$foreground 60%") -> None:
        self.border_title, self.border_subtitle = Content(printable(title)), ""
        self._picture.display, self._words.display = False, True
        self._words.update(Content.styled(printable(text), style))


class Panes(Vertical):
    def __init__(self, catalog: Catalog, home: str, query: Query) -> None:
        """With nothing typed, the cursor starts on the collection `home`, or the first in that folder."""
        super().__init__()
        self.listing = Listing(catalog)
        self.collections = CollectionList(classes="panel")
        self.levels = MatchList(self.listing.bests)
        self.levels.by_difficulty = stored_choice(catalog.store, "sokoban.by_difficulty", False)
        self._catalog, self._home = catalog, home
        self._preview = Preview()
        self._remark = Static(id="remark")
        self._query = query
        self._place: tuple[str, int] | None = None  # of the level in the preview

    @property
    def collection(self) -> ListedCollection | None:
        """The one under the cursor, or among all of them the one that has the level under the cursor."""
        row, current = self.collections.row, self.levels.current
        return row if isinstance(row, ListedCollection) else current[0] if current else None

    def compose(self) -> ComposeResult:
        self.collections.border_title = "Collections"
        with Container(id="lists"):
            yield self.collections
            yield Container(self.levels, self._preview, id="levels")
        yield self._remark

    def search(self, query: Query) -> None:
        """New text moves the cursors to what it most likely means. A new filter leaves them where it can."""
        stay, self._query = query.text == self._query.text, query
        self._show_collections(stay=stay)

    def toggle_order(self) -> None:
        """By difficulty, or by number."""
        self.levels.by_difficulty = not self.levels.by_difficulty
        keep_choice(self._catalog.store, "sokoban.by_difficulty", self.levels.by_difficulty)
        self._show_levels(self._place)

    @property
    def to_rate(self) -> tuple[tuple[str, ...], Query] | None:
        """The sources and the search whose levels are listed by difficulty."""
        matches = self.levels.matches
        if matches and self.levels.by_difficulty:
            return tuple(one.source for one in matches.collections), self._query
        return None

    def listed(self) -> list[IndexedLevel]:
        shown = self.levels.matches.collections if self.levels.matches else ()
        return [level for one in shown for level in self.listing.index.levels(one.source, self._query)]

    def reload(self, place: tuple[str, int] | None = None) -> None:
        """After a change to the index. `place` is a source and a level's number, to put the cursors on."""
        self.listing.refresh()
        self._show_collections(stay=True, place=place)

    @on(LineList.Highlighted, "CollectionList")
    def _collection_highlighted(self) -> None:
        self.levels.marked = frozenset()
        self._show_levels(None)

    @on(LineList.Highlighted, "MatchList")
    def _show_preview(self) -> None:
        row, current = self.collections.row, self.levels.current
        self._place = current and (current[0].source, current[1].number)
        if current:
            self._preview.show(current[1], self.listing.index.board(current[1]))
        elif isinstance(row, ListedCollection) and row.problem:
            self._preview.say("Cannot be read", row.problem, "$error")
        elif isinstance(row, ListedCollection) and row.size == 0:
            self._preview.say("Preview", "No levels yet. Save a drawing here, or move a level here with v.")
        elif isinstance(row, Choice):
            self._preview.say(
                "Files", "Enter opens a level file, a zip or a gzip file, and goes into a folder."
            )
        else:
            self._preview.say("Preview", "Not indexed yet." if row else "Try fewer words, or fewer filters.")
        self._remark.update(remark(self.collection, self.levels.totals), layout=False)
        self.refresh_bindings()

    def _show_collections(self, *, stay: bool, place: tuple[str, int] | None = None) -> None:
        before = place[0] if place else _identity(self.collections.row)
        found = self.listing.search(self._query)
        rows = rows_for(self._query, found)
        identities = [_identity(row) for row in rows]
        stay = stay and before in identities
        if not stay:
            self.collections.scroll_home(animate=False, immediate=True)
        self.collections.show(rows, identities.index(before) if stay else self._first_choice(rows))
        self.collections.border_subtitle = f"{len(found):,} found" if self._query else "levels · solved"
        if _identity(self.collections.row) != before:
            self.levels.marked = frozenset()
        self._show_levels((place or self._place) if stay else None)

    def _first_choice(self, rows: Sequence[Row]) -> int:
        if self._query.words:
            return likeliest(rows, self._query)
        listed = ((at, row) for at, row in enumerate(rows) if isinstance(row, ListedCollection))
        return next((at for at, row in listed if self._home in (row.source, row.root)), 0)

    def _show_levels(self, place: tuple[str, int] | None) -> None:
        row = self.collections.row
        shown: Sequence[ListedCollection] = ()
        title = "Levels"
        if isinstance(row, Everything):
            shown = row.collections
        elif isinstance(row, ListedCollection):
            shown, title = [row], row.title
            place = place or (row.source, self._catalog.place(row.source) + 1)
        by_difficulty = self.levels.by_difficulty
        matches = (MatchesByDifficulty if by_difficulty else Matches)(self.listing.index, shown, self._query)
        self.levels.show(matches, (place and matches.position(*place)) or 0)
        self.levels.border_title = Content(printable(title))
        columns = (
            "moves · pushes" if self.levels.columns else "size · boxes"
        ) + " · difficulty" * by_difficulty
        self.levels.border_subtitle = f"{plural(len(matches), 'level')} · {columns}" if matches else ""
        self._show_preview()


def _identity(row: Row | None) -> object:
    """What stays the same of a line while the index changes."""
    if isinstance(row, ListedCollection):
        return row.source
    return Everything if isinstance(row, Everything) else row
