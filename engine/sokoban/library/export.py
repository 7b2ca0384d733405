"""A collection written out with the best solutions that the store has for it."""

from dataclasses import replace
from pathlib import Path

from engine.errors import FileError
from engine.files import write_file
from engine.sokoban import Collection, Level, Progress, write_collection


def export_collection(collection: Collection, progress: Progress, path: Path, *, source: str) -> None:
    """As SOK. `source` is where the collection was read from."""

    def with_solutions(level: Level) -> Level:
        solutions = [*level.solutions, *(best.solution for best in progress.best(level))]
        return replace(level, solutions=tuple(dict.fromkeys(solutions)))

    if any(level.faults for level in collection.levels) and str(path.resolve()) == source:
        raise FileError(f"{path} has boards that could not be read, which an export would lose")
    levels = tuple(with_solutions(level) for level in collection.levels if level.rows)
    write_file(path, write_collection(replace(collection, levels=levels)).encode(errors="replace"))
