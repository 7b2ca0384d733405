"""Selects a block of the drawing, by keys and by mouse, and moves, copies, turns or erases it."""

from collections.abc import Iterator
from functools import partial

from engine.sokoban import Draft, Square
from engine.sokoban.design.blocks import Block, LiftedBlock
from engine.sokoban.play.symmetry import Symmetry
from tui.commands import Command
from tui.sokoban.board.directions import direction_commands, turn_commands
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.editor.palette import Palette
from tui.sokoban.editor.pen import Pen

_TURN_HINTS = {") (": "turn", "| _": "mirror, flip"}
_SELECTING_HINTS = {
    "arrows": "or a drag: select",
    "m": "move, or drag it",
    "c": "copy, or right-drag it",
    "x =": "erase, lock",
    **_TURN_HINTS,
    "a": "select all",
    "esc": "back to drawing",
}
_CARRYING_HINTS = {"arrows": "or a drag: carry it", **_TURN_HINTS, "enter": "drop it", "esc": "put it back"}


class Selection:
    """While the canvas has a block, its commands take the place of the editor's."""

    def __init__(self, canvas: Canvas, palette: Palette, pen: Pen) -> None:
        self._canvas, self._palette, self._pen = canvas, palette, pen
        self._anchor: Square = (0, 0)  # the corner that stays while the block is sized
        self._pointer: Square | None = None  # where the mouse was last, while a button is down
        self._click_ends = False

    def entry_commands(self) -> Iterator[Command]:
        yield Command("Select", "v", "Select a block, to move, copy, turn or erase", self.begin, footer=2)

    def commands(self) -> Iterator[Command]:
        if self._canvas.lifted:
            yield from direction_commands("Carry", "Carry the block", self.step)
            yield Command("Drop", "enter space m c", "Drop the block here", self.drop, footer=1)
            yield from turn_commands("block", self.turn, footer=2)
            yield Command("Put back", "escape u", "Put the block back", self.end, footer=1)
            return
        yield from direction_commands("Size", "Move the block's corner", self.step)
        yield Command("Move", "m enter space", "Lift the block, to move it", self.lift, footer=1)
        yield Command("Copy", "c", "Lift a copy of the block", partial(self.lift, copy=True), footer=1)
        yield Command("Erase", "x delete backspace", "Erase the block", self.erase, footer=2)
        yield from turn_commands("block", self.turn, footer=2)
        yield Command("Lock", "=", "Lock the block against the generator, or unlock it", self.lock)
        yield Command("Select all", "a", "Select the whole drawing", self.select_all, footer=3)
        yield Command("Undo", "u", "Undo", self.undo)
        yield Command("Back", "escape v", "Back to drawing", self.end, footer=1)

    def begin(self) -> None:
        self._select(self._canvas.cursor, self._canvas.cursor)

    def select_all(self) -> None:
        if (whole := Block.around(self._pen.draft)).height:
            self._select(whole.corner, whole.opposite)

    def step(self, way: str) -> None:
        start = self._canvas.cursor
        self._pen.move(way)
        self._follow(start, self._canvas.cursor)

    def lift(self, *, copy: bool = False) -> None:
        if self._canvas.block and not self._canvas.lifted:
            self._show(LiftedBlock.of(self._pen.draft, self._canvas.block, copy=copy))

    def turn(self, symmetry: Symmetry) -> None:
        self.lift()
        if lifted := self._canvas.lifted:
            self._canvas.move_to(lifted.place.square_after(symmetry, self._canvas.cursor))
            self._show(lifted.turned(symmetry))

    def drop(self) -> None:
        if lifted := self._canvas.lifted:
            self.end()
            self._pen.change(lifted.drop)

    def erase(self) -> None:
        if block := self._canvas.block:
            self.end()
            self._pen.change(lambda draft: draft.stamp((), block.corner, erase=block))

    def lock(self) -> None:
        if block := self._canvas.block:
            self.end()
            self._canvas.toggle_locks(block)

    def undo(self) -> None:
        self.end()
        self._pen.travel(Draft.undo)

    def end(self) -> None:
        self._pointer = None
        self._show(None)

    def dragged(self, drag: Canvas.BlockDragged) -> None:
        if drag.begins:
            self._press(drag.square, copy=drag.copies)
        elif self._pointer and drag.square != self._pointer:
            self._click_ends = False
            self._follow(self._pointer, drag.square)
            self._pointer = drag.square
        if drag.ends and self._pointer:
            self._release()

    def _press(self, square: Square, *, copy: bool) -> None:
        block = self._canvas.block
        sized = block is not None and block.corner != block.opposite
        self._pointer, self._click_ends = square, False
        if self._canvas.lifted:
            if square not in self._canvas.lifted.place:
                self._follow(self._canvas.lifted.place.corner, square)
        elif block and sized and square in block:
            self.lift(copy=copy)
        else:
            self._click_ends = sized
            self._select(square, square)

    def _follow(self, start: Square, square: Square) -> None:
        if self._canvas.lifted:
            self._show(self._canvas.lifted.shifted(square[0] - start[0], square[1] - start[1]))
        else:
            self._select(self._anchor, square)

    def _release(self) -> None:
        """A dropped block stays selected, so that it can be dragged on."""
        self._pointer = None
        if lifted := self._canvas.lifted:
            if lifted.source or lifted != LiftedBlock.of(self._pen.draft, lifted.place, copy=True):
                self._pen.change(lifted.drop)  # a copy on its original would only wipe out the player
            self._select(lifted.place.corner, lifted.place.opposite)
        elif self._click_ends:
            self.end()

    def _select(self, anchor: Square, corner: Square) -> None:
        self._anchor = anchor
        self._canvas.move_to(corner)
        self._show(Block.between(anchor, corner))

    def _show(self, chosen: Block | LiftedBlock | None) -> None:
        block, lifted = (chosen.place, chosen) if isinstance(chosen, LiftedBlock) else (chosen, None)
        self._canvas.block, self._canvas.lifted = block, lifted
        if block:
            doing = "Block" if not lifted else "Moving" if lifted.source else "Copying"
            hints = _CARRYING_HINTS if lifted else _SELECTING_HINTS
            self._palette.show_keys(f"{doing} {block.height}x{block.width}", hints)
        else:
            self._palette.show_keys()
        self._canvas.refresh().refresh_bindings()
