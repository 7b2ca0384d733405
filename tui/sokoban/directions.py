"""The commands for the four directions."""

from collections.abc import Callable, Iterator
from functools import partial

from tui.commands import Command

STEPS = {"l": (0, -1), "d": (1, 0), "u": (-1, 0), "r": (0, 1)}
_KEYS = {"l": ("left", "h"), "d": ("down", "j"), "u": ("up", "k"), "r": ("right", "l")}


def direction_commands(
    name: str, sentence: str, run: Callable[[str], object], *, shifted: bool = False
) -> Iterator[Command]:
    """On the arrows and hjkl. `run` gets a LURD letter."""
    for way, (arrow, letter) in _KEYS.items():
        keys = f"shift+{arrow} {letter.upper()}" if shifted else f"{arrow} {letter}"
        label = "shift+←↓↑→" if shifted else "←↓↑→ hjkl"
        yield Command(name, keys, sentence, partial(run, way), key_label=label)
