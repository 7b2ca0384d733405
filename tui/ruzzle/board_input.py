"""The field where a board is typed or pasted."""

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from engine.ruzzle import Board, interpret_board
from engine.text import normalize, printable

_MAX_PASTE = 400


class BoardInput(Input):
    HELP = """Board entry

    Type or paste 16 letters, row by row, in either case. Spaces or / between the rows are fine.
    A pasted board replaces what is there."""
    BINDINGS = [
        Binding("ctrl+u", "delete_left_all", "Clear to the left of the cursor", show=False),
        # With priority, the focus moves before the next key arrives.
        Binding("escape,enter,down", "app.focus_next", "Go to the words", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__(placeholder="Type or paste 16 letters", compact=True)
        self.cursor_blink = False

    def put(self, board: Board) -> None:
        """The new text is selected, so that typing starts the next board."""
        self.value = (board.letters if board.size == (4, 4) else str(board)).upper()
        self.select_all()

    def paste(self, text: str) -> None:
        lines = (line.strip() for line in normalize(text[:_MAX_PASTE]).split("\n"))
        text = printable("/".join(filter(None, lines)))
        if board := interpret_board(text).board:
            self.put(board)
        else:
            self.replace(text, *self.selection)

    def _on_paste(self, event: events.Paste) -> None:
        # Input's own handler would keep only the first line.
        event.prevent_default().stop()
        self.paste(event.text)
