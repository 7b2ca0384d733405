"""The editor's way to the generator: what to ask of it, and what becomes of its level."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from engine.errors import PuzzleError
from engine.jobs import Limits, available_cores
from engine.sokoban import Draft, Level, Square
from engine.sokoban.design.blocks import Block
from engine.sokoban.design.generated import figures
from engine.text import plural
from tui.commands import Command
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.checks import Checks
from tui.sokoban.editor.generating import Generating
from tui.sokoban.modes.mode import Host
from tui.widgets.picker import Choice, Picker

if TYPE_CHECKING:
    from engine.sokoban import GeneratedLevel

_TYPED = re.compile(r"\s*([0-9]{1,4})\s*[xX× ]\s*([0-9]{1,4})(?:[\s,]+([0-9]{1,4})?[a-z\s]*)?")


class Dimensions(NamedTuple):
    size: tuple[int, int]
    boxes: int

    def __str__(self) -> str:
        return f"{self.size[0]}x{self.size[1]}, {plural(self.boxes, 'box')}"


_USUAL = Dimensions((8, 8), 3), Dimensions((7, 7), 2), Dimensions((9, 9), 4), Dimensions((8, 8), 6)
Wish = Dimensions | Literal["harder"]


class SizePicker(Picker[Wish]):
    HELP = """Generating

    Choose a line, or type rows x columns and a number of boxes, as in 9x12 4. The size counts the outer
    walls. To keep squares as they are while a drawing is made harder, lock them first with =."""

    def __init__(self, drawing: Level, locked: int, last: Dimensions | None) -> None:
        self._sizes = list(dict.fromkeys(filter(None, (last, *_USUAL))))
        choices = list(map(_new_level, self._sizes))
        if not drawing.problems:
            locks = f"{plural(locked, 'square')} locked" if locked else "= locks squares first"
            choices.insert(0, Choice("harder", "Make this level harder", locks))
        super().__init__("Generate", choices, placeholder="Or type a size and boxes, as in 9x12 4")

    def matching(self, typed: str) -> Sequence[Choice[Wish]]:
        if not (match := _TYPED.fullmatch(typed)):
            return super().matching(typed)
        size = int(match[1]), int(match[2])
        return [_new_level(Dimensions(size, int(match[3] or self._sizes[0].boxes)))]


def _new_level(dimensions: Dimensions) -> Choice[Wish]:
    return Choice(dimensions, f"A new level: {dimensions}")


class Editor(Protocol):
    host: Host
    canvas: Canvas

    @property
    def draft(self) -> Draft: ...

    def resume(self) -> None: ...

    def keep_copy(self) -> None: ...


class Generation:
    def __init__(self, editor: Editor, checks: Checks) -> None:
        self._editor, self._canvas, self._checks = editor, editor.canvas, checks
        self._last: Dimensions | None = None

    def commands(self) -> Iterator[Command]:
        yield Command("Generate", "G", "Generate a level, or make this one harder", self.ask, footer=2)
        yield Command("Lock", "=", "Lock this square against the generator, or unlock it", self._lock)

    def ask(self) -> None:
        picker = SizePicker(self._editor.draft.level, len(self._locked()), self._last)
        self._canvas.app.push_screen(picker, self._start)

    def _lock(self) -> None:
        self._canvas.toggle_locks([self._canvas.cursor])

    def _locked(self) -> frozenset[Square]:
        """As squares of the level. A lock beyond it holds nothing."""
        whole = Block.around(self._editor.draft)
        inside = filter(whole.__contains__, self._canvas.locked)
        return frozenset((row - whole.top, column - whole.left) for row, column in inside)

    def _start(self, wish: Wish | None) -> None:
        from engine.sokoban import Generator  # the first screen need not wait for it

        if wish is None:
            return
        start = self._editor.draft.level if wish == "harder" else None
        locked = self._locked() if start else frozenset()
        limits = Limits(threads=max(available_cores() - 1, 1))  # a core is left to the screen
        try:
            if isinstance(wish, Dimensions):
                generator, self._last = Generator(*wish, limits=limits), wish
            else:
                generator = Generator(start=start, locked=locked, avoid=filter(None, [start]), limits=limits)
        except PuzzleError as error:
            self._checks.say(f"Cannot generate: {error}.")
            return
        title = "Making it harder" if start else f"Generating {wish}"
        mode = self._editor.host.enter(Generating)
        mode.start(generator, title, start or Level(()), locked, partial(self._finish, start))

    def _finish(self, start: Level | None, outcome: "GeneratedLevel | str") -> None:
        draft = self._editor.draft
        if isinstance(outcome, str):
            self._editor.resume()
            self._checks.say(outcome)
            return
        self._editor.keep_copy()
        if start:
            draft.stamp(outcome.level.rows, draft.origin, erase=Block.around(draft))
        else:
            draft.redraw(Level(outcome.level.rows))
            self._canvas.locked = frozenset()
            self._canvas.cursor = draft.origin
            self._canvas.fit()
        self._editor.resume()
        self._checks.say(f"Accepted: {figures(outcome)[0]}. u brings back the drawing.", "$success")
