"""A one-line choice of the search's objective."""

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from engine.ruzzle import Objective


class ObjectiveSwitch(Widget, can_focus=True):
    DEFAULT_CSS = "ObjectiveSwitch { height: 1; &:focus { color: $primary; text-style: bold; } }"
    BINDINGS = [Binding("left,right,space", "switch", "Most words or most points", show=False)]

    def __init__(self, objective: Objective) -> None:
        super().__init__()
        self.objective = objective

    def render(self) -> Content:
        return Content(
            "   ".join(f"({'•' if one is self.objective else ' '}) most {one}" for one in Objective)
        )

    def on_click(self) -> None:
        self.action_switch()

    def action_switch(self) -> None:
        self.objective = Objective.POINTS if self.objective is Objective.WORDS else Objective.WORDS
        self.refresh()
