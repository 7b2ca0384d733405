"""The top line: the tabs, work in the background, and the global keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from tui.commands import Command
from tui.commands.keys import key_label
from tui.commands.table import Entry, entries, run
from tui.theme import stylesheet


class _Button(Static):
    """Shows one of the app's commands, with a key that arrives where the focus is."""

    def __init__(self, *names: str, id: str | None = None) -> None:
        """Of several commands it takes the first that has a plain key now, or else the first."""
        super().__init__(id=id, classes="button")
        self._names = names
        self._command: Command | None = None
        self._text = ""

    def follow(self, listed: list[Entry]) -> None:
        options = [
            (key_label(entry.arriving[0], short=True), entry.command)
            for name in self._names
            for entry in listed
            if entry.command.name == name and entry.arriving
        ]
        if not options:
            return
        key, command = min(options, key=lambda option: len(option[0]) > 1)
        self._command = next(entry.command for entry in listed if entry.command.name == command.name)
        label = Content.assemble((key.rjust(2), "bold"), " ", command.name)
        if label.plain != self._text:
            self.update(label, layout=len(label.plain) != len(self._text))
            self._text = label.plain

    def on_click(self) -> None:
        if self._command:
            self.app.call_later(run, self.screen, self._command)


class TopBar(Horizontal):
    DEFAULT_CSS = stylesheet(__file__)

    active: var[str] = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self._activities: dict[str, str] = {}
        self._activity = Static(id="activity")

    def compose(self) -> ComposeResult:
        yield Static("puzzletui", id="name")
        yield _Button("Sokoban", id="show-sokoban")
        yield _Button("Ruzzle", id="show-ruzzle")
        yield self._activity
        yield _Button("Help", "More")
        yield _Button("Quit")

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self._show_keys)

    def _show_keys(self) -> None:
        listed = [entry for entry in entries(self.screen) if entry.owner is self.app]
        for button in self.query(_Button):
            button.follow(listed)

    def watch_active(self, name: str) -> None:
        for button in self.query(_Button):
            button.set_class(button.id == f"show-{name}", "-active")

    def set_activity(self, source: str, text: str) -> None:
        self._activities[source] = text
        self._activity.update(Content(" · ".join(filter(None, self._activities.values()))), layout=False)
