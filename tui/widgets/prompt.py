"""Dialogs that ask for a line of text, or for a place to save a file."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import on
from textual.widget import Widget
from textual.widgets import Input

from engine.errors import PuzzleError
from engine.jobs import Result
from engine.storage.outputs import LossError
from engine.text import printable
from tui.terminal.paths import typed_path
from tui.widgets.picker import Action, Choice, Question, confirm
from tui.widgets.text_field import PathField


class Prompt(Question[str]):
    def __init__(self, title: str, value: str = "", *, placeholder: str = "") -> None:
        super().__init__(title, "enter accept", value, placeholder)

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


Step = Callable[[], object]


def ask_where_to_save(
    widget: Widget,
    title: str,
    name: str,
    suffix: str,
    write: Callable[..., Result],
    on_written: Callable[[Path, Result], object],
    run: Callable[[Callable[[], Step], Callable[[Step], object]], object] = lambda work, then: then(work()),
) -> None:
    """`write` takes a path and `overwrite`. If the file would lose something, the user is asked first.

    `run` may take the writing off the screen's thread.
    """

    def attempt(path: Path, overwrite: bool) -> Step:
        try:
            return partial(on_written, path, write(path, overwrite=overwrite))
        except LossError as error:
            return partial(ask_again, path, error.lost)
        except PuzzleError as error:
            return partial(widget.notify, printable(str(error)), severity="error", markup=False, timeout=10)

    def save(path: Path, overwrite: bool = False) -> None:
        run(partial(attempt, path, overwrite), lambda step: step())

    def ask_again(path: Path, lost: str) -> None:
        replace: Action = Choice(partial(save, path, True), "Replace it", f"loses {lost}")
        confirm(f"{path.name} exists", "Keep it, and save nothing", replace)

    suggestion = re.sub(r"[^\w.-]+", "-", name).strip("-.")[:60] or "export"
    ask_for_path(widget, title, save, f"{suggestion}{suffix}")
