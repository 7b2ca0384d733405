"""A level as an image of the board's own art, redrawn square by square."""

from collections.abc import Collection
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from engine.sokoban import Level, Square
from engine.sokoban.rules import neighbour
from tui.sokoban.board.art import ART, SIDES
from tui.sokoban.board.painter import Look, Painter, Rgb
from tui.sokoban.board.scene import DEAD_TILES, Scene, Tile

SPRITE_SIDE = max(SIDES)
_INK_STEPS = 3  # of a letter's soft edge: so few that every tile fits one GIF palette


class Canvas:
    def __init__(self, level: Level, painter: Painter, side: int) -> None:
        """`side` is a square's, in pixels."""
        self._painter, self._side = painter, side
        self._image = Image.new("P", (level.width * side, level.height * side))
        self._palette: dict[Rgb, int] = {}
        self._tiles: dict[Look, Image.Image] = {}

    @property
    def palette(self) -> bytes:
        """It only grows, so it serves for all that was drawn before."""
        return b"".join(map(bytes, self._palette))

    def draw_all(self, scene: Scene) -> Image.Image:
        image, _ = self.draw(scene, list(product(range(scene.level.height), range(scene.level.width))))
        image.putpalette(self.palette)
        return image

    def draw(self, scene: Scene, squares: Collection[Square]) -> tuple[Image.Image, tuple[int, int]]:
        """Returns the part of the image that holds these squares, and its top left corner."""
        side = self._side
        for row, column in squares:
            look = _look(scene, (row, column))
            if look not in self._tiles:
                self._tiles[look] = self._tile(look)
            self._image.paste(self._tiles[look], (column * side, row * side))
        rows, columns = zip(*squares, strict=True)
        corner = min(columns) * side, min(rows) * side
        return self._image.crop((*corner, (max(columns) + 1) * side, (max(rows) + 1) * side)), corner

    def _tile(self, look: Look) -> Image.Image:
        pixels = self._painter.pixels(look, SPRITE_SIDE)
        sprite = b"".join(bytes(colour) for row in pixels for colour in row)
        tile = Image.frombytes("RGB", (SPRITE_SIDE, SPRITE_SIDE), sprite)
        tile = tile.resize((self._side, self._side), Image.Resampling.NEAREST)
        if look.label or ART[look.tile].mark:
            tile.paste(self._painter.ink(look, SPRITE_SIDE), mask=self._writing(look))
        channels = tile.tobytes()
        colours = zip(channels[::3], channels[1::3], channels[2::3], strict=True)
        indexes = bytes(self._palette.setdefault(colour, len(self._palette)) for colour in colours)
        return Image.frombytes("P", tile.size, indexes)

    def _writing(self, look: Look) -> Image.Image:
        """The tile's mark and label, as a mask."""
        side, art = self._side, ART[look.tile]
        mask = Image.new("L", (side, side))
        pen = ImageDraw.Draw(mask)
        if look.tile in DEAD_TILES:  # Pillow's font has no middle dot
            near, far = side * 7 // 16, side * 9 // 16
            pen.rectangle((near, near, far, far), 255)
            return mask
        text = art.mark + look.label
        room = 0.5 if art.sprite == "goal" else 0.7
        font = ImageFont.load_default(side * room * min(0.85, 1.4 / len(text)))
        left, top, right, bottom = pen.textbbox((0, 0), text, font)
        x, y = (side - left - right) / 2, (side * 7 / 8 - top - bottom) / 2
        for shift in range(1 + side // 32):  # the font has no bold
            pen.text((x + shift - side // 64, y), text, 255, font)
        return mask.point(lambda share: round(share * _INK_STEPS / 255) * 255 // _INK_STEPS)


def _look(scene: Scene, square: Square) -> Look:
    tile = scene.tile(square)
    if tile is Tile.WALL:
        return Look(tile, edge=neighbour(square, "d") not in scene.level.walls)
    if ART[tile].sprite == "player":
        ground = ART[Tile.DEAD].ground if scene.marks.get(square) in DEAD_TILES else ""
        return Look(tile, facing=scene.last_move.lower() or "d", ground=ground)
    return Look(tile, scene.letters.get(square, ""))
