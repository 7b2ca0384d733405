"""All that is known of a collection's file: where it is, and what its reader had to say."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from engine.sokoban import bundled_collections
from engine.sokoban.library.catalog import OWN
from engine.sokoban.library.listing import ListedCollection
from engine.text import plural, printable
from tui.commands import Command


def whereabouts(source: str) -> str:
    if source in bundled_collections():
        return "Comes with puzzletui"
    return {OWN: "Drawn or pasted here", "-": "Piped in"}.get(source, source)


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
