"""The entry and the tiles that it fills."""

from collections.abc import Mapping

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Vertical

from engine.ruzzle import Board, Bonus, Game, Square, interpret_board
from engine.ruzzle.languages import folding_notice
from engine.ruzzle.notation.entry import write_tiles
from tui.ruzzle.board.entry import BoardInput, TypedBoard
from tui.ruzzle.board.tile_picker import TilePicker
from tui.ruzzle.board.tiles import tile_face
from tui.theme import stylesheet

_SMALL_TILES, _SMALL_PANEL = 25, 29  # the widths with 4x4 tiles of one line
_FRAME = 4  # the border and the padding


class BoardPanel(Vertical):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self, text: str = "") -> None:
        super().__init__(classes="panel")
        self.input = BoardInput(text)
        self.tiles = TilePicker()
        self._room = 0

    def compose(self) -> ComposeResult:
        yield self.input
        yield self.tiles

    def show(self, typed: TypedBoard) -> None:
        entry, (height, width), rules = typed.entry, typed.size, self.input.rules
        self.input.set_class(entry.mistaken, "-mistaken")
        letters = entry.board.letters if entry.board else entry.letters
        faces = [tile_face(letter, rules) for letter in letters] + [""] * height * width
        self.tiles.show([faces[row * width : (row + 1) * width] for row in range(height)])
        valued = any(map(rules.tile_value, letters))
        values = {tile_face(letter, rules): rules.tile_value(letter) for letter in letters if valued}
        self.tiles.mark(values, typed.bonus)
        count = f"{height}x{width}" if entry.board else f"{len(letters)}/{height * width}"
        shortest = f" · {rules.shortest}+" if rules.min_length else ""
        self.border_title = f"{rules.game.title()} {count} · {rules.language}{shortest}"
        self._label()
        self.fit(self._room)

    def fit(self, room: int) -> None:
        """Take as much of this width as the largest tiles that fit need."""
        self._room = room
        tiles = self.tiles.width_within(room - _FRAME, self.tiles.size.height)
        width = min(tiles + _FRAME + 2, room) if tiles > _SMALL_TILES else _SMALL_PANEL
        if width != self.outer_size.width:
            self.styles.width = width

    def on_resize(self) -> None:
        self._label()
        self.fit(self._room)

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _label(self) -> None:
        if not self.has_focus_within:
            self.border_subtitle = "i edit · g tiles"
        elif self.screen.focused is self.tiles:
            ruzzle = self.input.rules.game is Game.RUZZLE
            self.border_subtitle = "A-Z letter · " + ("1-4 bonus" if ruzzle else "esc words")
        elif self.input.rules.game is Game.RUZZLE and not self.input.typed.entry.board:
            self.border_subtitle = (
                "bonus: " * (self.outer_size.width > _SMALL_PANEL + 2) + "1 DL 2 TL 3 DW 4 TW"
            )
        else:
            self.border_subtitle = "↓ words"

    @on(TilePicker.Marked)
    def _mark(self, message: TilePicker.Marked) -> None:
        typed = self.input.typed
        if self.input.rules.game is not Game.RUZZLE:
            self.notify("Boggle has no bonus tiles.")
        elif not self.tiles.rows[message.square[0]][message.square[1]]:
            self.notify("Type the tile's letter first.", severity="warning")
        else:
            marks = {**typed.bonus, message.square: message.bonus}
            self._rewrite(typed, typed.entry.letters, {at: mark for at, mark in marks.items() if mark})

    @on(TilePicker.Typed)
    def _change_tile(self, message: TilePicker.Typed) -> None:
        typed, tile = self.input.typed, interpret_board(f"({message.text})", rules=self.input.rules).letters
        if len(tile) != 1:
            self.notify(f"{message.text} cannot be one tile.", severity="warning", markup=False)
            return
        if notice := folding_notice(message.text, self.input.rules.language):
            self.notify(notice, markup=False)
        letters, cell = typed.entry.letters, message.square[0] * typed.size[1] + message.square[1]
        self._rewrite(typed, letters[:cell] + tile + letters[cell + 1 :], typed.entry.bonus)

    def _rewrite(self, typed: TypedBoard, tiles: str, bonus: Mapping[Square, Bonus]) -> None:
        rows, columns = typed.size
        if typed.entry.mistaken:
            self.notify(f"Mend the entry first: {typed.entry.hint}", severity="warning", markup=False)
        elif len(tiles) == rows * columns:
            self.input.put(Board.from_letters(tiles, columns=columns), bonus)
        else:
            self.input.write(write_tiles(tiles, bonus, columns))

    def on_click(self) -> None:
        self.input.focus()
