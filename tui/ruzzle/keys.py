"""A command has two keys, since the board entry takes every letter."""

from textual.binding import Binding


def key_pair(keys: str, action: str, label: str, explanation: str, *, show: bool = True) -> list[Binding]:
    """The first key works in the entry too, and is the one that the footer shows."""
    first, letter = keys.split()
    display = first.upper() if first[1:].isdigit() else None
    return [
        Binding(first, action, label, show=show, key_display=display, tooltip=explanation),
        Binding(letter, action, label, show=False, tooltip=explanation),
    ]


def yielding_pair(keys: str, action: str, label: str, explanation: str) -> list[Binding]:
    """Keys that always work, but leave the footer to the search's keys when it needs the room."""
    return [
        *key_pair(keys, f"yielding('{action}', True)", label, explanation),
        *key_pair(keys, f"yielding('{action}', False)", label, explanation, show=False),
    ]
