"""The bottom line: as many of the main commands as fit whole, and always the key of the menu."""

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

from tui.commands import Command
from tui.commands.keys import key_label
from tui.commands.menu import MENU_KEY
from tui.commands.table import Entry, entries, run
from tui.theme import stylesheet

_GAP = "  "


def _key(entry: Entry) -> str:
    return entry.command.key_label or key_label(entry.arriving[0], short=True)


def _width(entry: Entry) -> int:
    return cell_len(f"{_key(entry)} {entry.command.name}{_GAP}")


def fitting(listed: list[Entry], width: int) -> list[Entry]:
    """Drops the highest `footer` numbers first, and among equals the last. The menu stays, at the end."""
    shown = [entry for entry in listed if entry.command.footer and entry.arriving]
    menu = [entry for entry in shown if MENU_KEY in entry.arriving]
    others = [entry for entry in shown if entry not in menu]
    while others and sum(map(_width, others + menu)) - len(_GAP) > width:
        others.remove(max(reversed(others), key=lambda entry: entry.command.footer))
    return others + menu


class Footer(Widget):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__()
        self._line = Content()
        self._columns: list[tuple[range, Command]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._update())

    def on_resize(self) -> None:
        self._update()

    def _update(self) -> None:
        if not self.is_attached:
            return
        line, self._columns = Content(), []
        for entry in fitting(entries(self.screen), self.size.width):
            start = line.cell_length
            item = Content.assemble((_key(entry), "bold $footer-key-foreground"), " ", entry.command.name)
            line += item if item.cell_length <= self.size.width else item[: len(_key(entry))]
            self._columns.append((range(start, line.cell_length), entry.command))
            line += _GAP
        if line.plain != self._line.plain:
            self._line = line
            self.refresh()

    def render(self) -> Content:
        return self._line

    def on_click(self, event: events.Click) -> None:
        for columns, command in self._columns:
            if event.x in columns and command.when():
                self.app.call_later(run, self.screen, command)
