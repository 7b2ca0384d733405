"""The tab's own tiles: a cursor changes letters, marks bonuses and picks a tile to filter by."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.message import Message

from engine.ruzzle import Bonus, Square
from engine.ruzzle.board import BLOCKED
from engine.ruzzle.notation.bonus_layout import BONUS_DIGITS
from tui.commands import Command
from tui.ruzzle.board.tiles import Tiles

_CYCLE = (None, *Bonus)
_STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


class TilePicker(Tiles, can_focus=True):
    HELP = """Tiles

    A letter changes the tile under the cursor, which then moves on. A digit straight after it marks that
    same tile. For the other letter keys, press Escape first.

    Each tile shows its value. A click steps a tile through DL, TL, DW, TW and plain; a right click
    lists only the words that use it."""

    @dataclass
    class Marked(Message):
        square: Square
        bonus: Bonus | None

    @dataclass
    class Picked(Message):
        square: Square

    @dataclass
    class Typed(Message):
        square: Square
        text: str  # one letter or two, or BLOCKED

    _place: Square = (0, 0)
    _just_typed: Square | None = None
    _pair: str | None = None  # the letters so far, after an opening bracket

    def commands(self) -> Iterator[Command]:
        for keys, step in _STEPS.items():
            yield Command("Move", keys, "Move the cursor", partial(self._move, *step))
        for digit, bonus in BONUS_DIGITS.items():
            yield Command(
                str(bonus),
                digit,
                f"Mark as {bonus}",
                partial(self._toggle_bonus, bonus),
                family="Mark a bonus",
            )
        yield Command("Plain", "0 backspace delete", "Make the tile plain", partial(self._toggle_bonus, None))
        yield Command("Block", ". #", "Block this cell", self._block)
        yield Command("Two letters", "(", "Put the next two letters on one tile", self._begin_pair)
        yield Command("Its words", "enter space", "List only this tile's words, or all again", self._pick)
        yield Command("Words", "escape", "Go to the words", self._leave)

    @property
    def place(self) -> Square:
        return min(self._place[0], len(self.rows) - 1), min(self._place[1], len(self.rows[0]) - 1)

    def cursor(self) -> Square | None:
        return self.place if self.has_focus else None

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._go(self._place)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and character.isalpha())

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character.isalpha():
            event.stop()
            self._type((self._pair or "") + event.character, stay=self._pair == "")

    def _block(self) -> None:
        self._type(BLOCKED, stay=False)

    def _begin_pair(self) -> None:
        self._pair = ""

    def _type(self, text: str, *, stay: bool) -> None:
        """An unfinished board has no gaps, so past its end the next empty tile takes the letter."""
        faces, columns = [face for row in self.rows for face in row], len(self.rows[0])
        cell = min(self.place[0] * columns + self.place[1], sum(map(bool, faces)))
        square = divmod(cell, columns)
        self.post_message(self.Typed(square, text))
        self._go(square if stay else divmod(min(cell + 1, len(faces) - 1), columns))
        self._just_typed, self._pair = square, text if stay else None

    def _go(self, square: Square) -> None:
        self._place, self._just_typed, self._pair = square, None, None
        self.redraw()

    def _move(self, down: int, across: int) -> None:
        self._go(((self.place[0] + down) % len(self.rows), (self.place[1] + across) % len(self.rows[0])))

    def _toggle_bonus(self, bonus: Bonus | None) -> None:
        if bonus and self._just_typed:  # as in the entry, where the digit follows its letter
            self.post_message(self.Marked(self._just_typed, bonus))
        else:
            self.post_message(self.Marked(self.place, None if self.bonus.get(self.place) is bonus else bonus))
        self._go(self._place)

    def _pick(self) -> None:
        self.post_message(self.Picked(self.place))

    def _leave(self) -> None:
        self.screen.set_focus(self.screen.query_one("WordList"))

    def on_click(self, event: events.Click) -> None:
        square = self.square_at(event.x, event.y)
        if square is None or not self.rows[-1][-1]:
            return
        event.stop()
        self._go(square)
        if event.button == 1:
            following = (_CYCLE.index(self.bonus.get(square)) + 1) % len(_CYCLE)
            self.post_message(self.Marked(square, _CYCLE[following]))
        else:
            self._pick()
