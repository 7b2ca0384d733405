"""The pieces to draw with, their keys, which of them is the brush, and the editor's other tools."""

from collections.abc import Mapping

from rich.style import Style
from rich.text import Text
from textual import events
from textual.widget import Widget

from engine.sokoban import Piece
from tui.commands.keys import key_names
from tui.commands.table import press
from tui.sokoban.board.painter import Look
from tui.sokoban.board.renderer import drawing, painter_for
from tui.sokoban.board.scene import Tile

# Each piece's letter, its symbol in a level file, and its tile.
PIECES = {
    Piece.WALL: ("w", "#", Tile.WALL),
    Piece.BOX: ("b", "$", Tile.BOX),
    Piece.GOAL: ("g", ".", Tile.GOAL),
    Piece.PLAYER: ("p", "@", Tile.PLAYER),
    Piece.FLOOR: ("x", "-", Tile.FLOOR),
}
_HINTS = ("space, click: draw", "shift+arrows: line", "right click: erase")
# More than the footer has room for.
TOOLS = (
    ("v", "select"),
    (")", "rotate"),
    ("|", "mirror"),
    ("t", "test"),
    ("z", "simplify"),
    ("P", "pull boxes"),
    ("G", "generate"),
    ("=", "lock"),
)
_BRUSH_COLUMNS = 22
_TITLE = "Brushes and tools"


class Palette(Widget):
    DEFAULT_CSS = "Palette { height: 10; padding: 0 1; text-wrap: nowrap; }"

    brush = Piece.WALL

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.show_keys()

    def take(self, piece: Piece) -> None:
        self.brush = piece
        self.refresh()

    def show_keys(self, title: str = _TITLE, keys: Mapping[str, str] | None = None) -> None:
        """In place of the brushes, while something else has the keyboard."""
        self.border_title, self._keys = title, keys
        self.refresh()

    async def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or self._keys:
            return
        if offset.x >= _BRUSH_COLUMNS and offset.y < len(TOOLS):
            await press(self.screen, key_names(TOOLS[offset.y][0])[0])
        elif offset.y < len(PIECES):
            self.take(list(PIECES)[offset.y])

    def render(self) -> Text:
        if self._keys:
            return Text("\n").join(
                Text.assemble((key.ljust(7), "bold"), use) for key, use in self._keys.items()
            )
        painter = painter_for(self.app)
        lines = [
            Text.assemble(
                "► " if piece is self.brush else "  ",
                (f"{letter} {symbol}  ", "bold"),
                *((part.text, part.style or "") for part in drawing(painter, Look(tile), 1)[0]),
                (f" {'erase' if piece is Piece.FLOOR else piece}", Style(bold=piece is self.brush)),
            )
            for piece, (letter, symbol, tile) in PIECES.items()
        ]
        lines += [Text.assemble((hint, "dim")) for hint in _HINTS]
        for line, (key, tool) in zip(lines, TOOLS, strict=True):
            line.truncate(_BRUSH_COLUMNS, pad=True)
            line.append(key, "bold").append(f" {tool}")
        return Text("\n").join(lines)
