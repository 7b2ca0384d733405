"""Phrases that the Sokoban tab and the Sokoban commands both show."""

from typing import TYPE_CHECKING

from engine.jobs import Ending
from engine.sokoban import Analysis, Metric, SolveProgress, SolveResult, Status
from engine.storage.files import MEGABYTE
from engine.text import plural

if TYPE_CHECKING:
    from engine.sokoban import Simplification, SimplifyProgress

_ENDINGS = {Ending.MEMORY: "Out of memory", Ending.STOPPED: "Stopped"}


def difficulty_text(difficulty: float | None, proven: bool) -> str:
    return "" if difficulty is None else f"{'' if proven else '~'}{difficulty:g}"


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


def solution_size_text(solution: str) -> str:
    return size_text(*Metric.PUSHES.score(solution))


def bounds_text(result: SolveResult, metric: Metric) -> str:
    """What an optimal search that ended undecided knows of the fewest; empty if nothing."""
    if result.status in (Status.SOLVED, Status.UNSOLVABLE, Status.INVALID):
        return ""
    lower, best = result.lower_bound, result.best_solution
    if best is None:
        return f"at least {count_text(lower, metric)}" if lower else ""
    upper = count_text(metric.score(best)[0], metric)
    return f"between {lower:,} and {upper}" if lower else f"at most {upper}"


def count_text(count: int, metric: Metric) -> str:
    return plural(count, "push" if metric is Metric.PUSHES else "move")


def result_text(result: SolveResult, metric: Metric = Metric.PUSHES) -> str:
    """How a search ended, in a sentence or two. `metric` is that of its bounds."""
    if result.status is Status.SOLVED:
        proof = f" (fewest {result.optimal}, proven)" if result.optimal else ""
        return f"Solved: {size_text(result.pushes, result.moves)}{proof}."
    reason = f": {result.problem.rstrip('.')}." if result.problem else "."
    if result.status is Status.UNSOLVABLE:
        return f"Proven unsolvable{reason}"
    if result.status is Status.INVALID:
        return f"Cannot be searched{reason}"
    if result.status is Status.MEMORY and result.problem:
        return f"Given up{reason}"
    ending = {Status.TIMEOUT: "Out of time", Status.MEMORY: "Out of memory"}.get(result.status, "Stopped")
    ended, bounds = f"{ending} after {plural(result.nodes, 'position')}.", bounds_text(result, metric)
    if result.best_solution is not None:
        return f"{ended} The optimum is {bounds}."
    return f"{ended} The level may well be solvable{f', in {bounds}' if bounds else ''}."


def progress_text(progress: SolveProgress) -> tuple[str, str, str]:
    """Positions, speed and memory."""
    speed = progress.nodes / progress.seconds if progress.seconds else 0
    return (
        plural(progress.nodes, "position"),
        f"{speed:,.0f}/s",
        f"{progress.memory_bytes / MEGABYTE:,.0f} MB",
    )


def simplifying_text(progress: "SimplifyProgress") -> str:
    if progress.pushes is None:
        return "proving the fewest pushes"
    return f"{plural(progress.made, 'change')} proven"


def findings_text(result: "Simplification") -> str:
    """What can go, and how far that is proven, in a sentence or two."""
    counts = {"wall": result.walls, "box": result.boxes, "floor square": result.floor}
    parts = [plural(len(squares), noun) for noun, squares in counts.items() if squares]
    gone = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
    ended = "" if result.ending is Ending.DONE else _ENDINGS.get(result.ending, "Out of time")
    if result.problem:
        reason = f"{ended}. {result.problem}" if ended else result.problem
        return f"{reason} " + (f"Out of the player's reach, {gone} can go." if gone else "Nothing was tried.")
    if not gone and ended:
        return f"{ended} before anything was proven to be spare."
    found = f"{gone} can go, and" if gone else "Nothing can go:"
    fewest = f"{found} the fewest pushes {'stay' if gone else 'are'} {result.pushes:,}."
    return f"{fewest} {ended}, so there may be more." if ended else fewest
