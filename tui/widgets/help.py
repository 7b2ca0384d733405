"""Help for what has focus: the `HELP` texts and keys of the widgets around it."""

from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.dom import DOMNode
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from tui.commands import Command
from tui.commands.table import by_sentence, entries, focus_chain, labels
from tui.theme import stylesheet


class HelpScreen(ModalScreen[None]):
    """A widget takes part by setting `HELP`: a title line, then paragraphs.

    The commands of a widget with no `HELP` are listed with the next one around it.
    """

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self, subject: Screen[Any]) -> None:
        super().__init__()
        self._chain = focus_chain(subject)
        self._entries = entries(subject)

    def commands(self) -> Iterator[Command]:
        yield Command("Close", "escape q", "Close the help", self.dismiss)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = "↑↓ scroll · esc close"
            owners: list[DOMNode] = []
            for node in self._chain:
                owners.append(node)
                if text := getattr(node, "HELP", None):
                    yield from self._section(owners, text)
                    owners = []

    def _section(self, owners: list[DOMNode], text: str) -> ComposeResult:
        title, _, body = cleandoc(text).partition("\n")
        yield Static(Text(title), classes="heading")
        if body.strip():
            paragraphs = (" ".join(part.split()) for part in body.strip().split("\n\n"))
            yield Static(Text("\n\n".join(paragraphs)), classes="prose")
        if keys := by_sentence([entry for entry in self._entries if entry.owner in owners and entry.keys]):
            table = Table.grid(padding=(0, 2))
            table.add_column(style="bold", min_width=12)
            for sentence, group in keys.items():
                table.add_row(Text(labels(group)), Text(sentence))
            yield Static(table, classes="keys")
