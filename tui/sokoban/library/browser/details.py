"""What the library screen says of its collections: their totals, and where each is and how it was read."""

from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.sokoban import bundled_collections
from engine.sokoban.library.catalog import own_id
from engine.sokoban.library.listing import ListedCollection
from engine.sokoban.library.records.bests import Totals
from engine.text import plural, printable
from tui.commands import Command
from tui.wording.bests import totals_text

_BAR = 10  # cells
_MUTED = "$foreground 60%"


def whereabouts(source: str) -> str:
    if source in bundled_collections():
        return "Comes with puzzletui"
    return (
        "Yours: ctrl+n has its title, author, notes and export"
        if own_id(source)
        else "Piped in"
        if source == "-"
        else source
    )


class Details(ModalScreen[None]):
    DEFAULT_CSS = "Details Static { margin-top: 1; } Details .dialog { padding-bottom: 1; }"
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, collection: ListedCollection) -> None:
        super().__init__()
        self._collection = collection

    def commands(self) -> Iterator[Command]:
        yield Command("Close", "escape enter", "Close", self.dismiss)

    def compose(self) -> ComposeResult:
        one = self._collection
        size = f"{plural(one.size, 'level')}, {one.solved:,} solved" if one.size else ""
        paragraphs = [
            (" · ".join(filter(None, [one.author, size])), ""),
            ("" if one.source in one.problem else whereabouts(one.source), "$foreground 60%"),
            (one.problem, "$error"),
            *((notice, "$warning") for notice in one.notices),
        ]
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = Content(printable(one.title))
            dialog.border_subtitle = "esc close"
            yield from (Static(Content.styled(printable(text), style)) for text, style in paragraphs if text)


def totals(collections: Sequence[ListedCollection], work: str, done: int, total: int) -> Content:
    """With a bar for the work under way, if it has a total."""
    unread = sum(bool(one.problem) for one in collections)
    levels = sum(one.size or 0 for one in collections)
    line = Content.styled(
        f"{plural(len(collections) - unread, 'collection')} · {plural(levels, 'level')}", _MUTED
    )
    if total:
        filled = _BAR * done // total
        bar = ("━" * filled, "$accent"), ("┄" * (_BAR - filled), _MUTED)
        return Content.assemble(line, "  ", *bar, (f" {work} {done:,}/{total:,}", "$accent"))
    return line + Content.styled(f" · {plural(unread, 'file')} not read", "$error") if unread else line


def remark(collection: ListedCollection | None, records: Totals | None) -> Content:
    """A reader's notice, or else the totals of the levels listed and where the collection is."""
    if not collection:
        return Content()
    if notices := collection.notices:
        count = f"1 of {len(notices)}: " if len(notices) > 1 else ""
        return Content.styled(printable(f"! {count}{notices[0]}"), "$warning")
    sums = f"{totals_text(records)}  " if records and (records.solved or records.proven) else ""
    return Content.assemble(sums, (printable(whereabouts(collection.source)), _MUTED))
