"""A small board on which typing a letter locks a tile."""

from collections.abc import Iterator, Mapping
from functools import partial

from textual import events

from engine.errors import PuzzleError
from engine.ruzzle import Square, parse_locks
from engine.ruzzle.languages import lower
from engine.text import printable
from tui.commands import Command
from tui.ruzzle.board.tiles import tile_face
from tui.ruzzle.canvas import Canvas, CanvasView
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet

_TILE_WIDTH = 4
_FREE_SIGNS = " .-_?*"


class LockGrid(CanvasView, can_focus=True):
    DEFAULT_CSS = stylesheet(__file__)
    COMPONENT_CLASSES = {"lock-grid--free", "lock-grid--locked", "lock-grid--cursor"}

    def __init__(self, setup: Setup, locked: Mapping[Square, str]) -> None:
        super().__init__()
        self.locked = dict(locked)
        self._rules = setup.rules
        self._rows, self._columns = setup.size
        self._cell = 0
        self.styles.width, self.styles.height = self._columns * _TILE_WIDTH + 1, self._rows

    def commands(self) -> Iterator[Command]:
        yield Command("Left", "left", "Move between tiles", partial(self._step, -1))
        yield Command("Right", "right", "Move between tiles", partial(self._step, 1))
        yield Command("Up", "up", "Move between tiles", partial(self._step_row, -1))
        yield Command("Down", "down", "Move between tiles", partial(self._step_row, 1))
        yield Command("Back", "backspace", "Free this tile, or else the one before", self._free_backwards)
        yield Command("Free", "delete", "Free this tile", self._free)

    @property
    def _square(self) -> Square:
        return divmod(self._cell, self._columns)

    def put(self, locked: Mapping[Square, str]) -> None:
        self.locked = dict(locked)
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        for row in range(self._rows):
            for column in range(self._columns):
                tile = self.locked.get((row, column))
                face = tile_face(tile, self._rules) if tile else "·"
                style = "lock-grid--locked" if tile else "lock-grid--free"
                if self.has_focus and (row, column) == self._square:
                    canvas.write(column * _TILE_WIDTH, row, f"[{face}]", "lock-grid--cursor")
                else:
                    canvas.write(column * _TILE_WIDTH + 1, row, face, style)

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self._cell = event.y * self._columns + min(event.x // _TILE_WIDTH, self._columns - 1)
        self._step(0)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and (character.isalpha() or character in _FREE_SIGNS))

    def on_key(self, event: events.Key) -> None:
        if (typed := event.character) and (typed.isalpha() or typed in _FREE_SIGNS):
            event.stop()
            self._free()
            if typed.isalpha():
                self.locked[self._square] = lower(typed, self._rules.language)[0]
            self._step(1)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        try:
            size, locked = parse_locks(event.text, rules=self._rules)
            if size != (self._rows, self._columns):
                raise PuzzleError(f"that board is {size[0]}x{size[1]}, not {self._rows}x{self._columns}")
        except PuzzleError as error:
            self.notify(
                printable(str(error)), title="The locks are unchanged", severity="error", markup=False
            )
        else:
            self.put(locked)

    def _step(self, step: int) -> None:
        self._cell = max(0, min(self._cell + step, self._rows * self._columns - 1))
        self.redraw()

    def _step_row(self, step: int) -> None:
        if 0 <= self._square[0] + step < self._rows:
            self._step(step * self._columns)
        else:
            (self.screen.focus_next if step > 0 else self.screen.focus_previous)()

    def _free(self) -> None:
        self.locked.pop(self._square, None)
        self.redraw()

    def _free_backwards(self) -> None:
        if self._square not in self.locked:
            self._step(-1)
        self._free()
