"""The grid. It takes the largest scale that fits, and scrolls when none does."""

from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Spacing
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.sokoban import Level, Square
from engine.sokoban.play.symmetry import IDENTITY
from tui.sokoban.board.directions import STEPS
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale, fit
from tui.sokoban.board.renderer import (
    Renderer,
    column_ruler,
    painter_for,
    row_ruler,
    wall_ruler_style,
    written_over,
)
from tui.sokoban.board.scene import Scene, Tile
from tui.theme import stylesheet

_LEFT_BUTTON = 1
_WHEEL_ROWS = 2
_BLANK = (Tile.WALL, Tile.OUTSIDE, Tile.FLOOR)
_WAYS = {step: way for way, step in STEPS.items()}


@dataclass
class Clicked(Message):
    square: Square


@dataclass
class Dragged(Message):
    """The box or the player on `start` is now over `square`."""

    start: Square
    square: Square
    begins: bool = False
    dropped: bool = False


@dataclass
class Wheeled(Message):
    step: int  # -1 is up, and goes back


@dataclass
class Press:
    """The left button while it is down."""

    start: Square
    on_piece: bool  # if not, a drag scrolls the view
    pointer: Offset  # on the screen, where it was last
    square: Square
    dragged: bool = False


class Board(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {"board--ruler"}
    HELP = """The grid

    The player pushes every box onto a goal, one box at a time, and pulls only in a reverse game. A box
    on a dotted square can reach no goal: it is in a corner, on a wall that has no goal, or cut off in some
    other way. Point at a square, with the mouse or the cursor, to see which. A frozen box can never move
    again. A box bears the letter of the goal that it is assigned to. The rulers give (row,column).

    Click a square to walk there. Drag a box to send it, or click it and then where it should go. The
    wheel undoes and redoes. To scroll a large level, drag its floor, or hold ctrl or shift with the wheel.

    A tall level may fit better on its side: ) and ( turn the view, and the keys and the mouse follow it.
    Solutions, and squares named in words, stay those of the level itself.

    In the Game panel, Mine and Solver are the best counts so far, and Fewest is filled in once it
    is proven."""

    scene: Scene | None = None
    scale = var(Scale.SMALL)
    dense = var(True, init=False)  # whether a level that does not fit may be drawn denser
    symmetry = var(IDENTITY, init=False)  # how the view is turned
    pointed_at = var("", init=False)  # the square under the cursor or the mouse, in words
    _hovered: Square | None = None
    _facing = "d"
    _ground = _ruler = Style()
    _projection = Projection(Level(()), Scale.SMALL)
    _press: Press | None = None
    _in_view: Square | None = None  # the square last revealed, which a new size must not hide

    def __init__(self, *, rulers: bool = False) -> None:
        super().__init__()
        self._rulers = rulers

    @property
    def scales(self) -> tuple[Scale, ...]:
        """Those that the player's choice and the terminal allow."""
        if not self.dense:
            return FULL_SCALES
        return (Scale.NARROW, *FULL_SCALES) if painter_for(self.app).plain else tuple(Scale)

    @property
    def oversize_scale(self) -> Scale:
        """For a level that fits at none."""
        return Scale.SMALL

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
        self._face(before, scene)
        self._describe()
        if before is None or before.level is not scene.level:
            self._in_view = scene.position.player
            self._let_go()
            self._fit()
            self.scroll_to(0, 0, animate=False, immediate=True)
        elif bool(before.labels) != bool(scene.labels):
            self._fit()
        elif (squares := scene.differences(before)) is not None:
            for square in squares:
                self.refresh(self._projection.region_of(square).translate(self._origin))
            return
        self.refresh()

    def reveal(self, square: Square) -> None:
        self._in_view = square
        if self.max_scroll_x or self.max_scroll_y:
            region = self._projection.region_of(square).grow(Spacing(3, 6, 3, 6))
            self.scroll_to_region(region, animate=False, force=True, immediate=True)

    def reveal_player(self) -> None:
        if self.scene and (player := self.scene.position.player):
            self.reveal(player)

    def pan(self, way: str) -> None:
        """Scroll by half a view. `way` is a LURD letter."""
        (rows, columns), (width, height) = STEPS[way], self.size
        self._scroll_by(Offset(columns * (width // 4) * 2, rows * (height // 2)))

    def square_at(self, offset: Offset) -> Square:
        """It may lie outside the level. Of two squares in one cell, it is the one likelier to be meant."""
        squares, scene = self._projection.squares_at(*(offset - self._origin)), self.scene
        if scene is None:
            return squares[0]
        kinds = scene.position.boxes, scene.level.goals, scene.lights, scene.level.floor
        return max(squares, key=lambda square: [square in kind for kind in kinds])

    def on_resize(self) -> None:
        self._fit()

    def watch_dense(self) -> None:
        self._fit()

    def watch_symmetry(self) -> None:
        self._let_go()
        self._fit()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.scene and event.button == _LEFT_BUTTON:
            square, position = self._square_under(event), self.scene.position
            on_piece = square in position.boxes or square == position.player
            self._press = Press(square, on_piece, event.screen_offset, square)
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._drag(event)
        else:  # the button came up unseen, outside the terminal
            self._let_go()
        self._hovered = self._square_under(event)
        self._describe()

    def on_leave(self) -> None:
        self._hovered = None
        self._describe()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._drag(event)
        press = self._press
        self._let_go()
        if press and not press.dragged:
            self.post_message(Clicked(press.start))
        elif press and press.on_piece:
            self.post_message(Dragged(press.start, press.square, dropped=True))

    def on_hide(self) -> None:
        self._let_go()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual works a style out afresh from all the widget's ancestors, which is too slow for each line.
        self._ground, self._ruler = self.rich_style, self.get_component_rich_style("board--ruler")
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        width, (left, top), size = self.size.width, self._origin, self._projection.size
        parts = []
        if self.scene and 0 <= y - top < size.height:
            renderer = Renderer(self.scene, self._projection, painter_for(self.app), self._facing)
            margin = Strip.blank(max(left, 0), self._ground)
            parts = [margin, renderer.line(y - top, max(-left, 0), min(width - left, size.width))]
        line = Strip.join(parts).adjust_cell_length(width, self._ground)
        return self._with_rulers(line, y, left, top) if self.scene and self._rulers else line

    def _with_rulers(self, line: Strip, y: int, left: int, top: int) -> Strip:
        """They lie beside the level, or else on its outer wall, or along the edge of a scrolled view."""
        projection, digits = self._projection, self._projection.ruler_width
        if y == max(top - 1, 0):
            if top < 0:
                line = Strip.blank(line.cell_length, self._ground)
            for x, number in column_ruler(projection).items():
                if 0 <= left + x <= line.cell_length - len(number):  # part of a number would be another
                    line = self._numbered(line, Offset(left + x, y), number, on_wall=not top)
        elif 0 <= y - top < projection.size.height:
            number_text = row_ruler(projection, y - top)
            if left < projection.margin.width:
                return written_over(line, 0, number_text.rjust(digits), self._ruler_style(on_wall=False))
            x = max(left - digits - 1, 0) + digits - len(number_text)
            line = self._numbered(line, Offset(x, y), number_text, on_wall=left < digits)
        return line

    def _numbered(self, line: Strip, at: Offset, number: str, *, on_wall: bool) -> Strip:
        """On the level's edge a number gives way to the cursor, and to the pieces of a level that is open."""
        if on_wall and (scene := self.scene):
            for x in range(len(number)):
                square = self.square_at(at + Offset(x, 0))
                if square == scene.cursor or scene.tile(square) not in _BLANK:
                    return line
        return written_over(line, at.x, number, self._ruler_style(on_wall=on_wall)) if number else line

    def _ruler_style(self, *, on_wall: bool) -> Style:
        return wall_ruler_style(painter_for(self.app)) if on_wall else self._ruler

    def _face(self, before: Scene | None, scene: Scene) -> None:
        """The player faces its last move or, where the scene does not tell it, the way that it just went."""
        then, now = before and before.level is scene.level and before.position.player, scene.position.player
        went = _WAYS.get((now[0] - then[0], now[1] - then[1]), self._facing) if then and now else "d"
        self._facing = scene.last_move.lower() or went

    def _describe(self) -> None:
        square = self.scene and (self.scene.cursor or self._hovered)
        self.pointed_at = self.scene.describe(square) if self.scene and square else ""

    def _drag(self, event: events.MouseEvent) -> None:
        press = self._press
        if not press or event.screen_offset == press.pointer:
            return
        moved, press.pointer = event.screen_offset - press.pointer, event.screen_offset
        if not press.on_piece and (self.max_scroll_x or self.max_scroll_y):
            press.dragged = True
            self._scroll_by(-moved)
        elif (square := self._square_under(event)) != press.square:
            if press.on_piece:
                self.post_message(Dragged(press.start, square, begins=not press.dragged))
            press.square, press.dragged = square, True

    def _let_go(self) -> None:
        if self._press:
            self._press = None
            self.release_mouse()

    def _wheel(self, event: events.MouseEvent, step: int) -> None:
        event.stop().prevent_default()
        if event.shift:
            self._scroll_by(Offset(2 * _WHEEL_ROWS * step, 0))
        elif event.ctrl or event.meta or self._press:
            self._scroll_by(Offset(0, _WHEEL_ROWS * step))
        else:
            self.post_message(Wheeled(step))

    def _square_under(self, event: events.MouseEvent) -> Square:
        return self.square_at(event.screen_offset - self.content_region.offset)

    def _scroll_by(self, cells: Offset) -> None:
        self.scroll_relative(*cells, animate=False, immediate=True)

    def _fit(self) -> None:
        if scene := self.scene:
            scales = FULL_SCALES if scene.labels else self.scales  # a label needs two cells
            room = self.content_region.size
            self._projection = fit(scene.level, room, scales, self.oversize_scale, symmetry=self.symmetry)
            self.scale, self.virtual_size = (
                self._projection.scale,
                self._projection.size + self._projection.margin,
            )
            self.call_after_refresh(self._settle)
            self.refresh()

    def _settle(self) -> None:
        self.refresh_bindings()
        if self._in_view:
            self.reveal(self._in_view)

    @property
    def _spare(self) -> Offset:
        room, needed = self.scrollable_content_region.size, self._projection.size
        return Offset(max(room.width - needed.width, 0), max(room.height - needed.height, 0))

    @property
    def _origin(self) -> Offset:
        """Where the level's top left corner is drawn: centred if it fits."""
        spare, projection = self._spare, self._projection
        if not self._rulers:
            return Offset(spare.x // 2, spare.y // 2) - self.scroll_offset
        left = max(spare.x // 2, min(spare.x, projection.ruler_width), projection.margin.width)
        top = max(spare.y // 2, min(spare.y, 1), projection.margin.height)
        return Offset(left, top) - self.scroll_offset
