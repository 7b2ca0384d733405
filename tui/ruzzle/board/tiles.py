"""The board's tiles, as large as there is room for, with a word's path traced on them."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from engine.ruzzle import Board, Bonus, Rules, Square
from engine.ruzzle.board import BLOCKED
from engine.ruzzle.languages import capitals
from engine.ruzzle.notation.bonus_layout import DIGIT_OF
from tui.theme import stylesheet
from tui.widgets.canvas import Canvas, CanvasView

_BLOCKED_FACE = "■"
_ARROWS = ("↖↑↗", "← →", "↙↓↘")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_PARTS = ("line", "empty", "plain", "first", "path", "arrow", "value", "cursor", "dl", "tl", "dw", "tw")
# Capitals for large tiles, drawn with half blocks: six rows of five dots.
# A row is the bits of one base-32 digit.
_DOTS = {
    "A": "ehhvhh", "B": "uhuhhu", "C": "ehgghe", "D": "uhhhhu", "E": "vguggv", "F": "vguggg", "G": "fggjhe",
    "H": "hhvhhh", "I": "e4444e", "J": "1111he", "K": "hisihh", "L": "gggggv", "M": "hrlhhh", "N": "hpljhh",
    "O": "ehhhhe", "P": "uhhugg", "Q": "ehhlid", "R": "uhhuih", "S": "fge11u", "T": "v44444", "U": "hhhhhe",
    "V": "hhhaa4", "W": "hhhlrh", "X": "ha4ahh", "Y": "hha444", "Z": "v248gv",
    "Æ": "fkkvkn", "Ø": "ejllpe", "Ł": "8aco8f",
    "Б": "vguhhu", "Г": "vggggg", "Д": "6aaavh", "Ж": "llelll", "З": "u1e11u", "И": "hjlphh", "Л": "79999h",
    "П": "vhhhhh", "У": "hhhf1u", "Ф": "4elle4", "Ц": "iiiiv1", "Ч": "hhhf11", "Ш": "lllllv", "Щ": "llllv1",
    "Ъ": "o8e99e", "Ы": "hhpllp", "Ь": "gguhhu", "Э": "u1f11u", "Ю": "iltlli", "Я": "fhhf9h",
    "Δ": "44aahv", "Θ": "ehvhhe", "Λ": "44aahh", "Ξ": "v0e00v", "Σ": "v848gv", "Ψ": "llle44", "Ω": "ehhhar",
}  # fmt: skip
_LOOKALIKES = str.maketrans("АВЕКМНОРСТХΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧ", "ABEKMHOPCTXABГEZHIKMNOПPTYФX")
# Two rows each. An accent takes the tile's spare line above the letter, or the one below.
_ABOVE = {
    "\u0300": "84", "\u0301": "24", "\u0302": "4a", "\u0303": "dm", "\u0306": "he", "\u0307": "40",
    "\u0308": "a0", "\u030a": "ea", "\u030c": "a4",
}  # fmt: skip
_BELOW = {"\u0326": "04", "\u0327": "4c", "\u0328": "23"}


@cache
def big_letter(letter: str) -> tuple[str, ...]:
    """Three lines, or five with an accent. A letter that has no large form stands small on the middle one."""
    parts = unicodedata.normalize("NFD", letter)
    dots, accent = _DOTS.get(parts[:1].translate(_LOOKALIKES)), parts[1:]
    if dots and accent in _ABOVE | _BELOW:
        return _lines(_ABOVE.get(accent, "00") + dots + _BELOW.get(accent, "00"))
    return _lines(dots) if dots and not accent else ("", letter, "")


def _lines(dots: str) -> tuple[str, ...]:
    rows = [int(digit, 32) for digit in dots]
    return tuple(
        "".join(" ▄▀█"[(upper >> bit & 1) * 2 + (lower >> bit & 1)] for bit in range(4, -1, -1))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )


class _Scale(NamedTuple):
    """A tile's size and the gaps beside and below it."""

    width: int
    height: int
    gap: int
    below: int = 1
    frame: int = 0  # 1 where the gaps are so narrow that lines must part the tiles

    def span(self, rows: int, columns: int) -> tuple[int, int]:
        across = columns * (self.width + self.gap) - self.gap
        down = rows * (self.height + self.below) - self.below
        return across + 2 * self.frame, down + 2 * self.frame


