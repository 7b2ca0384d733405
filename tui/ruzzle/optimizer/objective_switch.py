"""A one-line choice of the search's objective."""

from collections.abc import Iterator

from textual.content import Content
from textual.widget import Widget

from engine.ruzzle import Objective
from tui.commands import Command


class ObjectiveSwitch(Widget, can_focus=True):
    DEFAULT_CSS = "ObjectiveSwitch { height: 1; &:focus { color: $primary; text-style: bold; } }"

    def __init__(self, objective: Objective) -> None:
        super().__init__()
        self.objective = objective

    def commands(self) -> Iterator[Command]:
        yield Command("Switch", "left right space", "Most words or most points", self._switch)

    def render(self) -> Content:
        return Content(
            "   ".join(f"({'•' if one is self.objective else ' '}) most {one}" for one in Objective)
        )

    def on_click(self) -> None:
        self._switch()

    def _switch(self) -> None:
        self.objective = Objective.POINTS if self.objective is Objective.WORDS else Objective.WORDS
        self.refresh()
