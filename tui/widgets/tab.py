"""What the app needs from a puzzle's tab."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget


class PuzzleTab(Widget):
    DEFAULT_CSS = "PuzzleTab { width: 1fr; height: 1fr; }"

    @dataclass
    class Activity(Message):
        """A few words for the top bar on work in the background; empty text clears them."""

        source: str
        text: str

    @dataclass
    class Dropped(Message):
        """Files were dropped on the tab. The app chooses the tab that opens them."""

        paths: Sequence[str]

    def open_files(self, paths: Sequence[str]) -> None:
        raise NotImplementedError

    def unsaved_report(self) -> list[str]:
        """Lines to print after quitting, if the store has not saved everything."""
        return []

    def home(self) -> Widget:
        """The widget that takes focus when the tab is shown."""
        raise NotImplementedError
