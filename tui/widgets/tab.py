"""What the app needs from a puzzle's tab."""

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

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        raise NotImplementedError
