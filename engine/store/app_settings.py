"""What the app as a whole remembers between runs, and the names under which the store keeps it."""

from engine.store import Store

THEME = "theme"  # the theme's name
TAB = "tab"  # the one shown last: "sokoban" or "ruzzle"
_OFFERED = "sokoban.offered"  # how much was new in each source when it was last offered


def note_offer(store: Store, source: str, new: int) -> bool:
    """Whether to offer an import of so many solutions and snapshots. No offer is made twice."""
    if not new or store.setting(_OFFERED, {}).get(source) == new:
        return False
    store.set_entry(_OFFERED, source, new)
    return True
