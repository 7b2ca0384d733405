"""Finds the groups of twins among many collections."""

import os
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.errors import PuzzleError
from engine.jobs import Ending, Job, Limits
from engine.sokoban.formats.collection_files import CollectionFile, collection_files, is_one_file
from engine.sokoban.formats.sources import NoLevelsError, load_collection
from engine.sokoban.level import Collection
from engine.sokoban.play.twins import twin_key
from engine.storage.files import MEGABYTE
from engine.text import require_encoding

_FILES_PER_PROCESS = 16  # fewer are read in less time than a process takes to start
_PROCESS_BYTES = 64 * MEGABYTE


class FoundLevel(NamedTuple):
    source: str
    number: int
    title: str
    playable: bool


@dataclass(frozen=True)
class DuplicatesProgress:
    files_read: int = 0
    files: int = 0
    levels: int = 0


@dataclass(frozen=True)
class Duplicates:
    groups: tuple[tuple[FoundLevel, ...], ...]  # the groups, and the levels of each, in the order met
    levels: int  # that were compared
    collections: int
    notices: tuple[str, ...]  # what was passed over or guessed
    problems: tuple[str, ...]  # why a source could not be read
    ending: Ending


class _Reading(NamedTuple):
    levels: tuple[tuple[str, FoundLevel], ...] = ()  # each after its key
    notices: tuple[str, ...] = ()
    error: PuzzleError | None = None


class DuplicateFinder(Job[DuplicatesProgress, Duplicates]):
    """A source that cannot be read does not stop the rest. A file that is named twice is read once."""

    progress = DuplicatesProgress()

    def __init__(
        self,
        sources: Iterable[str],
        *,
        limits: Limits | None = None,
        loaded: Mapping[str, Collection] | None = None,
        encoding: str | None = None,
    ) -> None:
        """`loaded` has the collections of those sources that are no files."""
        super().__init__(limits or Limits())
        if encoding is not None:
            require_encoding(encoding)
        self._encoding = encoding
        self._sources = list(sources)
        self._loaded = loaded or {}
        self._problems: list[str] = []
        self._named: set[str] = set()  # the files given by name, which must hold levels

    def _work(self) -> Duplicates:
        files = self._files()
        by_key: dict[str, list[FoundLevel]] = {}
        notices: list[str] = []
        levels = collections = 0
        ending = None
        with closing(self._readings(files)) as readings:
            for done, (file, reading) in enumerate(zip(files, readings, strict=True), 1):
                for key, level in reading.levels:
                    by_key.setdefault(key, []).append(level)
                notices += reading.notices
                if isinstance(reading.error, NoLevelsError) and file.source not in self._named:
                    notices.append(str(reading.error))
                elif reading.error:
                    self._problems.append(str(reading.error))
                levels += len(reading.levels)
                collections += not reading.error
                self.progress = DuplicatesProgress(done, len(files), levels)
                if done < len(files) and (ending := self._checkpoint(levels)):
                    break
        if not collections and not self._problems and not ending:
            self._problems.append(f"{', '.join(self._sources)}: no Sokoban level found")
        groups = tuple(tuple(group) for group in by_key.values() if len(group) > 1)
        problems = tuple(self._problems)
        return Duplicates(groups, levels, collections, tuple(notices), problems, ending or Ending.DONE)

    def _files(self) -> list[CollectionFile]:
        files: dict[str, CollectionFile] = {}
        for source in self._sources:
            try:
                found = [CollectionFile(source)] if source in self._loaded else collection_files(source)
            except PuzzleError as error:
                self._problems.append(str(error))
                continue
            for file in found:
                first = files.setdefault(_identity(file.source), file)
                if is_one_file(source, found):
                    self._named.add(first.source)
        return list(files.values())

    def _readings(self, files: list[CollectionFile]) -> Generator[_Reading, None, None]:
        """Reading is Python and holds the GIL, so it takes processes. Only this one can read its streams."""
        read = partial(_read, encoding=self._encoding)
        processes = min(self.limits.threads_that_fit(_PROCESS_BYTES), len(files) // _FILES_PER_PROCESS)
        if processes < 2:
            yield from (read(file, self._loaded.get(file.source)) for file in files)
            return
        from engine.jobs.processes import map_in_processes  # slow to import

        with closing(map_in_processes(read, [file for file in files if file.stamp], processes)) as readings:
            for file in files:
                yield next(readings) if file.stamp else read(file, self._loaded.get(file.source))


def _identity(source: str) -> str:
    """The same for all the names of a file, a zip's member or a bundled collection."""
    is_path = os.path.isfile(source) or os.sep in source or "/" in source  # noqa: PTH113 (never raises)
    return os.path.realpath(source) if is_path else source.lower()


def _read(file: CollectionFile, loaded: Collection | None = None, *, encoding: str | None) -> _Reading:
    if file.problem:
        return _Reading(error=PuzzleError(file.problem))
    try:
        collection = loaded or load_collection(file.source, encoding=encoding)
    except PuzzleError as error:
        return _Reading(error=error)
    levels, notices = [], [f"{file.source}: {notice}" for notice in collection.notices]
    for number, level in enumerate(collection.levels, 1):
        if level.faults or not any(map(str.strip, level.rows)):  # what was not read may differ
            cause = level.faults[0] if level.faults else "it has no board"
            notices.append(f"{file.source}: level {number} is not compared: {cause}")
        else:
            levels.append((twin_key(level), FoundLevel(file.source, number, level.title, not level.problems)))
    return _Reading(tuple(levels), tuple(notices))