_SCALES = (
    _Scale(22, 10, 3),
    _Scale(11, 5, 3),
    _Scale(7, 3, 3),
    _Scale(7, 1, 3),
    _Scale(5, 1, 1, frame=1),
    _Scale(5, 1, 1, 0),
    _Scale(4, 1, 0, 0),
)


def tile_face(letter: str, rules: Rules | None = None) -> str:
    rules = rules or Rules()
    spelling = rules.spelling(letter)
    return _BLOCKED_FACE if letter == BLOCKED else capitals(spelling[0], rules.language) + spelling[1:]


def tile_rows(board: Board | None, rules: Rules | None = None) -> list[list[str]]:
    """What each tile shows; without a board, empty tiles."""
    return [[tile_face(letter, rules) for letter in row] for row in board.rows] if board else [[""] * 4] * 4


def big_face(face: str) -> tuple[str, ...]:
    """A second letter stands small at the foot of the first, since two large ones run into the edges."""
    lines = big_letter(face[0])
    if len(face) == 1:
        return lines
    foot = len(lines) // 2 + 1
    return tuple(f"{line:^5} {face[1] if at == foot else ' '}" for at, line in enumerate(lines))


def _doubled(face: Sequence[str]) -> tuple[str, ...]:
    """A large face at twice the size. A small letter in it stays small."""
    upper = {" ": "  ", "▄": "  ", "▀": "██", "█": "██"}
    lower = {" ": "  ", "▄": "██", "▀": "  ", "█": "██"}
    return tuple(
        "".join(half.get(sign, f"{sign} " if half is lower else "  ") for sign in line)
        for line in face
        for half in (upper, lower)
    )


