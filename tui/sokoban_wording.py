"""Phrases that the Sokoban tab and the Sokoban commands both show."""

from engine.files import MEGABYTE
from engine.sokoban import Analysis, Delivery, SolveProgress, SolveResult, Status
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


def size_text(pushes: int | None, moves: int | None) -> str:
    return f"{plural(pushes or 0, 'push')}, {plural(moves or 0, 'move')}"


def result_text(result: SolveResult) -> str:
    """How a search ended, in a sentence or two."""
    if result.status is Status.SOLVED:
        proof = f" (fewest {result.optimal}, proven)" if result.optimal else ""
        return f"Solved: {size_text(result.pushes, result.moves)}{proof}."
    reason = f": {result.problem.rstrip('.')}." if result.problem else "."
    if result.status is Status.UNSOLVABLE:
        return f"Proven unsolvable{reason}"
    if result.status is Status.INVALID:
        return f"Cannot be searched{reason}"
    ending = {Status.TIMEOUT: "Out of time", Status.MEMORY: "Out of memory"}.get(result.status, "Stopped")
    return f"{ending} after {plural(result.nodes, 'position')}. The level may well be solvable."


def progress_text(progress: SolveProgress) -> tuple[str, str, str]:
    """Positions, speed and memory."""
    speed = progress.nodes / progress.seconds if progress.seconds else 0
    return (
        plural(progress.nodes, "position"),
        f"{speed:,.0f}/s",
        f"{progress.memory_bytes / MEGABYTE:,.0f} MB",
    )
