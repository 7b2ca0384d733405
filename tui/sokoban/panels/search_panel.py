"""The constraint search's counts, and the switches for its techniques."""

from textual.content import Content

from engine.sokoban import Analysis, Techniques
from tui.sokoban.panels.switches import SWITCHES, SwitchPanel, switch_label
from tui.wording.sokoban import counts_text


class SearchPanel(SwitchPanel):
    DEFAULT_CSS = "SearchPanel { height: 6; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.border_title = "Constraint search"
        self._shown: tuple[list[str], Techniques] | None = None

    def show(self, analysis: Analysis | None, techniques: Techniques, *, working: bool = False) -> None:
        counts = (
            counts_text(analysis) if analysis else ["Searching…" if working else "No search.", "", "", ""]
        )
        if (counts, techniques) == self._shown:
            return
        self._shown = counts, techniques
        switches = [switch_label(key, name, techniques) for key, name in enumerate(SWITCHES, 1)]
        lines = [
            Content(f"{counts[0]:<17} {counts[1]}"),
            Content(f"{counts[2]:<17} {counts[3]}"),
            Content("  ").join(switches[:3]),
            Content("  ").join(switches[3:]),
        ]
        self.update(Content("\n").join(lines), layout=False)
