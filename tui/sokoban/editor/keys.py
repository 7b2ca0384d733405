"""The editor's keys."""

from textual.binding import Binding

from engine.sokoban import Piece
from tui.sokoban.editor.palette import PIECES

_WAYS = {("up", "k"): "-1, 0", ("down", "j"): "1, 0", ("left", "h"): "0, -1", ("right", "l"): "0, 1"}

KEYS = [
    *(Binding(",".join(keys), f"move({way})", "Move the cursor", show=False) for keys, way in _WAYS.items()),
    *(
        Binding(f"shift+{arrow},{letter.upper()}", f"move({way}, True)", "Draw a line", show=False)
        for (arrow, letter), way in _WAYS.items()
    ),
    Binding("space,enter", "put", "Draw with the brush", show=False),
    *(
        Binding(f"{letter},{symbol}", f"put('{piece}')", f"Put or remove: {piece}", show=False)
        for piece, (letter, symbol, _) in PIECES.items()
        if piece is not Piece.FLOOR
    ),
    Binding("x,minus,delete,backspace", "put('floor')", "Erase", show=False, key_display="x - delete"),
    Binding("asterisk", "put_on_goal('box')", "Put a box on a goal", show=False),
    Binding("plus", "put_on_goal('player')", "Put the player on a goal", show=False),
    Binding("u", "undo", "Undo"),
    Binding("y", "redo", "Redo"),
    Binding("t", "test", "Test", tooltip="Test it with the solver, or stop the test"),
    Binding("s", "save", "Save", tooltip="Give it a title and save it to My levels"),
    Binding("n", "new", "New", tooltip="Start another drawing, or go on with an earlier one"),
    Binding("X", "discard", "Throw this drawing away", show=False),
    Binding("escape", "close", "Back", tooltip="Back to play; the drawing is kept"),
]
