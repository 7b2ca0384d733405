"""A dialog that asks for several lines of text."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import TextArea

from engine.text import printable
from tui.commands import Command
from tui.widgets.picker import Choice, confirm


class NotesPrompt(ModalScreen[None]):
    DEFAULT_CSS = """
    NotesPrompt TextArea, NotesPrompt TextArea:focus { height: 12; border: none; background: transparent; }
    """
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: str, notes: str, use: Callable[[str], object]) -> None:
        """`use` gets the notes if they are changed and saved."""
        super().__init__()
        self._notes, self._use = "\n".join(map(printable, notes.split("\n"))), use
        self._area = TextArea(self._notes, highlight_cursor_line=False)
        self._box = Vertical(self._area, classes="dialog")
        self._box.border_title = Content(printable(title))
        self._box.border_subtitle = "ctrl+s save · esc cancel"

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self._area.move_cursor(self._area.document.end)

    def commands(self) -> Iterator[Command]:
        yield Command("Save", "ctrl+s", "Save the notes", self._save)
        yield Command("Cancel", "escape", "Cancel", self._cancel)

    def _save(self) -> None:
        self._close()
        if self._area.text != self._notes:
            self._use(self._area.text)

    def _cancel(self) -> None:
        if self._area.text == self._notes:
            self._close()
        else:
            confirm("The notes are not saved", "Go on writing", Choice(self._close, "Throw the changes away"))

    def _close(self) -> None:
        self.dismiss()
