"""The collections that a player can open, and the player's place in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.sokoban import Collection, Progress, bundled_collections, load_collection
from engine.store import Store

OWN = ":mine"
FIRST = "microban"
_PIPED = "-"


@dataclass(frozen=True)
class CatalogEntry:
    source: str
    title: str
    detail: str = ""


class Catalog:
    """A source is OWN, a bundled collection's name, `-` for what was piped in, or an absolute path."""

    def __init__(self, store: Store, opened: Sequence[tuple[str, Collection]]) -> None:
        self._store = store
        self._progress = Progress(store)
        self._piped = dict(opened).get(_PIPED)
        # Added last to first, so that the first given is the latest opened.
        added = [(self.add(source, collection), collection) for source, collection in reversed(opened)]
        self.given = added[::-1]

    @property
    def last_source(self) -> str:
        return self._store.setting("sokoban.source", FIRST)

    def load(self, source: str) -> Collection:
        """It may be called on another thread."""
        if source == OWN:
            return self._progress.own_collection()
        if source == _PIPED:
            return self._piped or load_collection(f"./{source}")
        return load_collection(source)

    def add(self, source: str, collection: Collection) -> str:
        """Remember a file that has been opened, and return the source under which it is known."""
        if source in (OWN, _PIPED) or not Path(source).is_file():
            return source
        self._progress.add_collection(Path(source), collection.title)
        return str(Path(source).resolve())

    def forget(self, source: str) -> bool:
        """Take a file off the list. Its levels' progress stays."""
        known = Path(source) in self._progress.collections()
        if known:
            self._progress.forget_collection(Path(source))
        return known

    def entries(self) -> list[CatalogEntry]:
        own = self._progress.own_collection()
        return [
            *([CatalogEntry(_PIPED, self._piped.title)] if self._piped else []),
            *([CatalogEntry(OWN, own.title, "drawn or pasted")] if own.levels else []),
            *(
                CatalogEntry(str(path), title, str(path))
                for path, title in self._progress.collections().items()
            ),
            *(CatalogEntry(name, title) for name, title in bundled_collections().items()),
        ]

    def place(self, source: str, collection: Collection) -> int:
        return min(max(self._store.setting(f"sokoban.place.{source!a}", 0), 0), len(collection.levels) - 1)

    def keep_place(self, source: str, index: int) -> None:
        if source != _PIPED and (
            Path(source).is_absolute() or source == OWN or source in bundled_collections()
        ):
            self._store.set_setting("sokoban.source", source)
            self._store.set_setting(f"sokoban.place.{source!a}", index)
