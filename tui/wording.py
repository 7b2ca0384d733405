"""Phrases that the Sokoban tab and the Sokoban commands both show."""

from engine.sokoban import Analysis, Delivery
from engine.text import plural, square_text


def delivery_text(delivery: Delivery) -> str:
    return f"Box {delivery.number} at {square_text(delivery.box)} -> Target {square_text(delivery.goal)}"


def duration_text(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def counts_text(analysis: Analysis) -> list[str]:
    counts = analysis.counts
    return [
        plural(counts.assignments, "assignment"),
        plural(counts.prunings, "pruning"),
        plural(counts.backjumps, "backjump"),
        duration_text(analysis.seconds) + ("" if analysis.search_finished else " (cut short)"),
    ]
