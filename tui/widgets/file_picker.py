"""A picker that offers named choices, and files as soon as a path is typed."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from textual.await_complete import AwaitComplete

from tui.commands import Command
from tui.terminal.paths import typed_path
from tui.widgets.picker import Choice, Picker
from tui.widgets.text_field import PathField

_MAX_ENTRIES = 5000
BROWSE = Choice(f".{os.sep}", "Browse files…", "or type a path")


class FilePicker(Picker[str]):
    """Dismisses with a choice's value or a file's path. Choosing a folder goes into it."""

    FIELD = PathField
    HELP = """Choosing a file

    Type to narrow the list, or type a path: the files and folders that match are listed, and Enter
    goes into a folder."""

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice[str]],
        *,
        current: str | None = None,
        forget: Callable[[str], bool] | None = None,
    ) -> None:
        """`forget` takes a choice off the saved list, and says whether it could."""
        self._forget = forget
        super().__init__(title, [*choices, BROWSE], current=current, placeholder="Type a name or a path")

    def matching(self, typed: str) -> Sequence[Choice[str]]:
        path = typed_path(typed)
        if not path:
            return super().matching(typed)
        # A path that matches nothing is still offered, so that its error names the cause.
        return [*super().matching(typed), *path_choices(path)] or [Choice(path, path, "no such file")]

    def commands(self) -> Iterator[Command]:
        if self._forget and not self._input.value:
            yield Command("Forget", "delete", "Take a file off this list", self._forget_choice)
        yield from super().commands()

    def _forget_choice(self) -> None:
        cursor = self._list.cursor
        if cursor is not None and self._forget and self._forget(self._list.shown[cursor].value):
            self._choices = [choice for choice in self._choices if choice is not self._list.shown[cursor]]
            self._show(self._choices, cursor)

    def dismiss(self, result: str | None = None) -> AwaitComplete:
        if result is None or not result.endswith(os.sep):
            return super().dismiss(result and os.path.expanduser(result))  # noqa: PTH111 (never raises)
        self._input.go_to(result)
        return AwaitComplete()


def path_choices(typed: str) -> list[Choice[str]]:
    """Strings, not Paths, so that the folder stays spelled as it was typed."""
    start = typed.rpartition(os.sep)[2]
    folder = typed.removesuffix(start)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as scan:  # noqa: PTH111
            names = [
                entry.name + (os.sep if entry.is_dir() else "")
                for entry in islice((e for e in scan if start.casefold() in e.name.casefold()), _MAX_ENTRIES)
                if start.startswith(".") or not entry.name.startswith(".")
            ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (name.rstrip(os.sep) != start, not name.endswith(os.sep), name.casefold()))
    if folder and not start:
        names.append(f"..{os.sep}")
    return [Choice(folder + name, name) for name in names]
