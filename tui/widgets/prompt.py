"""Dialogs that ask for a line of text, or for a place to save a file."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from engine.text import printable
from tui.commands import Command
from tui.paths import typed_path
from tui.widgets.picker import Choice, Picker
from tui.widgets.text_field import PathField, TextField


class Prompt(ModalScreen[str | None]):
    AUTO_FOCUS = "Input"
    FIELD = TextField

    def __init__(self, title: str, value: str = "", *, placeholder: str = "") -> None:
        super().__init__()
        self._heading = title
        self._input = self.FIELD(printable(value), placeholder=placeholder)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = Content(printable(self._heading))
            dialog.border_subtitle = "enter accept · esc cancel"
            yield self._input

    def commands(self) -> Iterator[Command]:
        yield Command("Cancel", "escape", "Cancel", self.dismiss)

    @on(Input.Submitted)
    def _accept(self, event: Input.Submitted) -> None:
        event.stop()
        if self.is_current:
            self.dismiss(event.value)


class _PathPrompt(Prompt):
    FIELD = PathField


def ask_for_path(widget: Widget, title: str, use: Callable[[Path], None], suggestion: str = "") -> None:
    def answered(typed: str | None) -> None:
        if typed and typed.strip():
            use(Path(os.path.expanduser(typed_path(typed))).absolute())  # noqa: PTH111 (never raises)

    widget.app.push_screen(_PathPrompt(title, suggestion, placeholder="A file name or path"), answered)


def ask_where_to_save(
    widget: Widget, title: str, name: str, suffix: str, save: Callable[[Path], None]
) -> None:
    """It asks again before a file is replaced."""

    def answered(path: Path) -> None:
        if not os.path.lexists(path):
            save(path)
            return
        choices = [Choice(False, "Keep it, and save nothing"), Choice(True, "Replace it")]
        widget.app.push_screen(
            Picker(f"{path.name} exists", choices), lambda yes: save(path) if yes else None
        )

    suggestion = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60] or "export"
    ask_for_path(widget, title, answered, f"{suggestion}{suffix}")
