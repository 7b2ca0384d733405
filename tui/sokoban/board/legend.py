"""What the tiles mean, shown with the board's own art."""

from rich.segment import Segment
from textual.strip import Strip
from textual.widget import Widget

from tui.sokoban.board.board import Board
from tui.sokoban.board.painter import Look
from tui.sokoban.board.projection import Scale
from tui.sokoban.board.renderer import drawing, half_cell, painter_for
from tui.sokoban.board.scene import DEAD_TILES, Scene, Tile

ROWS = 2
_PIECES = {Tile.PLAYER: "you", Tile.BOX: "box", Tile.GOAL: "goal"}
_LIGHTS = {Tile.CHOSEN_GOAL: "its goal", Tile.OTHER_GOAL: "could go", Tile.RIGHT: "route"}
_COMPARED = {Tile.WASTE_RIGHT: "this route", Tile.RIGHT: "other route", Tile.CHOSEN_BOX: "pushed"}
_REACH = {Tile.REACH: "in reach", Tile.REACH_GOAL: "goal", Tile.REACH_DEAD: "dead"}
_LETTERED = (Tile.BOX, Tile.BOX_HOME, Tile.GOAL)
_WHEN_SHOWN = {Tile.RULED_OUT: "ruled out", Tile.FROZEN: "frozen", Tile.AT_FAULT: "stuck"}


class Legend(Widget):
    DEFAULT_CSS = f"Legend {{ height: {ROWS}; color: $foreground 70%; }}"

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._entries, self._letter = _PIECES, ""

    def on_mount(self) -> None:
        self.watch(self._board, "scale", self._redraw)

    def _redraw(self) -> None:
        self.refresh()

    def explain(self, scene: Scene) -> None:
        """The entries that matter most come first, since the last give way in a narrow panel."""
        shown = {*scene.lights.values(), *scene.marks.values()}
        entries = _LIGHTS if shown & _LIGHTS.keys() else _REACH if shown & _REACH.keys() else _PIECES
        if scene.compares:
            entries = _COMPARED
        entries = {tile: words for tile, words in _WHEN_SHOWN.items() if tile in shown} | entries
        if shown.intersection(DEAD_TILES):
            entries[Tile.DEAD] = "dead spot"
        entries[Tile.BOX_HOME] = "on goal"
        letter = "A" if scene.letters else ""
        if (entries, letter) != (self._entries, self._letter):
            self._entries, self._letter = entries, letter
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width, style = self.size.width, self.rich_style
        entries = [self._entry(tile, words, y) for tile, words in self._entries.items()]
        shown = _fitting(entries, width)
        if self._board.scale <= Scale.SMALL and y:
            shown = _fitting(entries[len(shown) :], width)
        spare = width - sum(entry.cell_length for entry in shown)
        gap = Strip.blank(min(spare // max(len(shown) - 1, 1), 3), style)
        line = Strip.join([part for entry in shown for part in (gap, entry)][1:])
        margin = Strip.blank((width - line.cell_length) // 2, style)
        return Strip.join([margin, line]).adjust_cell_length(width, style)

    def _entry(self, tile: Tile, words: str, y: int) -> Strip:
        """A small tile takes one line. A sprite takes both, and has a word on each."""
        painter, scale = painter_for(self.app), self._board.scale
        look = Look(tile, self._letter if tile in _LETTERED else "")
        if scale is Scale.HALF:
            sample = [half_cell(painter, look, look)] * 2
        elif scale <= Scale.SMALL:
            sample = drawing(painter, look, scale)[0]
        else:
            sample, lines = drawing(painter, look, Scale.MEDIUM)[y], [*words.split(), ""]
            words = lines[y].ljust(max(map(len, lines)))
        return Strip([*sample, Segment(f" {words}", self.rich_style)])


def _fitting(entries: list[Strip], width: int) -> list[Strip]:
    while sum(entry.cell_length + 1 for entry in entries) > width + 1:
        entries = entries[:-1]
    return entries
