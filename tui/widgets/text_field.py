"""A line of input that shows control codes as signs."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.widgets import Input

from engine.text import printable
from tui.terminal.paths import dropped_paths


class _Printable(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = printable(text.plain)


class TextField(Input):
    """The value stays as it was pasted, so that a path still names its file."""

    def __init__(self, value: str = "", *, placeholder: str) -> None:
        super().__init__(value, placeholder, highlighter=_Printable(), compact=True)

    def go_to(self, text: str) -> None:
        """Replace the text, and put the cursor at its end."""
        self.value = text
        self.action_end()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """In an empty field, ? opens the menu."""
        return super().check_consume_key(key, character) and (character != "?" or bool(self.value))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With nothing to delete, Delete is left to the dialog."""
        return action != "delete_right" or bool(self.value)


class PathField(TextField):
    """A dropped file replaces what has been typed."""

    def _on_paste(self, event: events.Paste) -> None:
        if paths := dropped_paths(event.text):
            event.prevent_default().stop()
            self.go_to(paths[0])
