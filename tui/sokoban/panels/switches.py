"""The switches for the constraint search's techniques."""

from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from engine.sokoban import Techniques

# In the order of their number keys.
SWITCHES = {
    "forward_checking": "Forward",
    "mrv": "MRV",
    "ac3": "AC-3",
    "backjumping": "Backjump",
    "all_different": "All-diff",
}


def switch_label(key: int, name: str, techniques: Techniques) -> Content:
    sign, colour = ("●", "$success") if getattr(techniques, name) else ("○", "$error")
    return Content.from_markup(
        f"[b $accent]{key}[/] [{colour}]{sign}[/] [@click=switch('{name}')]{SWITCHES[name]}[/]"
    )


class SwitchPanel(Static):
    """A panel in which a `switch_label` can be clicked."""

    DEFAULT_CSS = """
    SwitchPanel {
        padding: 0 1;
        text-wrap: nowrap;
        link-style: none;
        link-color: $foreground;
    }
    """

    class Switched(Message):
        def __init__(self, technique: str) -> None:
            super().__init__()
            self.technique = technique

    def action_switch(self, name: str) -> None:
        self.post_message(self.Switched(name))
