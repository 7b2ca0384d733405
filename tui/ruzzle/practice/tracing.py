"""A round's tiles, on which the mouse traces a word by a drag or by one click a tile."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from textual import events
from textual.message import Message

from engine.ruzzle import Board, Bonus, Game, Rules, Square
from engine.ruzzle.board import BLOCKED
from tui.ruzzle.board.tiles import Tiles, tile_face, tile_rows
from tui.widgets.canvas import Canvas


class RoundTiles(Tiles):
    board: Board | None = None

    def show_board(self, board: Board, rules: Rules, bonus: Mapping[Square, Bonus]) -> None:
        valued = board.letters if rules.game is Game.RUZZLE and not rules.unvalued(board.letters) else ""
        self.board = board
        self.show(tile_rows(board, rules))
        self.mark(
            {tile_face(tile, rules): rules.tile_value(tile) for tile in valued if tile != BLOCKED}, bonus
        )


class TracingTiles(RoundTiles):
    @dataclass
    class Traced(Message):
        path: tuple[Square, ...]
        finished: bool

    COMPONENT_CLASSES = {"tiles--spent"}

    accepting = False
    picked: tuple[Square, ...] = ()
    _spent: Container[Square] = ()
    _pressed = _dragged = _finishing = False

    def dim(self, spent: Container[Square]) -> None:
        self._spent = spent
        self.redraw()

    def draw(self, canvas: Canvas) -> None:
        """A spent tile lights up as any other in a path, since a bonus word may need it."""
        super().draw(canvas)
        if not self._spent:
            return
        scale, left, top = self._placing(canvas.width, canvas.height)
        for y, cells in enumerate(canvas.cells):
            row = (y - top) // (scale.height + scale.below)
            for x, (sign, style) in enumerate(cells):
                square = row, (x - left) // (scale.width + scale.gap)
                if style in ("tiles--plain", "tiles--value") and square in self._spent:
                    cells[x] = sign, "tiles--spent"

    def keep_to_board(self, width: int, height: int) -> None:
        """Of this much room, take no more height than the board needs, so that what follows is close."""
        self.styles.max_height = self._fit(width, height)[2] + 1

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.accepting or (square := self._under(event)) is None:
            return
        self._pressed, self._dragged = True, False
        self._finishing = self.picked[-1:] == (square,)
        self.capture_mouse()
        if not self._reach(square):
            self._pick((square,))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        square = self._under(event) if self._pressed and self.accepting else None
        if square and self.picked[-1:] != (square,) and self._reach(square):
            self._dragged = True

    def on_mouse_up(self) -> None:
        if self._pressed:
            self._pressed = False
            self.release_mouse()
            if self.accepting and (self._dragged or self._finishing):
                self.post_message(self.Traced(self.picked, finished=True))
                self.picked = ()

    def _under(self, event: events.MouseEvent) -> Square | None:
        """The gaps belong to no tile, so that a diagonal drag does not catch the tiles beside it."""
        x, y = event.screen_offset - self.content_region.offset
        scale, left, top = self._placing(*self.size)
        across, down = (x - left) % (scale.width + scale.gap), (y - top) % (scale.height + scale.below)
        square = self.square_at(x, y) if across < scale.width and down < scale.height else None
        return square if square and self.board and self.board[square] != BLOCKED else None

    def _reach(self, square: Square) -> bool:
        """Go on to a neighbour, or back to a tile of the path."""
        if square in self.picked:
            self._pick(self.picked[: self.picked.index(square) + 1])
        elif self.picked and max(abs(a - b) for a, b in zip(square, self.picked[-1], strict=True)) == 1:
            self._pick((*self.picked, square))
        else:
            return False
        return True

    def _pick(self, path: tuple[Square, ...]) -> None:
        self.picked = path
        self.post_message(self.Traced(path, finished=False))
