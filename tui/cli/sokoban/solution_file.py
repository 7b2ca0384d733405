"""The file that `solve --output` keeps up to date."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.errors import FileError, PuzzleError
from engine.files import write_file
from engine.sokoban import Collection, Level, SolveResult, Status, load_collection, write_collection
from engine.text import decode


class SolutionFile:
    """Each save replaces the file in one step. The file of an earlier run is added to."""

    def __init__(self, path: Path, source: str, collection: Collection, *, overwrite: bool) -> None:
        if overwrite and path.is_file() and Path(source).is_file() and path.samefile(source):
            raise FileError(f"--output: {path} is the source; choose another file")
        _require_writable(path)
        earlier = None if overwrite else _earlier_run(path)
        self._path = path
        self._collection = collection
        self._header = earlier or collection
        self._earlier = list(earlier.levels) if earlier else []
        self._place = {(level.rows, level.title): index for index, level in enumerate(self._earlier)}
        self._added: dict[int, Level] = {}

    def save(self, results: Mapping[int, SolveResult]) -> None:
        """Take in these results, given by level number."""
        finished = {number: each for number, each in results.items() if each.status is not Status.STOPPED}
        for number, result in finished.items():
            level = self._collection.level(number)
            if level.faults:
                continue  # its rows are not what the source has
            if (index := self._place.get((level.rows, level.title))) is None:
                self._added[number] = _with_solution(level, result.solution)
            else:
                self._earlier[index] = _with_solution(self._earlier[index], result.solution)
        levels = (*self._earlier, *(level for _, level in sorted(self._added.items())))
        if finished and levels:
            text = write_collection(replace(self._header, levels=levels))
            write_file(self._path, text.encode(errors="replace"))


def _with_solution(level: Level, solution: str | None) -> Level:
    is_new = solution and solution not in level.solutions
    return replace(level, solutions=(*level.solutions, solution or "")) if is_new else level


def _require_writable(path: Path) -> None:
    """Fail before the search rather than after it."""
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        raise FileError(f"cannot write {path}: there is no folder {folder}")
    if path.exists() and not path.is_file():
        raise FileError(f"cannot write {path}: not a regular file")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise FileError(f"cannot write {path}: permission denied")


def _earlier_run(path: Path) -> Collection | None:
    """What the file holds, provided that writing it back would lose nothing."""
    if not path.exists() or not path.stat().st_size:
        return None
    with suppress(PuzzleError):
        collection = load_collection(path)
        if write_collection(collection) == decode(path.read_bytes()):
            return collection
    raise FileError(
        f"--output: {path} holds content that saving would lose; choose another or add --overwrite"
    )
