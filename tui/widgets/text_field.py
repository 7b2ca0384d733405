"""A line of input that shows control codes as signs."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from engine.text import printable


class _Printable(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = printable(text.plain)


class TextField(Input):
    """The value stays as it was pasted, so that a path still names its file."""

    def __init__(self, value: str = "", *, placeholder: str) -> None:
        super().__init__(value, placeholder, highlighter=_Printable(), compact=True)
