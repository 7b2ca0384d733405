"""The constraint search's counts, and the switches for its techniques."""

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.sokoban import Analysis, Techniques
from tui.sokoban_wording import counts_text

# In the order of their number keys.
SWITCHES = {
    "forward_checking": "Forward",
    "mrv": "MRV",
    "ac3": "AC-3",
    "backjumping": "Backjump",
    "all_different": "All-diff",
}


class SearchPanel(Static):
    DEFAULT_CSS = """
    SearchPanel {
        height: 6;
        padding: 0 1;
        text-wrap: nowrap;
        link-style: none;
        link-color: $foreground;
    }
    """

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
        switches = [self._switch(key, name, techniques) for key, name in enumerate(SWITCHES, 1)]
        lines = [
            Content(f"{counts[0]:<17} {counts[1]}"),
            Content(f"{counts[2]:<17} {counts[3]}"),
            Content("  ").join(switches[:3]),
            Content("  ").join(switches[3:]),
        ]
        self.update(Content("\n").join(lines), layout=False)

    def _switch(self, key: int, name: str, techniques: Techniques) -> Content:
        sign, colour = ("●", "$success") if getattr(techniques, name) else ("○", "$error")
        return Content.from_markup(
            f"[b $accent]{key}[/] [{colour}]{sign}[/] [@click=switch('{name}')]{SWITCHES[name]}[/]"
        )

    def action_switch(self, name: str) -> None:
        self.post_message(self.Switched(name))

    class Switched(Message):
        def __init__(self, technique: str) -> None:
            super().__init__()
            self.technique = technique
