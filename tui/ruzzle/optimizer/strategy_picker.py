"""The dialog that picks the optimizer's strategy."""

from collections.abc import Sequence

from textual import on
from textual.content import Content
from textual.widgets import Static

from engine.ruzzle import DEFAULT_STRATEGY, STRATEGIES
from tui.ruzzle.optimizer.goal import RACE
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, Picker

_DESCRIPTIONS = {**STRATEGIES, RACE: "Runs every strategy at once, each with the same CPU time"}


class StrategyPicker(Picker[str]):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self, current: str) -> None:
        choices = [Choice(name, name, "default" if name == DEFAULT_STRATEGY else "") for name in STRATEGIES]
        choices.append(Choice(RACE, RACE, "all of them on one plot"))
        super().__init__("Strategy", choices, current=current)
        self._list.styles.height = len(choices)
        self._description = Static(id="description")

    def on_mount(self) -> None:
        self.query_one(".dialog").mount(self._description)

    def _show(self, choices: Sequence[Choice[str]], cursor: int) -> None:
        super()._show(choices, cursor)
        self._describe()

    @on(LineList.Highlighted)
    def _describe(self) -> None:
        cursor = self._list.cursor
        self._description.update(
            Content("" if cursor is None else _DESCRIPTIONS[self._matching[cursor].value])
        )
