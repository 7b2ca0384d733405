"""The library's collections, and under them the files that a typed path matches."""

from collections.abc import Sequence

from rich.text import Text

from engine.sokoban.library.listing import ListedCollection
from engine.text import percent_text, printable
from tui.widgets.line_list import LineList, column
from tui.widgets.picker import Choice

_BAR = 8  # cells
_BAR_FROM_WIDTH = 60


class Everything:
    """The first line, which stands for all the collections listed."""

    def __init__(self, collections: Sequence[ListedCollection]) -> None:
        self.collections = collections
        self.summary = ListedCollection(
            "",
            "",
            "All collections",
            size=sum(one.size or 0 for one in collections),
            solved=sum(one.solved for one in collections),
            matches=sum(one.matches for one in collections),
        )


Row = Everything | ListedCollection | Choice[str]


class CollectionList(LineList, can_focus=False):
    """The search field keeps the focus, and moves this list's cursor."""

    empty_text = "Nothing matches."
    rows: Sequence[Row] = ()
    _counts_width = 0

    @property
    def row(self) -> Row | None:
        return None if self.cursor is None else self.rows[self.cursor]

    def show(self, rows: Sequence[Row], cursor: int) -> None:
        self.rows = rows
        listed = (row.summary if isinstance(row, Everything) else row for row in rows)
        widths = (len(_counts(one)) for one in listed if isinstance(one, ListedCollection))
        self._counts_width = max(widths, default=0)
        self.reset(len(rows), cursor)

    def line(self, index: int, width: int) -> Text:
        row, muted = self.rows[index], self.tone("muted")
        if isinstance(row, Choice):
            return Text.assemble(printable(row.label), "  ", (printable(row.detail), muted))
        one = row.summary if isinstance(row, Everything) else row
        figures = self._figures(one, _BAR if width >= _BAR_FROM_WIDTH else 0)
        room = width - len(figures)
        title_width = room * 3 // 5
        if one.problem:
            return column(one.title, title_width, muted) + Text("cannot be read", self.tone("bad"))
        style = self.tone("heading") if isinstance(row, Everything) else muted if one.size is None else ""
        title = column(one.title, title_width, style)
        return Text.assemble(title, column(one.author, room - title_width, muted), figures)

    def _figures(self, one: ListedCollection, bar: int) -> Text:
        muted, good = self.tone("muted"), self.tone("good")
        filled = max(bar * one.solved // one.size, bool(one.solved and bar)) if one.size else 0
        return Text.assemble(
            ("! " if one.notices else "  ", self.tone("heading")),
            f"{_counts(one):>{self._counts_width}} ",
            ("━" * filled, good),
            (("┄" if one.size else " ") * (bar - filled), muted),
            (f"{percent_text(one.solved, one.size) if one.size else '':>5} ", good if one.solved else muted),
        )


def _counts(one: ListedCollection) -> str:
    if one.size is None:
        return "…"
    return f"{one.size:,}" if one.matches == one.size else f"{one.matches:,} of {one.size:,}"
