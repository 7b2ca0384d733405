"""A file of levels that is kept up to date as they are solved or shortened, and that a later run adds to."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.sokoban.formats.archives import MAX_FILE_BYTES
from engine.sokoban.formats.conversion import can_rewrite
from engine.sokoban.formats.joining import credited, join_collections, merge_headers, merge_levels
from engine.sokoban.formats.provenance import with_solution
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.formats.sources import file_title, load_collection
from engine.sokoban.level import Collection, Level
from engine.sokoban.results import SolveResult, Status
from engine.storage.files import FileWriter, read_file
from engine.storage.outputs import EVERYTHING, open_output
from engine.text import decode, plural


@contextmanager
def open_solution_file(
    path: Path, collections: Mapping[str, Collection], *, overwrite: bool, on_problem: Callable[[str], object]
) -> Iterator["SolutionFile"]:
    """`collections` are by source. The file counts their levels through, from 1.

    `on_problem` hears why a save failed. The caller is then to print the solutions that are `unsaved`.
    """
    _require_regular(path)
    earlier_run = cache(_earlier_run)
    with open_output(
        path, overwrite=overwrite, loss=lambda old: "" if earlier_run(old) else EVERYTHING
    ) as writer:
        earlier = earlier_run(path) if writer.size and not overwrite else None
        collection = join_collections(collections, file_title(path.name))
        file = SolutionFile(writer, collection, earlier, on_problem)
        try:
            yield file
        finally:
            file.finish()


class SolutionFile:
    """The first save writes the whole file. Later ones append, and `finish` puts the levels in order.

    So until then, a level that has gained a solution stands in the file twice.
    """

    def __init__(
        self,
        writer: FileWriter,
        collection: Collection,
        earlier: Collection | None,
        on_problem: Callable[[str], object],
    ) -> None:
        self._writer, self._collection, self._on_problem = writer, collection, on_problem
        self._header = merge_headers(earlier, collection) if earlier else collection
        self._earlier = _without_repeats(earlier.levels, collection) if earlier else []
        self._had_repeats = bool(earlier and len(earlier.levels) > len(self._earlier))
        self._place = _places(self._earlier, collection)
        self._boards: dict[tuple[str, ...], list[Level]] = {}
        for level in self._earlier:
            self._boards.setdefault(level.rows, []).append(level)
        self._added: dict[int, Level] = {}
        self._written: list[Level] = []  # as the file has them, once it has had a save
        self._waiting = bytearray()  # the end of that text, which could not be written yet
        self._started = False
        self.unsaved: set[int] = set()  # level numbers

    def copies_of(self, level: Level) -> list[Level]:
        """The levels with this board that the file held when it was opened, under any title."""
        return [] if level.problems else self._boards.get(level.rows, [])

    def solutions_of(self, level: Level) -> list[str]:
        """Those of its copies, unchecked."""
        return [moves for copy in self.copies_of(level) for moves in copy.solutions]

    def save(self, results: Mapping[int, SolveResult]) -> None:
        """Take in these results, given by level number. After a failure, the next save tries again."""
        changed = {
            number: level for number, result in results.items() if (level := self._take(number, result))
        }
        if not changed:
            return
        if self._written:
            self._written += changed.values()
            self._waiting += self._continuation(list(changed.values()))
        else:
            self._written = self._in_order()
            self._waiting += self._text(self._written)
        was_failing = bool(self.unsaved)
        self.unsaved.update(changed)
        try:
            self._flush()
        except FileError as error:
            if not was_failing:
                self._on_problem(f"{error}. Solutions that cannot be saved are printed.")

    def finish(self) -> None:
        if not (self._written or self._had_repeats):
            return
        try:
            if self.unsaved:
                self._flush()
            if self._written != (levels := self._in_order()):
                self._writer.replace(self._text(levels))
        except FileError as error:
            lacking = f"It lacks the results of {plural(len(self.unsaved), 'level')}"
            self._on_problem(
                f"{error}. {lacking if self.unsaved else 'Every result was saved, but not in order'}."
            )

    def _take(self, number: int, result: SolveResult) -> Level | None:
        """The level as it is to be saved, if that is news."""
        level = self._collection.level(number)
        unfinished = result.status is Status.STOPPED and not result.best_solution
        if unfinished or level.faults:  # a faulty one's rows are not the source's
            return None
        if (index := self._place.get(number)) is None:
            if self._header.title != self._collection.title:
                level = credited(level, self._collection)
            self._added[number] = self._with_result(level, result)
            return self._added[number]
        before = self._earlier[index]
        after = self._earlier[index] = self._with_result(merge_levels(before, level), result)
        return None if after is before else after

    def _with_result(self, level: Level, result: SolveResult) -> Level:
        """An unproven best solution is kept like any other."""
        if not (solution := result.solution or result.best_solution):
            return level
        return with_solution(level, solution, optimal=result.optimal, sources=self.copies_of(level))

    def _flush(self) -> None:
        write = self._writer.append if self._started else self._writer.replace
        write(bytes(self._waiting))
        self._started = True
        self._waiting.clear()
        self.unsaved.clear()

    def _in_order(self) -> list[Level]:
        return [*self._earlier, *(level for _, level in sorted(self._added.items()))]

    def _text(self, levels: Sequence[Level]) -> bytes:
        return write_collection(replace(self._header, levels=tuple(levels))).encode(errors="replace")

    def _continuation(self, levels: Sequence[Level]) -> bytes:
        return b"\n" + self._text(levels).removeprefix(self._text([])).lstrip(b"\n")


def _identity(level: Level) -> tuple[tuple[str, ...], str]:
    return level.rows, level.title


def _without_repeats(levels: Sequence[Level], source: Collection) -> list[Level]:
    """Merges the copies that a killed run has left. A level that the source itself repeats stays."""
    room = Counter(map(_identity, source.levels))
    kept: list[Level] = []
    place: dict[tuple[tuple[str, ...], str], int] = {}
    for level in levels:
        identity = _identity(level)
        if room.get(identity) == 0 and _supersedes(level, kept[place[identity]]):
            kept[place[identity]] = level
            continue
        if room.get(identity):
            room[identity] -= 1
        place[identity] = len(kept)
        kept.append(level)
    return kept


def _supersedes(later: Level, level: Level) -> bool:
    return merge_levels(later, level) is later and merge_levels(level, later) is not level


def _places(earlier: Sequence[Level], source: Collection) -> dict[int, int]:
    """The index in the file of each source level that it holds, by number. Repeats pair off in order."""
    indexes: dict[tuple[tuple[str, ...], str], list[int]] = {}
    for index in reversed(range(len(earlier))):
        indexes.setdefault(_identity(earlier[index]), []).append(index)
    return {
        number: left.pop()
        for number, level in enumerate(source.levels, 1)
        if (left := indexes.get(_identity(level)))
    }


def _require_regular(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise FileError(f"cannot write {path}: there is no folder {folder}")
    if path.exists() and not path.is_file():
        raise FileError(f"cannot write {path}: not a regular file")


def _earlier_run(path: Path) -> Collection | None:
    """What the file holds, provided that writing it back would lose nothing."""
    with suppress(PuzzleError):
        collection = load_collection(path, encoding="utf-8")  # a guess that was wrong would be saved for good
        text = decode(read_file(path, MAX_FILE_BYTES), str(path), "utf-8")
        is_sok = path.suffix.lower() == ".sok" or text.startswith("Collection: ")  # as every run begins it
        if write_collection(collection) == text or (is_sok and can_rewrite(text, collection)):
            return collection
    return None
