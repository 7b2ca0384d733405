"""The drawings not yet saved as levels. Each has its own key, so a new one never replaces another."""

from contextlib import suppress

from engine.sokoban.design.draft import derived
from engine.sokoban.level import Level, LevelError, board_key
from engine.store import Store

_SETTING = "sokoban.drawings.v1"
_ORIGINS = "sokoban.drawing-origins.v1"


class Drawings:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> dict[str, Level]:
        """The latest first."""
        found = {}
        for key, kept in reversed(self._read(_SETTING).items()):
            match kept:
                case [str(title), str(author), str(board), *notes]:  # up to store format 3, with no notes
                    with suppress(LevelError):
                        rows = tuple(board.split("\n"))
                        level = Level(rows, title=title, author=author, notes="".join(map(str, notes)))
                        changed = not notes and self.origin(key) not in ("", board_key(level))
                        found[key] = derived(level, rows) if changed else level
        return found

    def origin(self, key: str) -> str:
        """The key of the board from which the drawing was begun, if that is known."""
        return str(self._read(_ORIGINS).get(key, ""))

    def keep(self, key: str, level: Level | None, origin: str = "") -> None:
        """None forgets the drawing."""
        drawing = [level.title, level.author, "\n".join(level.rows), level.notes] if level else None
        if drawing != self._read(_SETTING).get(key):
            self._store.set_entry(_SETTING, key, drawing)
        if origin != self.origin(key):
            self._store.set_entry(_ORIGINS, key, origin or None)

    def _read(self, name: str) -> dict[str, object]:
        return self._store.setting(name, dict[str, object]())
