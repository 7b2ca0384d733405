"""The field that narrows the words as it is typed in."""

from textual.binding import Binding

from tui.widgets.text_field import TextField


class WordFilter(TextField):
    HELP = """Filter

    Only the words that hold this text are listed."""
    BINDINGS = [
        Binding("enter,down", "app.focus_next", "Keep the filter", show=False, priority=True),
        Binding("escape", "drop", "Drop the filter", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Words that hold…")
        self.display = False

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def action_drop(self) -> None:
        if self.has_focus:
            self.screen.focus_next()
        self.value, self.display = "", False
