"""How a generated level is described, in a file and on the screen."""

from dataclasses import replace
from typing import TYPE_CHECKING

from engine.sokoban.design.credit import credit_lines, derived
from engine.sokoban.design.draft import Draft
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.level import Level
from engine.sokoban.library.solved_levels import with_solution
from engine.sokoban.results import Metric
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
    """Cropped, with its figures and any credit for `start` as notes, and its solution with any proof."""
    rows, counts = Draft(made.level).level.rows, ", ".join(figures(replace(made, proven=False)))
    notes = merge_notes(counts, credit_lines(derived(start, rows).notes) if start else "")
    optimal = Metric.PUSHES if made.proven else None
    return with_solution(Level(rows, title=title, notes=notes), made.solution, optimal=optimal)
