"""Where collections come from: the bundled sets, files, standard input and pasted text."""

import os
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import levels
from engine.errors import FileError, LimitError
from engine.files import MEGABYTE, check_bytes, read_file, read_standard_input
from engine.sokoban.formats.allowance import MAX_LINES
from engine.sokoban.formats.slc import is_slc, read_slc
from engine.sokoban.formats.sok import read_text
from engine.sokoban.level import Collection, LevelError
from engine.text import check_lines, decode, normalize

MAX_FILE_BYTES = 32 * MEGABYTE


def bundled_collections() -> dict[str, str]:
    """The title of each bundled collection, by the name that `load_collection` takes."""
    return dict(levels.TITLES)


def load_collection(source: str | os.PathLike[str]) -> Collection:
    """Read a file, a bundled collection by name, or standard input for `-`. A file wins over a name."""
    if source == "-":
        return read_collection(read_standard_input(MAX_FILE_BYTES), name="stdin")
    path = Path(source)
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        if isinstance(source, str) and source.lower() in levels.TITLES:
            return read_collection(files(levels).joinpath(f"{source.lower()}.xsb").read_bytes(), name=source)
        if not os.path.lexists(path):
            names = ", ".join(levels.TITLES)
            raise FileError(f"{source}: no such file, nor a bundled collection ({names})")
    collection = _read(read_file(path, MAX_FILE_BYTES), str(source))
    return replace(collection, title=collection.title or path.stem)


def read_collection(content: str | bytes, *, name: str = "text") -> Collection:
    """Read levels from a file's content. `name` stands in errors, and as the title if there is none."""
    collection = _read(content, name)
    return replace(collection, title=collection.title or name)


def _read(content: str | bytes, name: str) -> Collection:
    check_bytes(len(content), name, MAX_FILE_BYTES)
    check_lines(content, name, MAX_LINES)  # an old encoding is decoded line by line
    text = decode(content) if isinstance(content, bytes) else normalize(content)
    check_lines(text, name, MAX_LINES)
    try:
        collection = read_slc(text) if is_slc(text) else read_text(text)
    except (LevelError, LimitError) as error:
        raise type(error)(f"{name}: {error}") from error
    if not collection.levels:
        raise LevelError(f"{name}: no Sokoban level found; a board is rows such as #@$.# between walls")
    return collection
