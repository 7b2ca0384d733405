"""Marks what the drawing can do without, and takes it out on request."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.jobs import Ending
from engine.sokoban import Draft, Piece, Square
from tui.commands import Command
from tui.sokoban.board.scene import Tile
from tui.sokoban.editor.checks import Checks
from tui.sokoban.editor.pen import Pen
from tui.widgets.job_runner import JobRunner
from tui.wording.sokoban import findings_text, simplifying_text

if TYPE_CHECKING:
    from engine.sokoban import Simplification, SimplifyProgress


class Simplifying(JobRunner):
    _found: "Simplification | None" = None

    def __init__(self, pen: Pen, checks: Checks, on_marks: Callable[[], None]) -> None:
        super().__init__()
        self.marks: dict[Square, Tile] = {}
        self._pen, self._checks, self._on_marks = pen, checks, on_marks

    def commands(self) -> Iterator[Command]:
        if self.busy:
            yield Command(
                "Stop", "z escape", "Stop simplifying, and show what is proven", self.stop, footer=1
            )
        elif self._found:
            yield Command("Remove", "z", "Remove the marked squares", self._remove, footer=1)
            yield Command("Leave", "escape", "Leave the marked squares as they are", self._leave, footer=1)
        else:
            yield Command(
                "Simplify",
                "z",
                "Simplify: show the walls, boxes and floor that can go",
                self._begin,
                footer=4,
            )

    def forget(self) -> None:
        """What was proven holds only for the drawing as it was."""
        self.abandon()
        self._found, self.marks = None, {}

    def _begin(self) -> None:
        from engine.sokoban import Simplifier  # the first screen does not need it

        level = self._pen.draft.level
        if level.problems:
            self._checks.say("Mend this first, then simplify it:", "$warning")
            return
        if self._checks.test_line.busy:
            self._checks.check(level)  # which drops the test, whose words would replace these
        simplifier = Simplifier(level)
        self.start(simplifier, self._show, self._show_progress, self._checks.say)
        self._show_progress(simplifier.progress)

    def _show_progress(self, progress: "SimplifyProgress") -> None:
        text = f"Simplifying: {simplifying_text(progress)}, {progress.seconds:.0f} s. z stops it."
        self._checks.say(text, "$accent")

    def _show(self, result: "Simplification") -> None:
        text = findings_text(result)
        if result.changed:
            kinds = {
                Tile.SPARE_WALL: result.walls,
                Tile.SPARE_BOX: result.boxes,
                Tile.SPARE_FLOOR: result.floor,
            }
            self.marks = {square: tile for tile, squares in kinds.items() for square in squares}
            self._found, text = result, f"{text} z removes what is marked."
        self._checks.say(text, "$success" if result.proven and result.ending is Ending.DONE else "$warning")
        self._on_marks()
        self.refresh_bindings()

    def _leave(self) -> None:
        self.forget()
        self._checks.say("")
        self._on_marks()

    def _remove(self) -> None:
        assert self._found
        (top, left), walls = self._pen.draft.origin, self._found.level.walls
        filled = [(top + row, left + column) for row, column in self.marks.keys() & walls]
        cleared = [(top + row, left + column) for row, column in self.marks.keys() - walls]

        def simplify(draft: Draft) -> bool:
            joined = draft.put(filled, Piece.WALL)
            return draft.put(cleared, Piece.FLOOR, joined=joined) or joined

        self._pen.change(simplify)
        self._checks.say("Simplified. u undoes it.", "$success")
