"""What the app needs from a puzzle's tab."""

from collections.abc import Sequence

from textual.message import Message
from textual.widget import Widget


class PuzzleTab(Widget):
    DEFAULT_CSS = "PuzzleTab { width: 1fr; height: 1fr; }"

    class Activity(Message):
        """A few words for the top bar on work in the background; empty text clears them."""

        def __init__(self, source: str, text: str) -> None:
            super().__init__()
            self.source = source
            self.text = text

    class Dropped(Message):
        """Files were dropped on the tab. The app chooses the tab that opens them."""

        def __init__(self, paths: Sequence[str]) -> None:
            super().__init__()
            self.paths = paths

    def open_files(self, paths: Sequence[str]) -> None:
        raise NotImplementedError

    def unsaved_report(self) -> list[str]:
        """Lines to print after quitting, if the store has not saved everything."""
        return []

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        raise NotImplementedError
