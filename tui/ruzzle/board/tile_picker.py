"""The tab's own tiles: a cursor or the mouse marks bonuses on them, and picks one to filter by."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.message import Message

from engine.ruzzle import Bonus, Square
from tui.commands import Command
from tui.ruzzle.board.tiles import Tiles
from tui.ruzzle.board.typed_board import BONUS_DIGITS

_CYCLE = (None, *Bonus)
_STEPS = {"left h": (0, -1), "right l": (0, 1), "up k": (-1, 0), "down j": (1, 0)}


class TilePicker(Tiles, can_focus=True):
    HELP = """Tiles

    Each tile shows its value. A click steps a tile through DL, TL, DW, TW and plain; a right click
    lists only the words that use it."""

    @dataclass
    class Marked(Message):
        square: Square
        bonus: Bonus | None

    @dataclass
    class Picked(Message):
        square: Square

    _place: Square = (0, 0)

    def commands(self) -> Iterator[Command]:
        for keys, step in _STEPS.items():
            yield Command("Move", keys, "Move the cursor", partial(self._move, *step))
        for digit, bonus in BONUS_DIGITS.items():
            yield Command(str(bonus), digit, f"Mark as {bonus}", partial(self._toggle_bonus, bonus))
        yield Command("Plain", "0 backspace delete", "Make the tile plain", partial(self._toggle_bonus, None))
        yield Command("Its words", "enter space", "List only this tile's words, or all again", self._pick)
        yield Command("Words", "escape", "Go to the words", self._leave)

    @property
    def place(self) -> Square:
        return min(self._place[0], len(self.rows) - 1), min(self._place[1], len(self.rows[0]) - 1)

    def cursor(self) -> Square | None:
        return self.place if self.has_focus else None

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self.redraw()

    def _move(self, down: int, across: int) -> None:
        self._place = (self.place[0] + down) % len(self.rows), (self.place[1] + across) % len(self.rows[0])
        self.redraw()

    def _toggle_bonus(self, bonus: Bonus | None) -> None:
        self.post_message(self.Marked(self.place, None if self.bonus.get(self.place) is bonus else bonus))

    def _pick(self) -> None:
        self.post_message(self.Picked(self.place))

    def _leave(self) -> None:
        self.screen.set_focus(self.screen.query_one("WordList"))

    def on_click(self, event: events.Click) -> None:
        square = self.square_at(event.x, event.y)
        if square is None or not self.rows[-1][-1]:
            return
        event.stop()
        self._place = square
        if event.button == 1:
            following = (_CYCLE.index(self.bonus.get(square)) + 1) % len(_CYCLE)
            self.post_message(self.Marked(square, _CYCLE[following]))
        else:
            self._pick()
        self.redraw()
