"""Phrases that the Ruzzle tab and the Ruzzle commands both show."""

import math
from collections.abc import Mapping, Sequence

from engine.ruzzle import Constraints, Estimate, Lexicon, ProofProgress, Rules, Square, fold
from engine.ruzzle.board import BLOCKED
from engine.ruzzle.languages import capitals
from engine.text import plural, printable

_QUICK_BOARDS = 33**9  # every 3x3 board of a large alphabet


def span(seconds: float) -> str:
    """As in "7 s", "12 min" and "4,100 h"."""
    if seconds < 120:
        return f"{seconds:.{1 if seconds < 10 else 0}f} s"
    if seconds < 7200:
        return f"{seconds / 60:.0f} min"
    hours = seconds / 3600
    return f"{hours:,.{1 if hours < 10 else 0}f} h" if hours < 1e9 else f"{hours:.0e} h"


def clock_text(seconds: float) -> str:
    """As in "0:07" and "1:02:03"."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def share_closed(progress: ProofProgress) -> str:
    """Rounded down, so that 100% means all."""
    percent = math.floor(1000 * progress.closed / max(progress.classes, 1)) / 10
    return f"{percent:g}% of {plural(progress.classes, 'class')} closed"


def time_left(progress: ProofProgress) -> str:
    return "" if progress.seconds_left is None else f"about {span(progress.seconds_left)} left"


def events(progress: ProofProgress, unit: str) -> list[str]:
    """What has happened beyond the closing of classes."""
    told = []
    if progress.resumed:
        told.append(f"Resumed with {plural(progress.resumed, 'class')} already closed.")
    if progress.first_threshold is not None and progress.value > progress.first_threshold:
        told.append(
            f"Met a better board: raised the threshold from {progress.first_threshold:,} "
            f"to {plural(progress.value, unit)}."
        )
    return told


def cost(estimate: Estimate) -> str:
    if estimate.core_seconds is None or estimate.low is None or estimate.high is None:
        return "Too few classes sampled for an estimate."
    return (
        f"About {span(estimate.core_seconds)} on one core "
        f"(95% range {span(estimate.low)} to {span(estimate.high)})."
    )


def size_warning(lexicon: Lexicon, rules: Rules, size: tuple[int, int], constraints: Constraints) -> str:
    """Nothing if there are no more boards than of a free 3x3."""
    letters = set(lexicon.alphabet) - set(fold(constraints.excluded, rules.language))
    free = size[0] * size[1] - len(constraints.locked)
    if len(letters) ** free <= _QUICK_BOARDS:
        return ""
    return (
        f"With {free} free tiles this proof may take very long. With a full word list, "
        "a free 4x4 takes dozens of core hours. Lock some tiles, or choose a smaller size."
    )


def lock_pattern(locked: Mapping[Square, str], size: tuple[int, int]) -> str:
    """As in `s../.e./..#`, which is how locks are typed."""
    rows, columns = size
    signs = {square: "#" if tile == BLOCKED else tile for square, tile in locked.items()}
    return "/".join("".join(signs.get((row, at), ".") for at in range(columns)) for row in range(rows))


def path_lines(paths: Mapping[str, Sequence[Square]], language: str) -> list[str]:
    """As in "CAT  1:1 1:2 2:2", with rows and columns from 1, as locks are written."""
    words = [printable(capitals(word, language)) for word in paths]
    width = max(map(len, words), default=0)
    return [
        f"{word:{width}}  " + " ".join(f"{row + 1}:{column + 1}" for row, column in path)
        for word, path in zip(words, paths.values(), strict=True)
    ]
