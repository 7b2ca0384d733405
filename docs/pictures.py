"""Renews the manual's pictures: drives the app by its keys in a scratch home, and draws what it shows."""

import argparse
import asyncio
import os
import tempfile
import time
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.pilot import Pilot

from engine.sokoban import solve
from engine.sokoban.library.catalog import open_source
from tui.app import PuzzleApp
from tui.widgets.job_runner import JobRunner

Colour = tuple[int, int, int]
Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a cell

COLUMNS, ROWS = 120, 36
WIDTH, HEIGHT, FONT_SIZE = 9, 18, 15  # of a cell, in pixels
MOST_GIF_BYTES = 1_000_000
COLLECTION, STILL_LEVEL, PLAYED_LEVEL = "microban", 5, 2
BOARD = "t2rsn1o3h4eic3inve2ade"
ARROWS = {"l": "left", "u": "up", "r": "right", "d": "down"}

_QUADRANTS = {"▖": "c", "▗": "d", "▘": "a", "▙": "acd", "▚": "ad", "▛": "abc", "▜": "abd", "▝": "b"}
_QUADRANTS |= {"▞": "bc", "▟": "bcd", "▀": "ab", "▐": "bd"}
_CORNERS = {"a": (0, 0), "b": (0.5, 0), "c": (0, 0.5), "d": (0.5, 0.5)}
BLOCKS: dict[str, list[Box]] = {
    **{chr(0x2580 + eighths): [(0, 1 - eighths / 8, 1, 1)] for eighths in range(1, 9)},
    **{chr(0x2590 - eighths): [(0, 0, eighths / 8, 1)] for eighths in range(1, 8)},
    **{
        sign: [(x, y, x + 0.5, y + 0.5) for x, y in map(_CORNERS.__getitem__, parts)]
        for sign, parts in _QUADRANTS.items()
    },
    "▔": [(0, 0, 1, 1 / 8)],
    "▕": [(7 / 8, 0, 1, 1)],
}
SHADES = {"░": 64, "▒": 128, "▓": 192}
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))  # by bit


def line_arms(sign: str) -> dict[str, int]:
    """The thickness of a box line in each direction, read from its name. Other signs have none."""
    name = unicodedata.name(sign, "")
    if not name.startswith("BOX DRAWINGS") or any(kind in name for kind in ("DOUBLE", "DASH", "DIAGONAL")):
        return {}
    arms, thickness = {}, 1
    for part in name.replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT").split(" AND "):
        thickness = 3 if "HEAVY" in part else 1 if "LIGHT" in part else thickness
        arms |= {word: thickness for word in part.split() if word in ("UP", "DOWN", "LEFT", "RIGHT")}
    return arms


@cache
def shape(sign: str, font: ImageFont.FreeTypeFont) -> Image.Image:
    """A sign's ink. Blocks, lines and dots are drawn, since a font's would leave gaps between cells."""
    mask = Image.new("L", (WIDTH * max(cell_len(sign), 1), HEIGHT), SHADES.get(sign, 0))
    pen, x, y = ImageDraw.Draw(mask), WIDTH // 2, HEIGHT // 2
    if sign in BLOCKS:
        for box in BLOCKS[sign]:
            mask.paste(255, [round(share * side) for share, side in zip(box, mask.size * 2, strict=True)])
    elif sign in "╭╮╰╯":
        left = x if sign in "╭╰" else x - 2 * WIDTH
        top = y if sign in "╭╮" else y - 2 * HEIGHT
        pen.rounded_rectangle((left, top, left + 2 * WIDTH, top + 2 * HEIGHT), radius=x, outline=255)
    elif arms := line_arms(sign):
        ends = {"UP": (x, 0), "DOWN": (x, HEIGHT), "LEFT": (0, y), "RIGHT": (WIDTH, y)}
        for arm, thickness in arms.items():
            pen.line([(x, y), ends[arm]], 255, thickness)
    elif "⠀" <= sign <= "⣿":
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if ord(sign) >> bit & 1:
                left, top = 1 + column * WIDTH // 2, 1 + row * HEIGHT // 4
                pen.rectangle((left, top, left + 1, top + 1), 255)
    elif sign not in SHADES:
        pen.text((0, 0), sign, 255, font)
    return mask


