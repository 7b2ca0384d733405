"""The grid's panel: the level's name and credit, the grid, its notes and the legend."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from engine.sokoban import Collection, Finder, Level
from engine.text import printable
from tui.sokoban.board.art import likeness
from tui.sokoban.board.board import Board
from tui.sokoban.board.directions import TURN_WORDS
from tui.sokoban.board.projection import Scale
from tui.sokoban.board.renderer import half_scale_colour
from tui.sokoban.board.scene import Scene, Tile
from tui.theme import stylesheet

TICKS = {Finder.PLAYER: "✓", Finder.SOLVER: "·", None: ""}
_PIECES = {Tile.PLAYER: "player", Tile.BOX: "box", Tile.GOAL: "goal", Tile.BOX_HOME: "box on goal"}
_MARKS = {Tile.CORNER: "corner", Tile.DEAD_WALL: "wall", Tile.DEAD: "dead", Tile.FROZEN: "frozen"}
_HALF_SCALE_MARKS = {Tile.CORNER: "dead", Tile.FROZEN: "frozen"}  # the dead squares look alike
_LIGHTS = {Tile.CHOSEN_GOAL: "its goal", Tile.OTHER_GOAL: "could go", Tile.RIGHT: "route"}
_REACH = {Tile.REACH: "in reach", Tile.REACH_GOAL: "goal", Tile.REACH_DEAD: "dead"}
_BORDER_ROWS = _LEGEND_ROWS = 2
_MOST_NOTE_ROWS = 3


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


class BoardPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self.board = Board()
        self._legend = Legend(self.board)
        self._notes = Static(id="notes")
        self._banner = Static(id="banner")
        self._credit = self._status = Content()
        self._alone = False

    def compose(self) -> ComposeResult:
        yield self.board
        yield self._notes
        yield self._legend
        yield self._banner

    def introduce(self, collection: Collection, index: int, solved_by: Finder | None) -> None:
        level = collection.levels[index]
        title = level.title or f"Level {index + 1}"
        self.border_title = Content(
            printable(f"{index + 1}/{len(collection.levels)} {title} {TICKS[solved_by]}".rstrip())
        )
        self._credit = Content(printable(f"by {level.author}" if level.author else collection.title))
        self._notes.update(Content(printable(" ".join(level.notes[:600].split()))))
        self._show_subtitle()

    def share_rows(self, level: Level, height: int, *, alone: bool) -> int:
        """Returns the grid's rows. Notes give way to a level that fits without them.

        `alone` is for when the other panels are hidden: the legend and the notes go too.
        """
        rows = height - _BORDER_ROWS - (0 if alone else _LEGEND_ROWS)
        spare = rows - self.board.symmetry.size(level.height, level.width)[0]
        note_rows = _MOST_NOTE_ROWS if spare < 0 else min(spare - 1, _MOST_NOTE_ROWS)
        self._alone, self._legend.display = alone, not alone
        self._notes.display = bool(level.notes) and note_rows > 0 and not alone
        self._notes.styles.max_height = max(note_rows, 1)
        self._show_subtitle()
        return rows - (note_rows + 1 if self._notes.display else 0)

    def show(self, scene: Scene) -> None:
        self.board.show(scene)
        self._legend.explain(scene)

    def set_status(self, status: Content) -> None:
        """The gist of the side panels, which takes the credit's place while they are hidden."""
        self._status = status
        if self._alone:
            self._show_subtitle()

    def celebrate(self, headline: str = "", advice: str = "") -> None:
        """A banner over the legend. With no words, it goes."""
        if headline:
            self._banner.update(Content.assemble((headline, "bold"), "\n", advice), layout=False)
        if self._banner.display != bool(headline):
            self._banner.display = bool(headline)

    def _show_subtitle(self) -> None:
        parts = Content(TURN_WORDS[self.board.symmetry]), self._status if self._alone else self._credit
        self.border_subtitle = Content(" · ").join(part for part in parts if part)