class Tiles(CanvasView):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {f"tiles--{part}" for part in _PARTS}

    rows: Sequence[Sequence[str]] = tile_rows(None)
    path: Sequence[Square] = ()
    values: Mapping[str, int] = {}
    bonus: Mapping[Square, Bonus] = {}

    def show(self, rows: Sequence[Sequence[str]]) -> None:
        """An empty string is a tile with no letter yet."""
        self.rows = rows
        self.trace(())

    def trace(self, path: Sequence[Square]) -> None:
        self.path = path
        self.redraw()

    def mark(self, values: Mapping[str, int], bonus: Mapping[Square, Bonus]) -> None:
        """`values` are by a tile's face, with 0 for one that is unknown."""
        self.values, self.bonus = values, bonus
        self.redraw()

    def cursor(self) -> Square | None:
        return None

    def square_at(self, x: int, y: int) -> Square | None:
        scale, left, top = self._placing(*self.size)
        row, column = (y - top) // (scale.height + scale.below), (x - left) // (scale.width + scale.gap)
        return (row, column) if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]) else None

    def width_within(self, width: int, height: int) -> int:
        """How wide the board is drawn, given this much room."""
        return self._fit(width, height)[1]

    def _fit(self, room_across: int, room_down: int) -> tuple[_Scale, int, int]:
        for scale in _SCALES:
            width, height = scale.span(len(self.rows), len(self.rows[0]))
            if width <= room_across and height <= room_down:
                break
        return scale, width, height

    def _placing(self, room_across: int, room_down: int) -> tuple[_Scale, int, int]:
        """The scale, and where the first tile starts."""
        scale, width, height = self._fit(room_across, room_down)
        left, top = max(room_across - width, 0) // 2, max(room_down - height, 0) // 2
        return scale, left + scale.frame, top + scale.frame

    def draw(self, canvas: Canvas) -> None:
        scale, left, top = self._placing(canvas.width, canvas.height)
        if scale.frame:
            self._draw_lattice(canvas, left - 1, top - 1, scale)

        def corner(row: int, column: int) -> tuple[int, int]:
            return left + column * (scale.width + scale.gap), top + row * (scale.height + scale.below)

        for row, letters in enumerate(self.rows):
            for column in range(len(letters)):
                self._draw_tile(canvas, *corner(row, column), scale, (row, column))
        used: set[tuple[int, int]] = set()
        for start, end in pairwise(self.path if scale.below else ()):
            (x0, y0), (x1, y1) = corner(*start), corner(*end)
            x, y = (x0 + x1 + scale.width) // 2, (y0 + y1 + scale.height) // 2
            arrow = _ARROWS[end[0] - start[0] + 1][end[1] - start[1] + 1]
            canvas.write(x, y, "╳" if (x, y) in used else arrow, "tiles--arrow")
            used.add((x, y))

    def _draw_lattice(self, canvas: Canvas, left: int, top: int, scale: _Scale) -> None:
        last = 2 * len(self.rows)
        for y in range(last + 1):
            start, fill, joint, end = list({0: "╭─┬╮", last: "╰─┴╯"}.get(y, "│ ││" if y % 2 else "├─┼┤"))
            line = start + joint.join([fill * scale.width] * len(self.rows[0])) + end
            canvas.write(left, top + y, line, "tiles--line")

    def _draw_tile(self, canvas: Canvas, x: int, y: int, scale: _Scale, square: Square) -> None:
        letter = self.rows[square[0]][square[1]]
        letter = letter if cell_len(letter) == len(letter) else "?"
        step = self.path.index(square) + 1 if square in self.path else 0
        style = "tiles--" + ("first" if step == 1 else "path" if step else "plain" if letter else "empty")
        style = "tiles--cursor" if square == self.cursor() else style
        if letter == _BLOCKED_FACE:
            for line in range(scale.height):
                canvas.write(x, y + line, "╱" * scale.width, style.replace("plain", "empty"))
            return
        face = big_face(letter or "·") if scale.height >= 5 else (letter or "·",)
        face = _doubled(face) if scale.height >= 10 else face
        margin = [""] * ((scale.height - len(face)) // 2)
        for line, text in enumerate([*margin, *face, *margin]):
            canvas.write(x, y + line, text.center(scale.width), style)
        value = str(self.values[letter] or "?") if letter in self.values else ""
        muted = "tiles--value" if style == "tiles--plain" else style
        bonus = self.bonus.get(square)
        badge = f"tiles--{bonus}".lower()
        if scale.height > 1:
            canvas.write(x + 1, y, str(step or ""), style)
            canvas.write(x + scale.width - 1 - len(value), y + scale.height - 1, value, muted)
            canvas.write(x + scale.width - 2, y, bonus or "", badge)
            return
        # One line has room for one figure: the steps while a word is traced, and else the values.
        if scale.width >= 7:
            canvas.write(x, y, f"{step or '':>2}", style)
            canvas.write(x + scale.width - 1 - len(value), y, "" if self.path else value, muted)
            canvas.write(x + scale.width - 2 if step else x, y, bonus or "", badge)
            return
        figure = str(step or "").translate(_RAISED) if self.path else value.translate(_LOWERED)
        after = scale.width - 2
        canvas.write(x, y, (letter or "·").rjust(after).ljust(scale.width), style)
        canvas.write(x + after, y, figure, muted)
        if bonus and scale.width >= 5 and (scale.frame or len(letter) == 1):
            canvas.write(x, y - scale.frame, bonus, badge)
        elif bonus:
            canvas.write(x if len(letter) < scale.width - 2 else x + 3, y, DIGIT_OF[bonus], badge)
