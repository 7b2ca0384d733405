"""The field that narrows the words as it is typed in."""

from collections.abc import Iterator

from tui.commands import Command
from tui.widgets.text_field import TextField


class WordFilter(TextField):
    HELP = """Filter

    Only the words that hold this text are listed."""

    def __init__(self) -> None:
        super().__init__(placeholder="Words that hold…")
        self.display = False

    def commands(self) -> Iterator[Command]:
        yield Command("Keep", "enter down", "Keep the filter", self.screen.focus_next)
        yield Command("Drop", "escape", "Drop the filter", self.drop)

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def drop(self) -> None:
        if self.has_focus:
            self.screen.focus_next()
        self.value, self.display = "", False
