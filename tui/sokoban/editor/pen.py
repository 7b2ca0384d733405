"""Changes the drawing, by keys and by mouse."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.errors import PuzzleError
from engine.sokoban import Draft, Piece, Square
from engine.sokoban.design.blocks import Block, LiftedBlock
from engine.sokoban.play.symmetry import Symmetry
from tui.commands import Command
from tui.sokoban.board.directions import STEPS, direction_commands, turn_commands
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.palette import PIECES, Palette

_Drawn = tuple[tuple[str, ...], Square]  # a drawing's rows and origin

_PUT = "Put or remove a piece"


class Pen:
    def __init__(
        self, canvas: Canvas, palette: Palette, on_change: Callable[[], None], on_error: Callable[[str], None]
    ) -> None:
        self.draft = Draft()
        self._canvas, self._palette = canvas, palette
        self._on_change, self._on_error = on_change, on_error
        self._removing = self._stroke_changed = False
        self._turns: dict[tuple[_Drawn, _Drawn], Symmetry] = {}  # so that undo and redo know a turn

    def commands(self) -> Iterator[Command]:
        yield from direction_commands("Cursor", "Move the cursor", self.move)
        yield from direction_commands("Line", "Draw a line", self.draw_line, shifted=True)
        yield Command("Draw", "space enter", "Draw with the brush", partial(self.toggle, self._palette.brush))
        for piece, (letter, symbol, _) in PIECES.items():
            keys, put = f"{letter} {symbol}", partial(self.toggle, piece)
            if piece is Piece.FLOOR:
                yield Command("Erase", f"{keys} delete backspace", "Erase", put)
            else:
                yield Command(piece.capitalize(), keys, f"Put or remove: {piece}", put, family=_PUT)
        yield Command(
            "Box on goal", "*", "Put a box on a goal", partial(self.put_on_goal, Piece.BOX), family=_PUT
        )
        yield Command(
            "Player on goal",
            "+",
            "Put the player on a goal",
            partial(self.put_on_goal, Piece.PLAYER),
            family=_PUT,
        )
        yield from turn_commands("drawing", self.turn)
        yield Command("Undo", "u", "Undo", partial(self.travel, Draft.undo), footer=2)
        yield Command("Redo", "y", "Redo", partial(self.travel, Draft.redo), footer=3)

    def move(self, way: str) -> None:
        (row, column), (down, across) = self._canvas.cursor, STEPS[way]
        self._canvas.move_to((row + down, column + across))

    def draw_line(self, way: str) -> None:
        start = self._canvas.cursor
        self.move(way)
        self._put([start, self._canvas.cursor], self._palette.brush)

    def toggle(self, piece: Piece) -> None:
        """Put the piece under the cursor or take it away, and make it the brush."""
        self._palette.take(piece)
        square = self._canvas.cursor
        self._put([square], piece, remove=self.draft.has(square, piece))

    def put_on_goal(self, piece: Piece) -> None:
        changed = self._put([self._canvas.cursor], Piece.GOAL)
        self._put([self._canvas.cursor], piece, joined=changed)

    def turn(self, symmetry: Symmetry) -> None:
        whole, before = Block.around(self.draft), self._drawn
        if self.change(LiftedBlock.of(self.draft, whole).turned(symmetry).drop):
            self._turns |= {(before, self._drawn): symmetry, (self._drawn, before): symmetry.inverse}
            self._canvas.follow_turn(whole, symmetry)

    def stroke(self, stroke: Canvas.Stroked) -> None:
        """A stroke that begins on the brush's own piece takes such pieces away."""
        piece = Piece.FLOOR if stroke.erases else self._palette.brush
        if stroke.begins:
            self._removing = piece is not Piece.PLAYER and self.draft.has(stroke.squares[0], piece)
            self._stroke_changed = False
        self._stroke_changed |= self._put(
            stroke.squares, piece, remove=self._removing, joined=self._stroke_changed
        )

    def change(self, edit: Callable[[Draft], bool]) -> bool:
        """`edit` says whether it changed anything, and so does this."""
        try:
            changed = edit(self.draft)
        except PuzzleError as error:
            self._on_error(str(error))
            return False
        if changed:
            self._on_change()
        return changed

    @property
    def _drawn(self) -> _Drawn:
        return self.draft.level.rows, self.draft.origin

    def travel(self, step: Callable[[Draft], bool]) -> None:
        """Undo or redo."""
        whole, before = Block.around(self.draft), self._drawn
        if self.change(step) and (symmetry := self._turns.get((before, self._drawn))):
            self._canvas.follow_turn(whole, symmetry)

    def _put(
        self, squares: list[Square], piece: Piece, *, remove: bool = False, joined: bool = False
    ) -> bool:
        return self.change(lambda draft: draft.put(squares, piece, remove=remove, joined=joined))
