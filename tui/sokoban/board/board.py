"""The grid. It takes the largest scale that fits, and scrolls when none does."""

from dataclasses import dataclass

from rich.style import Style
from textual import events
from textual.geometry import Offset, Spacing
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.sokoban import Level, Square
from engine.sokoban.play.symmetry import IDENTITY
from tui.sokoban.board.directions import STEPS
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale, fit
from tui.sokoban.board.renderer import Renderer
from tui.sokoban.board.scene import Scene, Tile
from tui.theme import stylesheet

_LEFT_BUTTON = 1
_WHEEL_ROWS = 2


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
    COMPONENT_CLASSES = {f"tile--{tile}" for tile in Tile} | {"board--cursor"}
    HELP = """The grid

    The player pushes every box onto a goal, one box at a time, and pulls only in a reverse game. A box
    on a marked square can reach no goal: it is in a corner, on a wall that has no goal, or cut off in some
    other way. A frozen box can never move again.

    Click a square to walk there. Drag a box to send it, or click it and then where it should go. The
    wheel undoes and redoes. To scroll a large level, drag its floor, or hold ctrl or shift with the wheel.

    A tall level may fit better on its side: ) and ( turn the view, and the keys and the mouse follow it.
    Solutions, and squares named in words, stay those of the level itself.

    In the Game panel, Mine and Solver are the best counts so far, and Bound is the fewest pushes that
    this game can still end with."""

    scene: Scene | None = None
    scale = var(Scale.SMALL)
    dense = var(True, init=False)  # whether a level that does not fit may be drawn denser
    symmetry = var(IDENTITY, init=False)  # how the view is turned
    _projection = Projection(Level(()), Scale.SMALL)
    _press: Press | None = None
    _in_view: Square | None = None  # the square last revealed, which a new size must not hide

    @property
    def scales(self) -> tuple[Scale, ...]:
        """Those that the player's choice and the terminal allow."""
        if not self.dense:
            return FULL_SCALES
        few_colours = self.app.no_color or self.app.console.color_system == "standard"
        return (Scale.NARROW, *FULL_SCALES) if few_colours else tuple(Scale)

    @property
    def oversize_scale(self) -> Scale:
        """For a level that fits at none."""
        return Scale.SMALL

    def show(self, scene: Scene) -> None:
        before, self.scene = self.scene, scene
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

    def tile_style(self, tile: Tile) -> Style:
        return self.get_component_rich_style(f"tile--{tile}")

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

    def render_line(self, y: int) -> Strip:
        width, (left, top), size = self.size.width, self._origin, self._projection.size
        if self.scene is None or not 0 <= y - top < size.height:
            return Strip.blank(width, self.rich_style)
        cursor_style = self.get_component_rich_style("board--cursor")
        renderer = Renderer(self.scene, self._projection, self.tile_style, cursor_style)
        line = renderer.line(y - top, max(-left, 0), min(width - left, size.width))
        margin = Strip.blank(max(left, 0), self.rich_style)
        return Strip.join([margin, line]).adjust_cell_length(width, self.rich_style)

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
            self.scale, self.virtual_size = self._projection.scale, self._projection.size
            self.call_after_refresh(self._settle)
            self.refresh()

    def _settle(self) -> None:
        self.refresh_bindings()
        if self._in_view:
            self.reveal(self._in_view)

    @property
    def _origin(self) -> Offset:
        """Where the level's top left corner is drawn: centred if it fits."""
        room, needed = self.scrollable_content_region.size, self._projection.size
        margin = Offset(max(room.width - needed.width, 0) // 2, max(room.height - needed.height, 0) // 2)
        return margin - self.scroll_offset
