"""A square as coloured pixels or cells. It needs no terminal, so it serves for picture files too."""

from dataclasses import dataclass
from typing import NamedTuple

from tui.sokoban.board.art import ART, BRICKS, COLOURS, PLAYER_SIGNS, SPRITES
from tui.sokoban.board.scene import Tile

Rgb = tuple[int, ...]
_SHADES = {"l": ("white", 0.25), "x": ("white", 0), "m": ("black", 0.25), "d": ("black", 0.52)}
_WASH = 0.45
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class Look(NamedTuple):
    """All that decides how a square is drawn."""

    tile: Tile
    label: str = ""
    wash: str = ""  # a colour laid thinly over it
    facing: str = "d"  # the player's, as a LURD letter
    edge: bool = False  # of a wall: no wall is below it
    odd: bool = False  # of a wall, its row; of a piece, its place on a chequerboard
    ground: str = ""  # in place of the tile's own


class Cell(NamedTuple):
    text: str
    colour: Rgb
    ground: Rgb


def _blend(under: Rgb, over: Rgb, share: float) -> Rgb:
    return tuple(round(a + (b - a) * share) for a, b in zip(under, over, strict=True))


def _is_bright(colour: Rgb) -> bool:
    red, green, blue = colour
    return 0.3 * red + 0.59 * green + 0.11 * blue > 125


@dataclass(frozen=True)
class Painter:
    dark: bool = True
    plain: bool = False  # for a terminal with few colours or none, where shapes must tell everything

    def colour(self, name: str) -> Rgb:
        return tuple(bytes.fromhex(COLOURS[name][not self.dark][1:]))

    def pixels(self, look: Look, side: int) -> list[list[Rgb]]:
        """Without its mark and label. `side` is one of the art's `SIDES`."""
        return [[self._paint(look, pixel) for pixel in row] for row in _sprite(look, side)]

    def ink(self, look: Look, side: int) -> Rgb:
        """For what is written in the middle of its `pixels`."""
        return self._ink(look, _sprite(look, side)[(side - 1) // 2][side // 2])

    def dot(self, look: Look) -> Rgb:
        """The square as one pixel."""
        sprite = ART[look.tile].sprite
        if sprite == "goal":  # enough to see, and unlike a box on it
            return _blend(self._paint(look, "."), self._paint(look, "x"), 0.35)
        return self._paint(look, "x" if sprite else ".")

    def cells(self, look: Look, scale: int) -> list[list[Cell]]:
        """`scale` rows of twice as many cells, or one cell at 0."""
        return [self._sign(look, scale)] if scale <= 1 else self._picture(look, scale)

    def _sign(self, look: Look, scale: int) -> list[Cell]:
        art = ART[look.tile]
        text = art.small if scale else art.narrow
        if scale and art.sprite == "player":
            text = PLAYER_SIGNS[look.facing].replace("☻", art.narrow)
        colour, ground = self._paint(look, "x"), self._paint(look, ".")
        if art.sprite == "wall" and not self.plain:
            text = "▄▄" if look.edge else BRICKS[look.odd] if scale else " "
            text, colour, ground = text[: scale + 1], self._paint(look, "d" if look.edge else "m"), colour
        elif art.sprite == "player":  # the brightest square of a dark board, and the darkest of a light one
            colour, ground = (
                self._paint(look, "d" if self.dark else "w"),
                self._paint(look, "w" if self.dark else "m"),
            )
        elif art.sprite == "full crate":  # light on dark, so that it is no plain box in grey
            colour, ground = self.colour("white"), self._paint(look, "m")
        elif art.sprite == "crate":
            colour, ground = self.colour("black"), colour
        if look.odd and art.sprite != "wall":  # or neighbours would run together
            ground = _blend(
                ground,
                self.colour("black" if art.sprite == "full crate" else "white"),
                0.2 if "crate" in art.sprite else 0.04,
            )
        if scale and 0 < len(look.label) <= 2:
            text = text[: 2 - len(look.label)] + look.label
        cells = [Cell(character, colour, ground) for character in text]
        if scale and len(look.label) == 1 and not self.plain:
            if look.tile is Tile.BOX:
                return [cells[1], Cell("▐", self._paint(look, "m"), ground)]
            if look.tile is Tile.GOAL:  # the sign leads, or a room of goals would read as text
                return [cells[0], Cell(look.label, _blend(ground, colour, 0.7), ground)]
        return cells

    def _picture(self, look: Look, scale: int) -> list[list[Cell]]:
        art, side = ART[look.tile], 2 * scale
        sprite = _sprite(look, side)
        rows = [
            [self._cell(look, *pair) for pair in zip(upper, lower, strict=True)]
            for upper, lower in zip(sprite[::2], sprite[1::2], strict=True)
        ]
        text = (art.mark + look.label if len(art.mark + look.label) <= side - 2 else look.label)[:side]
        text = text or art.mark
        if self.plain and look.tile is Tile.PLAYER_ON_GOAL:
            text = text or ART[Tile.GOAL].narrow
        row = (scale - 1) // 2
        beside = (art.sprite, scale) == ("goal", 2)  # the smallest goal is too small to write on
        for column, character in enumerate(text, 0 if beside else (side - len(text)) // 2):
            pixel = "." if beside or self.plain else sprite[2 * row + 1][column]
            rows[row][column] = Cell(character, self._ink(look, pixel), self._paint(look, pixel))
        return rows

    def _ink(self, look: Look, pixel: str) -> Rgb:
        if pixel == ".":
            return self._paint(look, "x")
        return self.colour("black" if _is_bright(self._paint(look, pixel)) else "white")

    def _cell(self, look: Look, upper: str, lower: str) -> Cell:
        if self.plain:
            halves = _HALVES[upper.isupper(), lower.isupper()]
            text = ART[Tile.WALL].narrow if look.tile is Tile.WALL else halves
            ink = self.colour("cursor") if ART[look.tile].sprite == "player" else self._paint(look, "x")
            return Cell(text, ink, self._paint(look, "."))
        above, below = self._paint(look, upper), self._paint(look, lower)
        return Cell(" " if above == below else "▀", above, below)

    def _paint(self, look: Look, pixel: str) -> Rgb:
        art, pixel = ART[look.tile], pixel.lower()
        if pixel in _SHADES:
            towards, share = _SHADES[pixel]
            colour = _blend(self.colour(art.colour), self.colour(towards), share)
        else:
            colour = self.colour(
                {".": look.ground or art.ground, "s": "skin", "k": "black", "w": "white"}[pixel]
            )
        return _blend(colour, self.colour(look.wash), _WASH) if look.wash else colour


def _sprite(look: Look, side: int) -> tuple[str, ...]:
    name = ART[look.tile].sprite
    if name == "player":
        name = f"player {look.facing}"
    elif look.edge:
        name = "wall's edge"
    return SPRITES[name, side] if name else ("." * side,) * side
