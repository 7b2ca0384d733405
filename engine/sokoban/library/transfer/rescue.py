"""Solutions that the store could not take. They wait beside it as SOK files, for the next start."""

import hashlib
from contextlib import suppress

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.provenance import BY_SOLVER, HINTED, with_solution
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.formats.sources import load_collection
from engine.sokoban.level import Collection, Level
from engine.sokoban.library.records.progress import Progress
from engine.sokoban.library.records.solutions import file_proofs
from engine.sokoban.library.records.table import Finder, read_marks
from engine.sokoban.results import Metric
from engine.storage.files import write_file
from engine.store import Store


class Rescue:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.folder = store.path.parent / "unsaved"
        self.filed = 0
        self.unfiled: list[str] = []  # as SOK: those that no file could take either

    def keep(
        self, level: Level, moves: str, finder: Finder, *, optimal: Metric | None = None, hinted: bool = False
    ) -> None:
        """Call once the solution has been recorded. It does nothing if that worked."""
        if self._store.saved:
            return
        credit = BY_SOLVER if finder is Finder.SOLVER else HINTED * hinted
        solved = with_solution(Level(level.rows, title=level.title), moves, optimal=optimal, credit=credit)
        text = write_collection(Collection((solved,)))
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
                        (snapshot,) = level.snapshots
                        optimal, hinted = next(iter(file_proofs(level)), None), read_marks(snapshot)[2]
                        progress.record(level, snapshot.moves, finder, optimal=optimal, hinted=hinted)
                        if self._store.saved:
                            path.unlink()