def colours(style: Style) -> tuple[Colour, Colour]:
    ink = tuple(style.color.get_truecolor()) if style.color else (255, 255, 255)
    paper = tuple(style.bgcolor.get_truecolor(foreground=False)) if style.bgcolor else (0, 0, 0)
    ink, paper = (paper, ink) if style.reverse else (ink, paper)
    return tuple((2 * a + b) // 3 for a, b in zip(ink, paper, strict=True)) if style.dim else ink, paper


class Camera:
    """Presses keys and takes pictures. It waits on the app's work, never on its words."""

    def __init__(self, pilot: Pilot, fonts: list[ImageFont.FreeTypeFont], frames: list) -> None:
        self._app, self._fonts, self._frames = pilot.app, fonts, frames

    async def press(self, *keys: str, searching: bool = False) -> None:
        """Pilot's own `press` waits for the process to idle, which a search never lets it."""
        for key in keys:
            self._app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.until(lambda: searching or not self._busy())

    async def until(self, condition: Callable[[], object], seconds: float = 120) -> None:
        """It has to hold for a while, since one piece of work may lead to another."""
        deadline, held = time.monotonic() + seconds, 0
        while held < 8:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The app did not come to rest. It shows:\n{self._text()}")
            await asyncio.sleep(0.04)
            held = held + 1 if condition() and not self._app.message_queue_size else 0

    def _busy(self) -> bool:
        return bool(self._app.typed_ahead) or any(runner.busy for runner in self._app.screen.query(JobRunner))

    def _text(self) -> str:
        return "\n".join(strip.text for strip in self._app.screen._compositor.render_strips())

    def picture(self) -> Image.Image:
        for folder in (os.environ["PUZZLETUI_HOME"], Path.home(), Path(__file__).resolve().parents[1]):
            if f"{folder}{os.sep}" in self._text():
                raise ValueError(f"The screen shows a path of this machine:\n{self._text()}")
        image = Image.new("RGB", (self._app.size.width * WIDTH, self._app.size.height * HEIGHT))
        for row, strip in enumerate(self._app.screen._compositor.render_strips()):
            x, y = 0, row * HEIGHT
            for segment in strip:
                style = segment.style or Style()
                ink, paper = colours(style)
                end = x + segment.cell_length * WIDTH
                image.paste(paper, (x, y, end, y + HEIGHT))
                if style.underline:
                    image.paste(ink, (x, y + HEIGHT - 2, end, y + HEIGHT - 1))
                for sign in segment.text:
                    image.paste(ink, (x, y), shape(sign, self._fonts[bool(style.bold)]))
                    x += cell_len(sign) * WIDTH
        return image

    def film(self, seconds: float) -> None:
        self._frames.append((self.picture(), round(seconds * 1000)))


def save_animation(frames: list[tuple[Image.Image, int]], path: Path) -> None:
    """With one palette and no dithering, each frame stores only what changed."""
    images, durations = zip(*frames, strict=True)
    width, height = images[0].size
    sheet = Image.new("RGB", (width, height * len(images)))
    for index, image in enumerate(images):
        sheet.paste(image, (0, index * height))
    sheet = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    first, *rest = (sheet.crop((0, top, width, top + height)) for top in range(0, sheet.height, height))
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    if (size := path.stat().st_size) >= MOST_GIF_BYTES:
        raise ValueError(f"{path.name} has {size:,} bytes. Film fewer frames.")


async def show_sokoban(camera: Camera, solution: str, folder: Path) -> None:
    await camera.press("g")
    await camera.press(*str(STILL_LEVEL))
    await camera.press("enter")
    camera.picture().save(folder / "sokoban.png", optimize=True)
    await camera.press("g")
    await camera.press(*str(PLAYED_LEVEL))
    await camera.press("enter")
    camera.film(1.5)
    for move in solution.lower():
        await camera.press(ARROWS[move])
        camera.film(0.2)
    camera.film(1.5)


async def show_ruzzle(camera: Camera, folder: Path) -> None:
    await camera.press("f3")
    for start in range(0, len(BOARD), 4):
        await camera.press(*BOARD[start : start + 4])
        camera.film(0.25)
    await camera.press("escape")
    for _ in range(3):
        await camera.press("down")
        camera.film(0.8)
    await camera.press("f5", searching=True)
    for _ in range(8):
        await asyncio.sleep(1)
        camera.film(0.4)
    camera.film(1.5)
    camera.picture().save(folder / "ruzzle.png", optimize=True)


async def take_pictures(fonts: list[ImageFont.FreeTypeFont], folder: Path) -> None:
    opened, frames = open_source(COLLECTION), []
    solution = solve(opened[1].level(PLAYED_LEVEL), optimal="moves").solution
    async with PuzzleApp([opened]).run_test(size=(COLUMNS, ROWS)) as pilot:
        camera = Camera(pilot, fonts, frames)
        await camera.until(lambda: pilot.app.focused)
        await show_sokoban(camera, solution, folder)
        await show_ruzzle(camera, folder)
    save_animation(frames, folder / "tour.gif")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", help="a monospaced font's file (default: the system's DejaVu Sans Mono)")
    parser.add_argument("--folder", type=Path, default=Path(__file__).parent, help="where the pictures go")
    options = parser.parse_args()
    names = [options.font] * 2 if options.font else ["DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf"]
    try:
        fonts = [ImageFont.truetype(name, FONT_SIZE) for name in names]
    except OSError:
        parser.error(f"cannot read the font {names[0]}. Name a monospaced one with --font.")
    options.folder.mkdir(parents=True, exist_ok=True)
    # The board's art follows the terminal's colours, which the pictures must not.
    os.environ.pop("NO_COLOR", None)
    os.environ.update(TERM="xterm-256color", COLORTERM="truecolor")
    with tempfile.TemporaryDirectory() as home:
        os.environ["PUZZLETUI_HOME"] = home
        asyncio.run(take_pictures(fonts, options.folder))


if __name__ == "__main__":
    main()
