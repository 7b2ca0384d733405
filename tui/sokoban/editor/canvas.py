"""The editor's grid: a window on a plane without edges, which holds still while the drawing grows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from engine.sokoban import Draft, Square
from engine.sokoban.design.blocks import Block, LiftedBlock
from engine.sokoban.play.symmetry import Symmetry
from tui.sokoban.board.painter import Look
from tui.sokoban.board.projection import FULL_SCALES
from tui.sokoban.board.renderer import drawing, painter_for
from tui.sokoban.board.scene import DEAD_TILES, Scene, Tile

_LEAST_ROOM = 9  # squares each way, so that a new drawing has space to grow
_MIDDLE_BUTTON, _RIGHT_BUTTON = 2, 3
_BARE_TILES = (Tile.OUTSIDE, Tile.FLOOR, Tile.WALL, *DEAD_TILES)
_SYMBOL_TILES = {
    " ": Tile.OUTSIDE,
    "#": Tile.WALL,
    "$": Tile.BOX,
    ".": Tile.GOAL,
    "*": Tile.BOX_HOME,
    "@": Tile.PLAYER,
    "+": Tile.PLAYER_ON_GOAL,
}


class Canvas(Widget, can_focus=True):
    DEFAULT_CSS = """
    Canvas { width: 1fr; height: 1fr; display: none; }
    Canvas > .canvas--dot { color: $foreground 22%; }
    """
    COMPONENT_CLASSES = {"canvas--dot"}
    HELP = """The editor

    Draw anywhere: the board grows as you go. A piece's key puts it under the cursor, or takes it away
    again, and makes it the brush. A box or the player can share a square with a goal. Click or drag to
    draw with the brush, and with the right button to erase. Paste a board to work on it. A drawing is
    kept until you save it or throw it away.

    Select a block with v, or by a drag with ctrl, alt or the middle button. Drag it to move it, and with
    the right button to copy it. It replaces whatever it lands on.

    Checks follows each change. It warns if the drawing duplicates a level in your library, even one that
    is turned, mirrored or decorated otherwise."""

    cursor_shown = True
    block: Block | None = None  # the one selected, or where the lifted one would land
    lifted: LiftedBlock | None = None
    locked: frozenset[Square] = frozenset()  # against the generator

    @dataclass
    class Stroked(Message):
        squares: list[Square]
        begins: bool
        erases: bool

    @dataclass
    class BlockDragged(Message):
        """The mouse selects a block, or carries one."""

        square: Square
        begins: bool = False
        ends: bool = False
        copies: bool = False

    def __init__(self, owner: Widget) -> None:
        """It tells `owner` what the mouse draws."""
        super().__init__(classes="panel")
        self.cursor: Square = (0, 0)
        self.scale = 1
        self.corner: Square = (0, 0)  # the square at the top left
        self._owner = owner
        self._draft = Draft()
        self._scene = Scene(self._draft.level, self._draft.level.start)
        self._dragging: int | None = None  # the button that is down
        self._dragging_block = False

    def show(self, draft: Draft, marks: Mapping[Square, Tile]) -> None:
        new, self._draft = draft is not self._draft, draft
        level, (top, left) = draft.level, draft.origin
        self._scene = Scene(level, level.start, marks)
        if new:
            row, column = level.start.player or (level.height // 2, level.width // 2)
            self.cursor = top + row, left + column
        if new or (self._dragging is None and self._best_scale() < self.scale):
            self.fit()
        self.move_to(self.cursor)

    def toggle_locks(self, squares: Iterable[Square]) -> None:
        """Lock them all, unless all are locked."""
        chosen = frozenset(squares)
        self.locked = self.locked - chosen if chosen <= self.locked else self.locked | chosen
        self.refresh()

    def follow_turn(self, whole: Block, symmetry: Symmetry) -> None:
        """The cursor and the locks keep their squares of a drawing that filled `whole` before the turn."""
        self.locked = frozenset(whole.square_after(symmetry, square) for square in self.locked)
        if symmetry.transposed:
            self.fit()
        self.move_to(whole.square_after(symmetry, self.cursor))

    def fit(self) -> None:
        """Centre the drawing, at the largest scale that leaves room around it."""
        self.scale = self._best_scale()
        level, (top, left), (rows, columns) = self._draft.level, self._draft.origin, self._room(self.scale)
        self.corner = top - (rows - level.height) // 2, left - (columns - level.width) // 2

    def move_to(self, square: Square) -> None:
        self.cursor = row, column = square
        if self._dragging is None:
            (top, left), (rows, columns) = self.corner, self._room(self.scale)
            self.corner = min(max(top, row - rows + 1), row), min(max(left, column - columns + 1), column)
        level, (top, left) = self._draft.level, self._draft.origin
        self.border_subtitle = f"({row - top},{column - left}) of {level.height}x{level.width}"
        self.refresh()

    def tile(self, square: Square) -> Tile:
        if self.lifted and (symbol := self.lifted.symbol(square)):
            return _SYMBOL_TILES[symbol]
        row, column = square[0] - self._draft.origin[0], square[1] - self._draft.origin[1]
        tile, rows = self._scene.tile((row, column)), self._scene.level.rows
        # A position has one player, but a pasted board may have more.
        if 0 <= row < len(rows) and 0 <= column < len(rows[row]):
            return {"@": Tile.PLAYER, "+": Tile.PLAYER_ON_GOAL}.get(rows[row][column], tile)
        return tile

    def render_line(self, y: int) -> Strip:
        scale, (top, left) = self.scale, self.corner
        row, line = divmod(y, scale)
        dot = self.get_component_rich_style("canvas--dot")
        painter, segments = painter_for(self.app), []
        for column in range(self._room(scale)[1] + 1):
            look = self._look((top + row, left + column))
            if look == Look(Tile.OUTSIDE):
                segments.append(Segment(("" if line else "˙").ljust(2 * scale), dot))
            else:
                segments += drawing(painter, look, scale)[line]
        return Strip(segments).simplify().crop_extend(0, self.size.width, self.rich_style)

    def on_resize(self) -> None:
        self.fit()
        self.move_to(self.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if square := self._square_at(event):
            self._dragging = event.button
            self.capture_mouse()
            held = event.ctrl or event.meta
            self._dragging_block = bool(self.block or held or event.button == _MIDDLE_BUTTON)
            if self._dragging_block:
                self._drag_block(square, begins=True, copies=held or event.button == _RIGHT_BUTTON)
            else:
                self._stroke([square], begins=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging is not None and (square := self._square_at(event)) and square != self.cursor:
            if self._dragging_block:
                self._drag_block(square)
                return
            # A quick drag skips squares.
            (row, column), down, across = self.cursor, square[0] - self.cursor[0], square[1] - self.cursor[1]
            length = max(abs(down), abs(across))
            parts = (step / length for step in range(1, length + 1))
            self._stroke([(row + round(down * part), column + round(across * part)) for part in parts])

    def on_mouse_up(self) -> None:
        if self._dragging_block:
            self._drag_block(self.cursor, ends=True)
        self._dragging, self._dragging_block = None, False
        self.release_mouse()

    on_hide = on_mouse_up

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._pan(2, sideways=event.shift)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._pan(-2, sideways=event.shift)

    def _pan(self, step: int, *, sideways: bool) -> None:
        top, left = self.corner
        self.corner = (top, left + step) if sideways else (top + step, left)
        self.refresh()

    def _stroke(self, squares: list[Square], *, begins: bool = False) -> None:
        self.move_to(squares[-1])
        self._owner.post_message(self.Stroked(squares, begins=begins, erases=self._dragging == _RIGHT_BUTTON))

    def _drag_block(self, square: Square, **phase: bool) -> None:
        self.move_to(square)
        self._owner.post_message(self.BlockDragged(square, **phase))

    def _look(self, square: Square) -> Look:
        """Locks and the block have signs, so that they show without colour too."""
        tile, label, wash = self.tile(square), "", ""
        if self.block and square in self.block:
            label, wash = "∙" * (tile in _BARE_TILES), "lit"
        if square in self.locked:
            label = "┼┼" if tile in _BARE_TILES else "┼"
        if square == self.cursor and self.cursor_shown:
            wash = "cursor"
        if tile is not Tile.WALL:
            return Look(tile, label, wash)
        row, column = square
        edge = self.tile((row + 1, column)) is not Tile.WALL
        return Look(tile, label.replace("┼", "╋"), wash, edge=edge, odd=bool(row % 2))

    def _square_at(self, event: events.MouseEvent) -> Square | None:
        offset = event.get_content_offset(self)
        if offset is None:
            return None
        return self.corner[0] + offset.y // self.scale, self.corner[1] + offset.x // (2 * self.scale)

    def _room(self, scale: int) -> tuple[int, int]:
        return max(self.size.height // scale, 1), max(self.size.width // (2 * scale), 1)

    def _best_scale(self) -> int:
        level = self._draft.level
        height, width = (max(side + 2, _LEAST_ROOM) for side in (level.height, level.width))
        return max(
            (s for s in FULL_SCALES if height <= self._room(s)[0] and width <= self._room(s)[1]), default=1
        )
