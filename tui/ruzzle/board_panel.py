"""The entry and the tiles that it fills."""

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.ruzzle import BoardEntry
from tui.ruzzle.board_input import BoardInput
from tui.ruzzle.tiles import Tiles, tile_rows
from tui.theme import stylesheet

_SIDE = 4
_TILES = _SIDE * _SIDE
_SMALL_TILES, _SMALL_PANEL = 25, 29  # the widths at 80 columns
_MARGINS = 6


class BoardPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)
    BORDER_TITLE = "Board"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.input = BoardInput()
        self.tiles = Tiles()
        self._count = ""
        self._room = 0

    def compose(self) -> ComposeResult:
        yield self.input
        yield self.tiles

    def show(self, entry: BoardEntry) -> None:
        self.input.set_class(entry.mistaken, "-mistaken")
        if entry.board:
            self.tiles.show(tile_rows(entry.board))
            self._count = "{}x{}".format(*entry.board.size)
        else:
            letters = [*(letter.upper() for letter in entry.letters), *[""] * _TILES]
            self.tiles.show([letters[start : start + _SIDE] for start in range(0, _TILES, _SIDE)])
            self._count = f"{len(entry.letters)}/{_TILES}"
        self._label()
        self.fit(self._room)

    def fit(self, room: int) -> None:
        """Take as much of this width as the largest tiles that fit need."""
        self._room = room
        tiles = self.tiles.width_within(room - _MARGINS, self.tiles.size.height)
        width = tiles + _MARGINS if tiles > _SMALL_TILES else _SMALL_PANEL
        if width != self.outer_size.width:
            self.styles.width = width

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _label(self) -> None:
        self.border_subtitle = f"{'esc words' if self.input.has_focus else 'i edit'} · {self._count}"

    def on_click(self) -> None:
        self.input.focus()
