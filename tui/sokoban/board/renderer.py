"""A scene as lines of styled cells, and the rulers beside it."""

from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.strip import Strip

from engine.sokoban import Square
from engine.sokoban.rules import neighbour
from tui.sokoban.board.art import ART
from tui.sokoban.board.painter import Look, Painter, Rgb
from tui.sokoban.board.projection import Projection, Scale
from tui.sokoban.board.scene import DEAD_TILES, Scene, Tile, turned_arrows

_PLAYERS = (Tile.PLAYER, Tile.PLAYER_ON_GOAL)


def painter_for(app: App[object]) -> Painter:
    return Painter(app.current_theme.dark, app.no_color or app.console.color_system == "standard")


@lru_cache(maxsize=4096)
def _style(colour: Rgb, ground: Rgb, *, bold: bool = False, reverse: bool = False) -> Style:
    return Style(
        color=Color.from_rgb(*colour),
        bgcolor=Color.from_rgb(*ground),
        bold=bold or None,
        reverse=reverse or None,
    )


@lru_cache(maxsize=4096)
def drawing(painter: Painter, look: Look, scale: int) -> list[list[Segment]]:
    """The lines of one square, from `NARROW` up."""
    reverse = painter.plain and look.wash == "cursor"
    lines = (
        (
            Segment(text, _style(colour, ground, bold=text not in " ▀", reverse=reverse))
            for text, colour, ground in row
        )
        for row in painter.cells(look, scale)
    )
    return [list(Segment.simplify(line)) for line in lines]


@lru_cache(maxsize=1024)
def half_cell(painter: Painter, upper: Look, lower: Look) -> Segment:
    return Segment("▀", _style(painter.dot(upper), painter.dot(lower)))


class Renderer:
    def __init__(self, scene: Scene, projection: Projection, painter: Painter, facing: str) -> None:
        self._scene, self._projection, self._painter = scene, projection, painter
        symmetry = projection.symmetry
        self._arrows, self._facing = turned_arrows(symmetry), symmetry.moves(facing)
        self._down = symmetry.inverse.moves("d")

    def line(self, y: int, start: int, end: int) -> Strip:
        """The cells from `start` up to `end`, which all lie in the drawing."""
        scale, painter, segments = self._projection.scale, self._painter, []
        first, (row, line) = start - start % scale.columns, divmod(y, max(scale, 1))
        for x in range(first, end, scale.columns):
            upper, lower = self._projection.squares_at(x, y)
            if scale is Scale.HALF:
                segments.append(half_cell(painter, self._look(upper, 0), self._look(lower, 0)))
            else:
                segments += drawing(painter, self._look(upper, row), scale)[line]
        return Strip(segments).simplify().crop(start - first, end - first)

    def _look(self, square: Square, row: int) -> Look:
        scene = self._scene
        tile = scene.tile(square)
        wash = "cursor" if square == scene.cursor else "lit" if scene.hides_light(square) else ""
        if tile is Tile.WALL:
            edge = neighbour(square, self._down) not in scene.level.walls
            return Look(tile, wash=wash, edge=edge, odd=bool(row % 2))
        if tile in _PLAYERS:
            dead = scene.marks.get(square) in DEAD_TILES
            return Look(tile, wash=wash, facing=self._facing, ground=ART[Tile.DEAD].ground if dead else "")
        odd = bool(ART[tile].sprite and sum(square) % 2)
        return Look(self._arrows.get(tile, tile), self._label(square), wash, odd=odd)

    def _label(self, square: Square) -> str:
        label, letter = self._scene.labels.get(square, "").strip(), self._scene.letters.get(square, "")
        scale = self._projection.scale
        # Without colour, a letter leaves a cell for the sign that tells a box from a goal.
        room = scale.columns - (self._painter.plain or scale > Scale.SMALL)
        return label + letter if len(label + letter) <= room else label


def row_ruler(projection: Projection, y: int) -> str:
    """The level's own number for the squares on this line, on one line of each."""
    rows = max(projection.scale, 1)
    square = projection.squares_at(0, y)[0]
    return str(square[projection.symmetry.transposed]) if y % rows == (rows - 1) // 2 else ""


def column_ruler(projection: Projection) -> dict[int, str]:
    """The level's own numbers for the columns, by cell: every one, second or fifth, as room allows."""
    columns, (width, _) = projection.scale.columns, projection.size
    digits = len(str(projection.sides[1] - 1))
    every = next(step for step in (1, 2, 5) if step * columns > digits or step == 5)
    ruler = {}
    for x in range(0, width, columns):
        number = projection.squares_at(x, 0)[0][not projection.symmetry.transposed]
        if number % every == 0:
            ruler[x + (columns - 1) // 2] = str(number)
    return ruler


def wall_ruler_style(painter: Painter) -> Style:
    """For numbers that are written on the outer wall."""
    return _style(painter.colour("white"), painter.colour("wall"))


def written_over(line: Strip, x: int, text: str, style: Style) -> Strip:
    parts = line.crop(0, x), Strip([Segment(text, style)]), line.crop(x + len(text))
    return Strip.join(parts).crop(0, line.cell_length)
