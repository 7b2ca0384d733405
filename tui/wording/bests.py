"""A level's bests and a collection's totals, as the lists and `sokoban records` both say them."""

from engine.sokoban.library.records.bests import Best, Totals
from engine.text import plural

PROVEN = "★"


def best_text(best: Best | None) -> str:
    """Moves, then pushes, as players write them."""
    return f"{best.moves}/{best.pushes}{PROVEN * best.proven}" if best else ""


def totals_text(totals: Totals) -> str:
    parts = [f"{totals.solved:,} of {totals.levels:,} solved"]
    if totals.solved:
        parts[0] += f": {plural(totals.moves, 'move')}, {plural(totals.pushes, 'push')}"
    counts = (totals.improvable, "can be improved"), (totals.proven, "proven")
    return " · ".join([*parts, *(f"{count:,} {what}" for count, what in counts if count)])
