"""The key to the grid's tiles."""

from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from tui.sokoban.board.art import likeness
from tui.sokoban.board.board import Board
from tui.sokoban.board.projection import Scale
from tui.sokoban.board.renderer import half_scale_colour
from tui.sokoban.board.scene import Scene, Tile

_PIECES = {Tile.PLAYER: "player", Tile.BOX: "box", Tile.GOAL: "goal", Tile.BOX_HOME: "box on goal"}
_MARKS = {Tile.CORNER: "corner", Tile.DEAD_WALL: "wall", Tile.DEAD: "dead", Tile.FROZEN: "frozen"}
_HALF_SCALE_MARKS = {Tile.CORNER: "dead", Tile.FROZEN: "frozen"}  # the dead squares look alike
_LIGHTS = {Tile.CHOSEN_GOAL: "its goal", Tile.OTHER_GOAL: "could go", Tile.RIGHT: "route"}
_REACH = {Tile.REACH: "in reach", Tile.REACH_GOAL: "goal", Tile.REACH_DEAD: "dead"}


class Legend(Widget):
    DEFAULT_CSS = "Legend { height: 2; color: $foreground 70%; text-align: center; text-wrap: nowrap; }"

    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board
        self._first, self._marked = _PIECES, False

    def on_mount(self) -> None:
        self.watch(self._board, "scale", self._redraw)

    def _redraw(self) -> None:
        self.refresh()

    def explain(self, scene: Scene) -> None:
        lit = set(scene.lights.values())
        first = _LIGHTS if lit & _LIGHTS.keys() else _REACH if lit & _REACH.keys() else _PIECES
        if (first, bool(scene.marks)) != (self._first, self._marked):
            self._first, self._marked = first, bool(scene.marks)
            self.refresh()

    def render(self) -> Text:
        marks = _HALF_SCALE_MARKS if self._board.scale is Scale.HALF else _MARKS
        second = self._line(marks) if self._marked else Text("no deadlock marks shown")
        return Text("\n").join([self._line(self._first), second])

    def _sample(self, tile: Tile) -> tuple[str, Style]:
        scale, style = self._board.scale, self._board.tile_style(tile)
        if scale is Scale.HALF:
            return "██", Style(color=half_scale_colour(tile, style))
        return likeness(tile, scale), style

    def _line(self, labels: dict[Tile, str]) -> Text:
        roomy = self.size.width >= 48
        entries = (
            Text.assemble(
                self._sample(tile),
                " " if self.size.width >= 35 else "",
                label if roomy else label.removeprefix("box "),
            )
            for tile, label in labels.items()
        )
        return Text("  " if roomy else " ").join(entries)
