"""How the player has turned the view of each level, as the store keeps it."""

from engine.sokoban import Level
from engine.sokoban.library.known_levels import board_key
from engine.sokoban.play.symmetry import IDENTITY, Symmetry
from engine.store import Store

_SETTING = "sokoban.views.v1"


def stored_view(store: Store, level: Level) -> Symmetry:
    nothing: dict[str, object] = {}
    views = store.setting(_SETTING, nothing)
    match views and views.get(board_key(level)):
        case [bool(transposed), bool(upside_down), bool(mirrored)]:
            return Symmetry(transposed, upside_down, mirrored)
    return IDENTITY


def keep_view(store: Store, level: Level, view: Symmetry) -> None:
    store.set_entry(_SETTING, board_key(level), None if view == IDENTITY else list(view))
