"""Shares the tab's height between the board with its words, and the optimizer."""

from collections.abc import Iterator

from textual.widget import Widget

from tui.commands import Command
from tui.ruzzle.optimizer.panel import OptimizerPanel
from tui.ruzzle.optimizer.summary_line import SummaryLine
from tui.ruzzle.state import RuzzleState, Zoom


class ZoomController:
    def __init__(
        self, state: RuzzleState, upper: Widget, words: Widget, panel: OptimizerPanel, line: SummaryLine
    ) -> None:
        """`upper` holds the board and the words. `line` stands in for the panel when that is folded."""
        self._state, self._upper, self._words, self._panel, self._line = state, upper, words, panel, line

    def commands(self) -> Iterator[Command]:
        sentence = {
            Zoom.WORDS: "Give the words the whole height",
            Zoom.OPTIMIZER: "Give the optimizer the whole height",
            Zoom.NONE: "Share the height with the words again",
        }[self._state.next_zoom()]
        yield Command("Zoom", "z", sentence, self.cycle, footer=2)

    def cycle(self) -> None:
        self._state.zoom = self._state.next_zoom()
        self.arrange()

    def reveal_words(self) -> None:
        if self._state.zoom is Zoom.OPTIMIZER:
            self._state.zoom = Zoom.NONE
            self.arrange()

    def arrange(self) -> None:
        """The focus moves out of whatever is hidden."""
        whole, folded = self._state.zoom is Zoom.OPTIMIZER, self._state.optimizer_folded
        refocus = (whole and self._upper.has_focus_within) or (folded and self._panel.has_focus_within)
        self._upper.display, self._panel.display, self._line.display = not whole, not folded, folded
        self._panel.set_class(whole, "-zoomed")
        if refocus:
            self._panel.screen.set_focus(self._panel.top if whole else self._words)
