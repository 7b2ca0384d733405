"""Phrases about simplifying that the editor and the command both show."""

from typing import TYPE_CHECKING

from engine.jobs import Ending
from engine.text import plural

if TYPE_CHECKING:
    from engine.sokoban import Simplification, SimplifyProgress

_ENDINGS = {Ending.MEMORY: "Out of memory", Ending.STOPPED: "Stopped"}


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
