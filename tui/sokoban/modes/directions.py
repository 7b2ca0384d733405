"""The keys for the four directions."""

from textual.binding import Binding

STEPS = {"l": (0, -1), "d": (1, 0), "u": (-1, 0), "r": (0, 1)}
_KEYS = {"l": ("left", "h"), "d": ("down", "j"), "u": ("up", "k"), "r": ("right", "l")}


def direction_keys(action: str, description: str, *, shifted: bool = False) -> list[Binding]:
    """The arrows and hjkl. The action gets a LURD letter."""
    return [
        Binding(
            f"shift+{arrow},{letter.upper()}" if shifted else f"{arrow},{letter}",
            f"{action}('{way}')",
            description,
            show=False,
            key_display="shift+←↓↑→" if shifted else "←↓↑→ hjkl",
        )
        for way, (arrow, letter) in _KEYS.items()
    ]
