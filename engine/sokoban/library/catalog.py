"""The collections that a player can open, and the player's place in each."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.collection_files import bundled_content, collection_files
from engine.sokoban.formats.sources import bundled_collections, load_collection
from engine.sokoban.level import Collection, Level
from engine.sokoban.library.index import IndexEntry, LevelIndex
from engine.sokoban.library.indexer import Indexer
from engine.sokoban.library.records.bests import RecordBook
from engine.sokoban.library.records.own_levels import FIRST_OWN, UNTOUCHED, OwnLevels
from engine.sokoban.library.records.progress import Progress
from engine.store import Store

OWN = ":mine"
FIRST = "microban"
_PIPED = "-"
_RECENT = "sokoban.recent.v1"
_MOST_RECENT = 5

# A source with its levels. A folder or a zip of several files has None, since the library lists those.
Opened = tuple[str, Collection | None]


def own_source(key: int) -> str:
    return OWN if key == FIRST_OWN else f"{OWN}#{key}"


def own_id(source: str) -> int | None:
    """Of the player's collection that the source names, if it names one."""
    found = re.fullmatch(rf"{OWN}(?:#([1-9][0-9]{{0,17}}))?", source)
    return int(found[1] or FIRST_OWN) if found else None


def _is_unfiled(source: str) -> bool:
    return source == _PIPED or bool(own_id(source))


def open_source(source: str) -> Opened:
    """Quick for a folder or a zip, whose files are left to the index."""
    files = collection_files(source)
    if not files:
        raise FileError(f"{source} holds no level files")
    return source, load_collection(files[0].source) if len(files) == 1 else None


class Catalog:
    """A source is an `own_source`, a bundled collection's name, `-` for a pipe, or an absolute path."""

    def __init__(self, store: Store, opened: Sequence[Opened]) -> None:
        self.index = LevelIndex()
        self.own_levels = OwnLevels(store)
        self.unfiled: dict[str, Collection] = {}  # by source, as the index has them
        self.store = store
        self.records = RecordBook(store)
        self._progress = Progress(store)
        self._piped = dict(opened).get(_PIPED)
        self.given = self.add(opened)

    @property
    def last_source(self) -> str:
        return self.store.setting("sokoban.source", FIRST)

    def load(self, source: str) -> Collection:
        """It may be called on another thread."""
        if key := own_id(source):
            return self.own_levels.collections().get(key, UNTOUCHED)
        if source == _PIPED:
            return self._piped or load_collection(f"./{source}")
        return load_collection(source)

    def open(self, source: str) -> Opened:
        """It may be called on another thread."""
        return (source, self.load(source)) if _is_unfiled(source) else open_source(source)

    def add(self, opened: Sequence[Opened]) -> list[Opened]:
        """Remember these, the first as the latest, and give each the source under which it is known."""
        return [(self._add(source, collection), collection) for source, collection in opened[::-1]][::-1]

    def forget(self, source: str) -> bool:
        """Take a file or a folder off the list. Its levels' progress stays."""
        known = self.can_forget(source)
        if known:
            self._progress.forget_collection(Path(source))
        return known

    def can_forget(self, source: str) -> bool:
        return Path(source) in self._progress.collections()

    def titles(self) -> dict[str, str]:
        """Of all that can be opened, by source."""
        unfiled = {source: one.title for source, one in self._unfiled().items()}
        files = {str(path): title for path, title in self._progress.collections().items()}
        return unfiled | files | bundled_collections()

    def recent(self) -> list[str]:
        """The sources last played, the latest first."""
        return [source for source in self.store.setting(_RECENT, list[object]()) if isinstance(source, str)]

    def twin_names(self, level: Level, *, but: tuple[str, int] | None = None) -> list[str]:
        """Each twin in the index, by its collection and number, and by its title if that says more."""
        twins, names = [twin for twin in self.index.twins(level) if (twin.source, twin.number) != but], []
        collections = self.index.collections() if twins else {}
        for twin in twins:
            known = collections.get(twin.source)
            place = f"{(known and known.title) or Path(twin.source).name} {twin.number}"
            plain = twin.title in ("", place, str(twin.number))
            names.append(place if plain else f"{twin.title} ({place})")
        return names

    def indexer(self) -> Indexer:
        roots = [*bundled_collections(), *map(str, self._progress.collections())]
        return Indexer(self.index, roots, spared=_is_unfiled)

    def index_unfiled(self) -> None:
        """The own collections and what was piped in, which the indexer cannot read."""
        self.unfiled = self._unfiled()
        for source in filter(_is_unfiled, self.index.collections().keys() - self.unfiled.keys()):
            self.index.remove(source)
        for source, collection in self.unfiled.items():
            self.index.put(source, "", IndexEntry.of(collection))

    def place(self, source: str) -> int:
        """The index of the level last opened. The collection may have shrunk since."""
        return max(self.store.setting(f"sokoban.place.{source!a}", 0), 0)

    def keep_place(self, source: str, index: int) -> None:
        if Path(source).is_absolute() or own_id(source) or source in bundled_collections():
            self.store.set_setting("sokoban.source", source)
            if (recent := self.recent())[:1] != [source]:
                self.store.set_setting(_RECENT, list(dict.fromkeys([source, *recent]))[:_MOST_RECENT])
            self.store.set_setting(f"sokoban.place.{source!a}", index)

    def _unfiled(self) -> dict[str, Collection]:
        piped = {_PIPED: self._piped} if self._piped and self._piped.levels else {}
        own = self.own_levels.collections()
        return piped | {own_source(key): one for key, one in own.items() if one != UNTOUCHED or len(own) > 1}

    def _add(self, source: str, collection: Collection | None) -> str:
        path = Path(source)
        if _is_unfiled(source) or bundled_content(source) is not None:
            return source.lower()
        in_zip = any(map(os.path.isfile, path.parents))
        if not (in_zip or os.path.isfile(path) or os.path.isdir(path)):  # noqa: PTH112, PTH113 (never raise)
            return source
        path = path.resolve()
        self._progress.add_collection(path, collection.title if collection else path.name)
        with suppress(PuzzleError):
            if collection and len(files := collection_files(str(path))) == 1:
                return files[0].source  # the one file in a folder or a zip
        return str(path)
