"""How a generated level is described, in a file and on the screen."""

from typing import TYPE_CHECKING

from engine.sokoban.credit import credit_lines, derived
from engine.sokoban.draft import Draft
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.level import Level, Snapshot
from engine.text import plural

if TYPE_CHECKING:
    from engine.sokoban import GeneratedLevel


def figures(made: "GeneratedLevel") -> tuple[str, str]:
    """Its solution's length, and what makes it interesting."""
    pushes = plural(made.pushes, "push") + (" (the fewest)" if made.proven else "")
    return (
        f"{pushes}, {plural(made.moves, 'move')}",
        f"{plural(made.box_lines, 'box line')}, {plural(made.box_changes, 'box change')}",
    )


def for_file(made: "GeneratedLevel", title: str, start: Level | None = None) -> Level:
    """Cropped, with its figures and any credit for `start` as notes, and its solution."""
    rows, solution = Draft(made.level).level.rows, Snapshot(made.solution, title="Solution")
    notes = merge_notes(", ".join(figures(made)), credit_lines(derived(start, rows).notes) if start else "")
    return Level(rows, title=title, notes=notes, snapshots=(solution,))
