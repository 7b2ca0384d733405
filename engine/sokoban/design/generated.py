"""What the generator reports, and how a generated level is described in a file and on the screen."""

from dataclasses import dataclass, replace

from engine.jobs import Ending
from engine.sokoban.design.draft import credit_lines, derived
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.level import Level
from engine.sokoban.play.counts import count_moves
from engine.sokoban.play.symmetry import cropped
from engine.sokoban.results import Metric
from engine.sokoban.rules import verify
from engine.text import plural


@dataclass(frozen=True)
class GeneratedLevel:
    level: Level
    solution: str  # replayed
    pushes: int
    moves: int
    proven: bool  # no solution has fewer pushes
    box_lines: int
    box_changes: int


@dataclass(frozen=True)
class GenerateProgress:
    best: GeneratedLevel | None = None  # so far, for the level in the making; it is tidied at the end
    finished: int = 0
    tried: int = 0  # plans: walls and goals, each with all its starts
    seconds: float = 0.0


@dataclass(frozen=True)
class GenerateResult:
    levels: tuple[GeneratedLevel, ...]  # fewer than asked for if it was stopped, or found no new one
    tried: int
    seconds: float
    seed: int
    ending: Ending


def replayed(level: Level, solution: str, proven: bool) -> GeneratedLevel:
    replay = verify(level, solution)
    if not replay.valid:
        raise AssertionError(f"a generated solution does not replay: {replay.problem}")
    moves, pushes, lines, changes = count_moves(replay.solution)
    return GeneratedLevel(level, replay.solution, pushes, moves, proven, lines, changes)


def figures(made: GeneratedLevel) -> tuple[str, str]:
    """Its solution's length, and what makes it interesting."""
    pushes = plural(made.pushes, "push") + (" (the fewest)" if made.proven else "")
    return (
        f"{pushes}, {plural(made.moves, 'move')}",
        f"{plural(made.box_lines, 'box line')}, {plural(made.box_changes, 'box change')}",
    )


def for_file(made: GeneratedLevel, title: str, start: Level | None = None) -> Level:
    """Cropped, with its figures and any credit for `start` as notes, and its solution with any proof."""
    rows, counts = cropped(made.level.rows), ", ".join(figures(replace(made, proven=False)))
    notes = merge_notes(counts, credit_lines(derived(start, rows).notes) if start else "")
    optimal = Metric.PUSHES if made.proven else None
    return with_solution(Level(rows, title=title, notes=notes), made.solution, optimal=optimal)
