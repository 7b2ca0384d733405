"""The job that brings the index up to date. It reads only the files whose stamp has changed."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import filterfalse

from engine import __version__
from engine.errors import FileError, PuzzleError
from engine.jobs import Job, Limits
from engine.sokoban.formats.collection_files import CollectionFile, collection_files
from engine.sokoban.formats.sources import NoLevelsError, load_collection
from engine.sokoban.library.index import IndexEntry, LevelIndex
from engine.sokoban.play.twins import KEY_VERSION

_FILES_WITHOUT_PROCESSES = 20  # the bundled ones, and a screenful more
_MOST_PROCESSES = 6  # writing the index takes about a seventh of the time, and is not shared out


@dataclass(frozen=True)
class IndexProgress:
    done: int = 0
    total: int = 0  # files that are new or changed


@dataclass(frozen=True)
class IndexResult:
    read: int  # files, with those that failed
    problems: tuple[str, ...]  # those that the index did not know of


@dataclass(frozen=True)
class _Reading:
    entry: IndexEntry
    lasting: bool = True  # a fault of the disk may pass with no change to the file
    alarming: bool = False  # a read-me among the levels is not


class Indexer(Job[IndexProgress, IndexResult]):
    """Each file is committed when it is read, so a run that is stopped leaves less for the next."""

    progress = IndexProgress()

    def __init__(
        self, index: LevelIndex, roots: Sequence[str], *, spared: Callable[[str], bool] = lambda _: False
    ) -> None:
        """All else leaves the index, but for the `spared` sources, which are no files."""
        super().__init__(Limits())
        self._index, self._roots, self._spared = index, roots, spared

    def _work(self) -> IndexResult:
        """It starts again if the index is lost on the way."""
        self._index.members()  # a file that cannot even be opened is replaced here
        resets = self._index.file.resets
        result = self._update()
        return result if self._index.file.resets == resets or self._checkpoint() else self._work()

    def _update(self) -> IndexResult:
        found = {root: _files(root) for root in self._roots if not self._checkpoint()}
        if self._checkpoint():
            return IndexResult(0, ())
        files = {file.source: file for its in found.values() for file in its}
        self._index.set_members({root: [file.source for file in its] for root, its in found.items()})
        known = self._index.collections()
        for source in filterfalse(self._spared, known.keys() - files.keys()):
            if not self._checkpoint():
                self._index.remove(source)
        due = [
            file
            for source, file in files.items()
            if source not in known or not file.stamp or known[source].stamp != _stamp(file)
        ]
        problems = []
        self.progress = IndexProgress(0, len(due))
        with closing(self._readings(due)) as readings:
            for done, (file, reading) in enumerate(zip(due, readings, strict=True), 1):
                self._index.put(file.source, _stamp(file) if reading.lasting else "", reading.entry)
                if reading.alarming and not (file.source in known and known[file.source].problem):
                    problems.append(reading.entry.problem)
                self.progress = IndexProgress(done, len(due))
                if self._checkpoint():
                    break
        return IndexResult(self.progress.done, tuple(problems))

    def _readings(self, files: list[CollectionFile]) -> Generator[_Reading, None, None]:
        """Reading holds the GIL, which would slow the screen. The first files do not wait for processes."""
        yield from map(_read, files[:_FILES_WITHOUT_PROCESSES])
        if rest := files[_FILES_WITHOUT_PROCESSES:]:
            from engine.jobs.processes import map_in_processes  # slow to import

            processes = max(self.limits.thread_count - 1, 1)  # a core is left for the screen
            yield from map_in_processes(_read, rest, min(processes, _MOST_PROCESSES, len(rest)))


def fresh_sources(index: LevelIndex, root: str) -> list[str] | None:
    """Those in a root, if the index has them all as they are now."""
    known, files = index.collections(), _files(root)
    fresh = (
        file.stamp and file.source in known and known[file.source].stamp == _stamp(file) for file in files
    )
    return [file.source for file in files] if all(fresh) else None


def _read(file: CollectionFile) -> _Reading:
    try:
        if file.problem or not file.stamp:  # reading a pipe would wait for ever
            raise FileError(file.problem or f"{file.source}: not a regular file")
        return _Reading(IndexEntry.of(load_collection(file.source)))
    except PuzzleError as error:
        return _Reading(
            IndexEntry(problem=str(error)),
            lasting=not isinstance(error, FileError),
            alarming=not isinstance(error, NoLevelsError),
        )


def _files(root: str) -> list[CollectionFile]:
    try:
        return collection_files(root) or [CollectionFile(root, problem=f"{root} holds no level files")]
    except PuzzleError as error:
        return [CollectionFile(root, problem=str(error))]


def _stamp(file: CollectionFile) -> str:
    """Another release may read the same file differently."""
    return f"{__version__} {KEY_VERSION} {file.stamp}"
