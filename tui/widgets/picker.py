"""A dialog that picks one of many choices, narrowed by typing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from engine.text import printable
from tui.commands import Command
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.widgets.text_field import TextField

Value = TypeVar("Value")


@dataclass(frozen=True)
class Choice(Generic[Value]):
    value: Value
    label: str
    detail: str = ""


class _Choices(LineList, can_focus=False):
    empty_text = "Nothing matches."
    shown: Sequence[Choice[Any]] = ()

    def line(self, index: int, width: int) -> Text:
        choice = self.shown[index]
        return Text.assemble(printable(choice.label), "  ", (printable(choice.detail), self.tone("muted")))


class Picker(ModalScreen[Value | None]):
    """Dismisses with the chosen value, or with None."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "Input"
    FIELD = TextField
    HELP = """Choosing

    Type to narrow the list, then press Enter."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[Value]],
        *,
        current: Value | None = None,
        placeholder: str = "Type to filter",
    ) -> None:
        super().__init__()
        self._heading = title
        self._choices = choices
        self._current = current
        self._matching: Sequence[Choice[Value]] = choices
        self._input = self.FIELD(placeholder=placeholder)
        self._list = _Choices()

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content(printable(self._heading))
            dialog.border_subtitle = "↑↓ move · enter choose · esc cancel"
            yield self._input
            yield self._list

    def commands(self) -> Iterator[Command]:
        for key, step in (("up", -1), ("down", 1), ("pageup", -10), ("pagedown", 10)):
            yield Command("Move", key, "Move among the choices", partial(self._list.action_move, step))
        yield Command("Cancel", "escape", "Cancel", self.dismiss)

    def on_mount(self) -> None:
        values = [choice.value for choice in self._choices]
        self._show(self._choices, values.index(self._current) if self._current in values else 0)

    def matching(self, typed: str) -> Sequence[Choice[Value]]:
        """The choices for the typed text. A subclass may add some of its own."""
        words = typed.casefold().split()
        return [choice for choice in self._choices if all(word in choice.label.casefold() for word in words)]

    def _show(self, choices: Sequence[Choice[Value]], cursor: int) -> None:
        self._matching = self._list.shown = choices
        self._list.reset(len(choices), cursor)

    @on(Input.Changed)
    def _narrow(self, event: Input.Changed) -> None:
        event.stop()
        self._show(self.matching(event.value), 0)

    @on(Input.Submitted)
    @on(LineList.Chosen)
    def _choose(self) -> None:
        if self._list.cursor is not None and self.is_current:
            self.dismiss(self._matching[self._list.cursor].value)
