"""The top line: the tabs, work in the background, and the global keys."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from tui.theme import stylesheet


class _Button(Static):
    def __init__(self, key: str, label: str, action: str, *, id: str | None = None) -> None:
        super().__init__(Content.assemble((key, "bold"), " ", label), id=id, classes="button")
        self._action = action

    async def on_click(self) -> None:
        await self.app.run_action(self._action)


class TopBar(Horizontal):
    DEFAULT_CSS = stylesheet(__file__)

    active: var[str] = var("", init=False)

    def __init__(self) -> None:
        super().__init__()
        self._activities: dict[str, str] = {}
        self._activity = Static(id="activity")

    def compose(self) -> ComposeResult:
        yield Static("puzzletui", id="name")
        yield _Button("F2", "Sokoban", "show('sokoban')", id="show-sokoban")
        yield _Button("F3", "Ruzzle", "show('ruzzle')", id="show-ruzzle")
        yield self._activity
        yield _Button("F1", "Help", "help")
        yield _Button("^q", "Quit", "quit")

    def watch_active(self, name: str) -> None:
        for button in self.query(_Button):
            button.set_class(button.id == f"show-{name}", "-active")

    def set_activity(self, source: str, text: str) -> None:
        self._activities[source] = text
        self._activity.update(Content(" · ".join(filter(None, self._activities.values()))), layout=False)
