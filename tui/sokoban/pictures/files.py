"""A position as a PNG, and moves as a GIF that plays them."""

from io import BytesIO

from PIL import GifImagePlugin, Image, PngImagePlugin

from engine.sokoban import Level, LevelError, MovesError, Position
from engine.sokoban.rules import count_pushes
from engine.text import plural, printable
from tui.sokoban.board.painter import Painter
from tui.sokoban.pictures.canvas import SPRITE_SIDE, Canvas
from tui.sokoban.pictures.scenes import MAX_ANALYSED_BOXES, Style, following, opening, still

MAX_MOVES = 10_000
MAX_MARKED_WORK = 2_000_000  # pushes times squares: each push is analysed anew
MAX_LETTERED_SIDE = 128  # in squares
_LETTERED_PIXELS = 32  # the least side of a square that bears a letter
# In pixels: the side of a square at most, and the side of the picture that squares shrink to fit.
_PNG_SIDES, _GIF_SIDES = (64, 2048), (48, 800)
_START_MS, _MOVE_MS, _END_MS = 1000, 120, 2500
_KEEP_FRAME = 1  # GIF's disposal method, by which the next frame is drawn over this one


def png(level: Level, position: Position, style: Style, last_move: str = "") -> bytes:
    canvas = _canvas(level, style, *_PNG_SIDES)
    credits = PngImagePlugin.PngInfo()
    for key, text in (("Title", level.title), ("Author", level.author)):
        if text:
            credits.add_itxt(key, printable(text)[:200])
    file = BytesIO()
    canvas.draw_all(still(level, position, style, last_move)).save(file, "PNG", pnginfo=credits)
    return file.getvalue()


def gif(level: Level, moves: str, style: Style) -> bytes:
    """One frame for the start, and one for each move. `moves` are legal, with their pushes in upper case.

    Pillow's own writer keeps every frame whole. Here each is encoded at once, and only where it has changed.
    """
    _require_within_limits(level, moves, style)
    canvas, start = _canvas(level, style, *_GIF_SIDES), opening(level, moves, style)
    first = canvas.draw_all(start)
    frames = [_frame(first, (0, 0), _START_MS)]
    for number, (scene, changed) in enumerate(following(start, moves, style), 1):
        frames.append(_frame(*canvas.draw(scene, changed), _END_MS if number == len(moves) else _MOVE_MS))
    first.putpalette(canvas.palette)
    header, _ = GifImagePlugin.getheader(first, info={"loop": 0})
    return b"".join([*header, *frames, b";"])


def _require_within_limits(level: Level, moves: str, style: Style) -> None:
    if len(moves) > MAX_MOVES:
        raise MovesError(f"{len(moves):,} moves are too many for a GIF; the limit is {MAX_MOVES:,}")
    most, pushes = MAX_MARKED_WORK // (level.height * level.width), count_pushes(moves)
    if (style.marks or style.assignment) and pushes > most:
        raise MovesError(
            f"{plural(pushes, 'push')} are too many for a GIF with marks or the assignment; "
            f"on a board of this size the limit is {most:,}"
        )


def _frame(image: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
    parts = GifImagePlugin.getdata(image, corner, duration=milliseconds, disposal=_KEEP_FRAME)
    return b"".join(parts)


def _canvas(level: Level, style: Style, largest: int, room: int) -> Canvas:
    squares = max(level.height, level.width)
    if style.assignment and (squares > MAX_LETTERED_SIDE or level.box_count > MAX_ANALYSED_BOXES):
        raise LevelError(
            f"the board is {level.height}x{level.width}, with {plural(level.box_count, 'box')}; "
            f"the limit for a picture of the assignment is {MAX_LETTERED_SIDE}x{MAX_LETTERED_SIDE}, "
            f"with {MAX_ANALYSED_BOXES:,}"
        )
    fitting = min(room // squares // SPRITE_SIDE * SPRITE_SIDE, largest)
    least = _LETTERED_PIXELS if style.assignment else SPRITE_SIDE
    return Canvas(level, Painter(style.dark), max(fitting, least))
