"""The grid. It takes the largest scale that fits, and scrolls when the smallest does not."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region, Size, Spacing
from textual.message import Message
from textual.reactive import var
from textual.scroll_view import ScrollView
from textual.strip import Strip

from engine.sokoban import Square
from tui.sokoban.board.art import SCALES, art
from tui.sokoban.board.scene import Scene, Tile
from tui.theme import stylesheet


class Board(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"tile--{tile}" for tile in Tile} | {"board--cursor"}
    HELP = """The grid

    The player pushes every box onto a goal, one box at a time, and can never pull. A box on a marked
    square can reach no goal: it is in a corner, on a wall that has no goal, or cut off in some other
    way. A frozen box can never move again.

    Click a square to walk there, or click a box and then where to send it. In the Game panel, Mine and
    Solver are the best counts so far, and Bound is the fewest pushes that this game can still end with."""

    class Clicked(Message):
        def __init__(self, square: Square) -> None:
            super().__init__()
            self.square = square

    scene: Scene | None = None
    scale = var(1)

    def show(self, scene: Scene) -> None:
        new_level = self.scene is None or self.scene.level is not scene.level
        before, self.scene = self.scene, scene
        if before and not new_level and (squares := scene.differences(before)) is not None:
            for square in squares:
                self.refresh(self._region_of(square).translate(self._origin))
            return
        if new_level:
            self._fit()
            self.scroll_to(0, 0, animate=False, immediate=True)
            self.call_after_refresh(self._reveal_player)
        self.refresh()

    def reveal(self, square: Square) -> None:
        if self.max_scroll_x or self.max_scroll_y:
            region = self._region_of(square).grow(Spacing(3, 6, 3, 6))
            self.scroll_to_region(region, animate=False, force=True, immediate=True)

    def pan(self, rows: int, columns: int) -> None:
        """Scroll by half a view each way given."""
        width, height = self.size
        self.scroll_relative(columns * (width // 4) * 2, rows * (height // 2), animate=False, immediate=True)

    def _region_of(self, square: Square) -> Region:
        scale = self.scale
        return Region(2 * scale * square[1], scale * square[0], 2 * scale, scale)

    def tile_style(self, tile: Tile) -> Style:
        return self.get_component_rich_style(f"tile--{tile}")

    @property
    def _cursor_style(self) -> Style:
        return self.get_component_rich_style("board--cursor")

    def square_at(self, offset: Offset) -> Square:
        """It may lie outside the level."""
        x, y = offset - self._origin
        return y // self.scale, x // (2 * self.scale)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            self.post_message(self.Clicked(self.square_at(offset)))

    def on_resize(self) -> None:
        self._fit()

    def _reveal_player(self) -> None:
        if self.scene and self.scene.position.player:
            self.reveal(self.scene.position.player)

    def _fit(self) -> None:
        if self.scene is None:
            return
        level, room = self.scene.level, self.content_region.size
        fitting = [s for s in SCALES if 2 * s * level.width <= room.width and s * level.height <= room.height]
        self.scale = max(fitting, default=1)
        self.virtual_size = Size(2 * self.scale * level.width, self.scale * level.height)

    @property
    def _origin(self) -> Offset:
        """Where the level's top left corner is drawn: centred if it fits."""
        room, needed = self.scrollable_content_region.size, self.virtual_size
        margin = Offset(max(room.width - needed.width, 0) // 2, max(room.height - needed.height, 0) // 2)
        return margin - self.scroll_offset

    def render_line(self, y: int) -> Strip:
        width, scene, origin = self.size.width, self.scene, self._origin
        row, line = divmod(y - origin.y, self.scale)
        if scene is None or not 0 <= row < scene.level.height:
            return Strip.blank(width, self.rich_style)
        tile_width = 2 * self.scale
        first, hidden = divmod(max(-origin.x, 0), tile_width)
        segments = [Segment(" " * max(origin.x, 0), self.rich_style)]
        styles: dict[Tile, Style] = {}
        for column in range(first, min(first + width // tile_width + 2, scene.level.width)):
            tile = scene.tile((row, column))
            shade = scene.tint((row, column)) or tile
            style = styles.get(shade) or styles.setdefault(shade, self.tile_style(shade))
            drawing = art(tile, self.scale, line)
            if not line and len(label := scene.labels.get((row, column), "")) <= tile_width:
                drawing = label + drawing[len(label) :]
            if (row, column) == scene.cursor:
                drawing, style = drawing.replace("█", "▒"), self._cursor_style
            segments.append(Segment(drawing, style))
        return Strip(segments).simplify().crop_extend(hidden, hidden + width, self.rich_style)
