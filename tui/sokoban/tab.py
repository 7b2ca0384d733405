"""The Sokoban tab."""

from collections.abc import Sequence

from textual.widget import Widget

from tui.widgets.tab import PuzzleTab


class SokobanTab(PuzzleTab):
    def __init__(self, sources: Sequence[str]) -> None:
        super().__init__()
        self._sources = sources

    def home(self) -> Widget:
        return self
