"""A panel that stands in for the editor's others while the drawing is tried out."""

from textual.widget import Widget
from textual.widgets import Static


class Trial(Static):
    DEFAULT_CSS = "Trial { display: none; height: 1fr; padding: 0 1; }"

    def __init__(self, title: str) -> None:
        super().__init__(classes="panel")
        self.border_title = title
        self._replaced: list[Widget] = []

    def open(self) -> None:
        self.display = True
        self._replaced = [panel for panel in self.siblings if panel.display]
        for panel in self._replaced:
            panel.display = False
        self.refresh_bindings()

    def close(self) -> None:
        self.display = False
        while self._replaced:
            self._replaced.pop().display = True
        self.refresh_bindings()
