"""The entry and the tiles that it fills."""

from textual.app import ComposeResult
from textual.containers import Vertical

from engine.ruzzle import BoardEntry
from tui.ruzzle.board_input import BoardInput
from tui.ruzzle.tiles import Tiles, tile_rows
from tui.theme import stylesheet

_SIDE = 4
_TILES = _SIDE * _SIDE


class BoardPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)
    BORDER_TITLE = "Board"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.input = BoardInput()
        self.tiles = Tiles()

    def compose(self) -> ComposeResult:
        yield self.input
        yield self.tiles

    def show(self, entry: BoardEntry) -> None:
        self.input.set_class(entry.mistaken, "-mistaken")
        if entry.board:
            self.tiles.show(tile_rows(entry.board))
            self.border_subtitle = "{}x{}".format(*entry.board.size)
            return
        letters = [*(letter.upper() for letter in entry.letters), *[""] * _TILES]
        self.tiles.show([letters[start : start + _SIDE] for start in range(0, _TILES, _SIDE)])
        self.border_subtitle = f"{len(entry.letters)}/{_TILES}"

    def on_click(self) -> None:
        self.input.focus()
