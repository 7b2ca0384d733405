"""A dialog that picks one of many choices, narrowed by typing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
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


Action = Choice[Callable[[], object]]


class _Choices(LineList, can_focus=False):
    empty_text = "Nothing matches."
    shown: Sequence[Choice[Any]] = ()

    def line(self, index: int, width: int) -> Text:
        choice = self.shown[index]
        return Text.assemble(printable(choice.label), "  ", (printable(choice.detail), self.tone("muted")))


class Question(ModalScreen[Value | None]):
    """Dismisses with its answer, or with None."""

    AUTO_FOCUS = "Input"
    FIELD = TextField

    def __init__(self, title: str, hint: str, value: str, placeholder: str, *below: Widget) -> None:
        super().__init__()
        self._input = self.FIELD(printable(value), placeholder=placeholder)
        self._box = Vertical(self._input, *below, classes="dialog")
        self._box.border_title, self._box.border_subtitle = Content(printable(title)), f"{hint} · esc cancel"

    def compose(self) -> ComposeResult:
        yield self._box

    def commands(self) -> Iterator[Command]:
        yield Command("Cancel", "escape", "Cancel", self.dismiss)

    def ask(self, use: Callable[[Value], object]) -> None:
        """Open it. `use` gets the answer, unless the question is cancelled."""

        def answered(answer: Value | None) -> Any:  # Textual awaits what an async `use` returns
            return None if answer is None else use(answer)

        self.app.push_screen(self, answered)


class Picker(Question[Value]):
    DEFAULT_CSS = stylesheet(__file__)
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
        lines = _Choices()
        super().__init__(title, "↑↓ move · enter choose", "", placeholder, lines)
        self._list = lines
        self._choices = choices
        self._current = current

    def commands(self) -> Iterator[Command]:
        for key, step in (("up", -1), ("down", 1), ("pageup", -10), ("pagedown", 10)):
            yield Command("Move", key, "Move among the choices", partial(self._list.action_move, step))
        yield from super().commands()

    def on_mount(self) -> None:
        values = [choice.value for choice in self._choices]
        self._show(self._choices, values.index(self._current) if self._current in values else 0)

    def matching(self, typed: str) -> Sequence[Choice[Value]]:
        """The choices for the typed text. A subclass may add some of its own."""
        words = typed.casefold().split()
        return [choice for choice in self._choices if all(word in choice.label.casefold() for word in words)]

    def _show(self, choices: Sequence[Choice[Value]], cursor: int) -> None:
        self._list.shown = choices
        self._list.reset(len(choices), cursor)

    @on(Input.Changed)
    def _narrow(self, event: Input.Changed) -> None:
        event.stop()
        self._show(self.matching(event.value), 0)

    @on(Input.Submitted)
    @on(LineList.Chosen)
    def _choose(self) -> None:
        if self._list.cursor is not None and self.is_current:
            self.dismiss(self._list.shown[self._list.cursor].value)


def offer_actions(title: str, actions: Sequence[Action]) -> None:
    Picker(title, actions).ask(lambda action: action())


def confirm(title: str, refusal: str, action: Action) -> None:
    """The refusal comes first, so that a hasty Enter loses nothing."""
    offer_actions(title, [Choice(lambda: None, refusal), action])
