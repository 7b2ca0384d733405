"""Reads the commands' sources, and picks levels from them. A level keeps its number within its own file."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import FileError, PuzzleError
from engine.sokoban import Collection, Level, LevelError
from engine.sokoban.formats.sources import SourceFiles, file_title, read_source
from engine.text import require_encoding
from tui.cli.output import Exit, complain

if TYPE_CHECKING:
    from engine.sokoban.library.solution_file import SolutionFile

_OWN_NAME = re.compile(r":?mine(?::(.+))?", re.IGNORECASE)
_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:(-)\s*([0-9]{1,9})?\s*)?")


@dataclass(frozen=True)
class ChosenLevel:
    source: str  # its own file
    number: int
    level: Level

    @property
    def place(self) -> str:
        return f"{self.source}: level {self.number}"

    @property
    def complaint(self) -> str:
        """Of a level that has problems."""
        return f"{self.place}: {'; '.join(self.level.problems)}"

    def heading(self, read: SourceFiles) -> str:
        return self.place if len(read.collections) > 1 else f"Level {self.number}"

    @property
    def keys(self) -> dict[str, object]:
        """How a line of JSON names it."""
        return {"level": self.number, "source": self.source, "title": self.level.title}


def read_sources(
    sources: Sequence[str], encoding: str | None = None, *, output: Path | None = None
) -> SourceFiles:
    """Reports each notice, and each file that cannot be read. It raises only if none can.

    `output` is left out where it merely lies in a folder, or a second run would read the first one's work.
    """
    if encoding is not None:
        require_encoding(encoding)
    read = SourceFiles()
    for source in dict.fromkeys(sources):
        try:
            if names_own_levels(source):
                found = SourceFiles({source: own_levels(source)})
            else:
                found = read_source(source, encoding=encoding)
        except PuzzleError as error:
            if len(sources) == 1:
                raise
            found = SourceFiles(problems=[str(error)])
        for name in [name for name in found.collections if name not in sources and _is_file(name, output)]:
            del found.collections[name]
            complain(f"{name}: not read as a source, since it is the output")
        for name, collection in found.collections.items():
            for notice in collection.notices:
                complain(f"{name}: {notice}")
        for message in (*found.problems, *(f"{source}: {notice}" for notice in found.notices)):
            complain(message)
        read.collections |= found.collections
        read.problems += found.problems
    if not read.collections:
        raise FileError("no source gave any level")
    return read


def exit_status(read: SourceFiles, status: Exit, file: "SolutionFile | None" = None) -> Exit:
    """A source that could not be read, or a result that is still unsaved, counts once the rest is done."""
    failed = read.problems or (file and file.unsaved)
    return Exit.BAD_INPUT if failed and status is not Exit.INTERRUPTED else status


def joined_numbers(collections: Mapping[str, Collection], levels: Sequence[ChosenLevel]) -> list[int]:
    """Counted through all the files, as the output file's collection counts them."""
    sizes = (len(collection.levels) for collection in collections.values())
    before = dict(zip(collections, accumulate(sizes, initial=0), strict=False))
    return [before[chosen.source] + chosen.number for chosen in levels]


def join_levels(read: SourceFiles, levels: Iterable[ChosenLevel], output: Path) -> Collection:
    """As one collection for an output file, with what their own files say of them."""
    from engine.sokoban.formats.joining import join_collections  # few commands write levels

    parts = {
        source: replace(read.collections[source], levels=tuple(chosen.level for chosen in own))
        for source, own in groupby(levels, lambda chosen: chosen.source)
    }
    return join_collections(parts, file_title(output.name))


def refuse_source_as_output(sources: Sequence[str], output: Path) -> None:
    if any(_is_file(path, output) for source in map(Path, sources) for path in (source, *source.parents)):
        raise FileError(f"--output: {output} is the source; choose another file")


def choose(read: SourceFiles, selection: str | None) -> list[ChosenLevel]:
    """File by file, in the order given. Of several files, each gives those of the levels that it has."""
    ranges = _ranges("1-" if selection is None else selection)
    chosen = []
    for source, collection in read.collections.items():
        if len(read.collections) == 1:
            _require_levels(collection, ranges)
        size = len(collection.levels)
        numbers = (n for first, last in ranges for n in range(first, min(last or size, size) + 1))
        chosen += [ChosenLevel(source, n, collection.level(n)) for n in dict.fromkeys(numbers)]
    if not chosen:
        raise LevelError(f"--level: no file has a level {selection}")
    return chosen


def choose_one(read: SourceFiles, source: str, selection: str | None) -> ChosenLevel:
    chosen, *others = choose(read, selection)
    if any(other.source != chosen.source for other in others):
        raise LevelError(f"{source} has several files: name one, such as {chosen.source}")
    if others and selection is None:
        raise LevelError(f"{source} has {len(others) + 1} levels: choose one with --level")
    if others:
        raise LevelError(f"--level: this is for one level, and {selection} is {len(others) + 1}")
    return chosen


def _ranges(selection: str) -> list[tuple[int, int | None]]:
    ranges: list[tuple[int, int | None]] = []
    for part in selection.split(","):
        match = _RANGE.fullmatch(part)
        if not match:
            raise LevelError(f"--level: {part!r} is not a level; write 7, 1-20, 154- or 1,4,9")
        first, last = int(match[1]), None if match[2] and not match[3] else int(match[3] or match[1])
        if last is not None and last < first:
            raise LevelError(f"--level: the range {first}-{last} runs backwards")
        if not first:
            raise LevelError("there is no level 0: levels count from 1")
        ranges.append((first, last))
    return ranges


def _require_levels(collection: Collection, ranges: list[tuple[int, int | None]]) -> None:
    for first, last in ranges:
        collection.level(first)
        collection.level(min(last or first, len(collection.levels) + 1))


def _is_file(source: str | Path, file: Path | None) -> bool:
    with suppress(OSError, ValueError):
        return file is not None and file.is_file() and file.samefile(source)
    return False


def names_own_levels(source: str) -> bool:
    return bool(_OWN_NAME.fullmatch(source)) and not os.path.lexists(source)


def own_levels(source: str) -> Collection:
    """All of them, or with `mine:TITLE` one collection."""
    return _read_own(source)[0]


def open_own_levels(source: str) -> tuple[str, Collection]:
    """For the app, which shows one collection: the first that has a level."""
    from engine.sokoban.library.catalog import own_source

    return next((own_source(key), one) for key, one in _read_own(source)[1].items() if one.levels)


def _read_own(source: str) -> tuple[Collection, dict[int, Collection]]:
    from engine.sokoban.library.records.own_levels import OwnLevels  # other sources need no store
    from engine.store import Store

    with closing(Store()) as store:
        own = OwnLevels(store)
        collection, parts = own.collection(), own.collections()
        if title := source.removeprefix(":").partition(":")[2]:
            key = own.titled(title)
            collection, parts = parts[key], {key: parts[key]}
    if not collection.levels:
        raise LevelError(f"{source}: {collection.title} is empty; draw or paste a level in the app")
    return collection, parts
