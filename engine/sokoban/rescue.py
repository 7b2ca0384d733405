"""Solutions that the store could not take. They wait beside it as SOK files, for the next start."""

import hashlib
from contextlib import suppress

from engine.errors import FileError, PuzzleError
from engine.files import write_file
from engine.sokoban.formats.sources import load_collection
from engine.sokoban.formats.writer import write_collection
from engine.sokoban.level import Collection, Level
from engine.sokoban.progress import Finder, Progress
from engine.store import Store


class Rescue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.path.parent / "unsaved"
        self.filed = 0
        self.unfiled: list[str] = []  # as SOK: those that no file could take either

    def keep(self, level: Level, moves: str, finder: Finder) -> None:
        """Call once the solution has been recorded. It does nothing if that worked."""
        if self._store.saved:
            return
        text = write_collection(Collection((Level(level.rows, title=level.title, solutions=(moves,)),)))
        data = text.encode(errors="replace")
        try:
            self.folder.mkdir(exist_ok=True)
            write_file(self.folder / f"{finder}-{hashlib.sha256(data).hexdigest()[:16]}.sok", data)
            self.filed += 1
        except (OSError, FileError):
            self.unfiled.append(text)

    def restore(self) -> None:
        """Record what is waiting. A file goes only when the store has its solution on disk."""
        progress = Progress(self._store)
        for finder in Finder:
            with suppress(OSError):
                for path in sorted(self.folder.glob(f"{finder}-*.sok")):
                    with suppress(PuzzleError, ValueError, OSError):  # such a file stays
                        (level,) = load_collection(path).levels
                        (moves,) = level.solutions
                        progress.record(level, moves, finder)
                        if self._store.saved:
                            path.unlink()
