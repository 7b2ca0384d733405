"""Where collections come from: the bundled sets, files, folders, archives, standard input and pasted text."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePath

import levels
from engine.errors import FileError, LimitError, PuzzleError
from engine.sokoban.formats.allowance import MAX_LEVELS, MAX_LINES, MAX_SQUARES, earned_scale
from engine.sokoban.formats.archives import MAX_FILE_BYTES, gunzip, is_gzip, is_zip, zip_members
from engine.sokoban.formats.collection_files import (
    CollectionFile,
    bundled_content,
    collection_files,
    file_content,
    is_one_file,
)
from engine.sokoban.formats.joining import join_collections
from engine.sokoban.formats.slc import is_slc, read_slc, xml_root
from engine.sokoban.formats.sok.reader import read_text
from engine.sokoban.level import Collection, LevelError
from engine.storage.files import check_bytes, read_standard_input
from engine.text import NotTextError, check_lines, decode, normalize, plural

MAX_SOURCE_LEVELS = 1_000_000
MAX_SOURCE_SQUARES = 320_000_000
_NAMED_IN_A_NOTICE = 5
_OTHER_ARCHIVES = {
    "tar": (257, (b"ustar\x00", b"ustar  \x00")),
    "7z": (0, (b"7z\xbc\xaf",)),
    "rar": (0, (b"Rar!\x1a",)),
    "xz": (0, (b"\xfd7zXZ",)),
}


class NoLevelsError(LevelError):
    """A file was read, and is not a level file."""


@dataclass
class SourceFiles:
    """What was read from a source, file by file."""

    collections: dict[str, Collection] = field(default_factory=dict)  # by each file's own source
    problems: list[str] = field(default_factory=list)  # one for each file that could not be read
    notices: list[str] = field(default_factory=list)  # of the source as a whole


def bundled_collections() -> dict[str, str]:
    """The title of each bundled collection, by the name that `load_collection` takes."""
    return dict(levels.TITLES)


def load_collection(source: str | os.PathLike[str], *, encoding: str | None = None) -> Collection:
    """Read a file, a bundled collection by name, or standard input for `-`. A file wins over a name.

    The files of a folder or a zip are joined into one collection, whose `notices` name those left out.
    """
    title = file_title(os.path.abspath(source))  # noqa: PTH100 (keeps links)
    return _joined(read_source(source, encoding=encoding), title)


def read_collection(content: str | bytes, *, name: str = "text", encoding: str | None = None) -> Collection:
    """Read levels from a file's content. `name` stands in errors, and as the title if there is none."""
    return _joined(_read_content(content, name, name, encoding), name)


def read_source(
    source: str | os.PathLike[str], *, encoding: str | None = None, scale: int = 1
) -> SourceFiles:
    """Each file's collection apart. One bad file does not stop the rest; it raises if no level is found.

    A plain file may be up to `scale` times the limits.
    """
    name = os.fspath(source)
    if source == "-":
        data = read_standard_input(scale * MAX_FILE_BYTES)
        content = _read_content(data, "stdin", "stdin", encoding, scale)
        return replace(content, collections={name: join_collections(content.collections, "stdin")})
    if (bundled := bundled_content(source)) is not None:
        return _read_content(bundled, name, name, "utf-8")
    found = collection_files(source)
    if is_one_file(source, found):
        return _read_content(file_content(name, scale), name, file_title(name), encoding, scale)
    contents = {file.source: partial(_content, file, scale) for file in found}
    return _read_each(contents, name, encoding, scale)


def fits_limits(content: bytes, collection: Collection, scale: int = 1) -> bool:
    """Whether `read_source` takes a file of this content, which holds this collection."""
    earned = earned_scale(len(content), scale)
    return (
        len(content) <= scale * MAX_FILE_BYTES
        and content.count(b"\n") <= earned * MAX_LINES
        and len(collection.levels) <= earned * MAX_LEVELS
        and _squares(collection) <= earned * MAX_SQUARES
    )


def _squares(collection: Collection) -> int:
    return sum(level.height * level.width for level in collection.levels)


def _content(file: CollectionFile, scale: int) -> bytes:
    if file.problem:
        raise FileError(file.problem)
    return file_content(file.source, scale)


def _read_content(
    content: str | bytes, name: str, title: str, encoding: str | None, scale: int = 1
) -> SourceFiles:
    if isinstance(content, bytes) and is_zip(content):
        members = {f"{name}/{path}": member for path, member in zip_members(content, name).items()}
        return _read_each({path: partial(each.read, path) for path, each in members.items()}, name, encoding)
    return SourceFiles({name: _read(content, name, title, encoding, scale)})


def _read_each(
    files: Mapping[str, Callable[[], bytes]], name: str, encoding: str | None, scale: int = 1
) -> SourceFiles:
    read, others = SourceFiles(), []
    count = squares = 0
    for source, content in files.items():
        try:
            collection = read.collections[source] = _read(
                content(), source, file_title(source), encoding, scale
            )
        except NoLevelsError:
            others.append(Path(source).name)
        except PuzzleError as error:
            read.problems.append(str(error))
        else:
            count += len(collection.levels)
            squares += _squares(collection)
        if count > MAX_SOURCE_LEVELS or squares > MAX_SOURCE_SQUARES:
            limits = f"{MAX_SOURCE_LEVELS:,} levels or {MAX_SOURCE_SQUARES:,} squares"
            raise LimitError(f"{name}: more than the limit of {limits} in one source")
    if not read.collections:
        if read.problems:
            raise FileError(f"{name}: no level could be read: {_some(read.problems, '; ')}")
        raise NoLevelsError(f"{name}: no Sokoban level found in any file")
    if others:
        read.notices.append(f"no level found in {plural(len(others), 'file')}: {_some(others, ', ')}")
    return read


def _some(names: list[str], separator: str) -> str:
    more = len(names) - _NAMED_IN_A_NOTICE
    return separator.join(names[:_NAMED_IN_A_NOTICE]) + (f" and {more:,} more" if more > 0 else "")


def _joined(read: SourceFiles, title: str) -> Collection:
    joined = join_collections(read.collections, title)
    return replace(joined, notices=(*joined.notices, *read.problems, *read.notices))


def _read(content: str | bytes, name: str, title: str, encoding: str | None, scale: int) -> Collection:
    check_bytes(len(content), name, scale * MAX_FILE_BYTES)
    scale = earned_scale(len(content), scale)
    notices = []
    if isinstance(content, bytes):
        content, whole = gunzip(content, name) if is_gzip(content) else (content, True)
        _refuse_archive(content, name)
        if not whole:
            notices.append("the gzip file is cut short: its last level may be incomplete, and more missing")
    try:
        text = decode(content, name, encoding) if isinstance(content, bytes) else normalize(content)
    except NotTextError as error:
        raise NoLevelsError(str(error)) from error
    check_lines(text, name, scale * MAX_LINES)
    try:
        collection = _parse(text, scale)
    except (LevelError, LimitError) as error:
        raise type(error)(f"{name}: {error}") from error
    if not collection.levels:
        if cuts := [notice for notice in (*notices, *collection.notices) if "cut short" in notice]:
            raise LevelError(f"{name}: no whole level found; {cuts[0].partition(':')[0]}")
        raise NoLevelsError(f"{name}: no Sokoban level found; a board is rows such as #@$.# between walls")
    return replace(collection, title=collection.title or title, notices=(*notices, *collection.notices))


def _parse(text: str, scale: int) -> Collection:
    if is_slc(text):
        return read_slc(text)
    if root := xml_root(text):
        raise NoLevelsError(f"it is XML, but not SLC: its outer element is <{root}>, not <SokobanLevels>")
    return read_text(text, scale)


def _refuse_archive(content: bytes, name: str) -> None:
    """Read as text, it could give a part of its levels, or damaged ones."""
    if is_zip(content) or is_gzip(content):
        raise FileError(f"{name}: it is an archive inside a gzip file; unpack it first")
    for kind, (offset, signatures) in _OTHER_ARCHIVES.items():
        if content.startswith(signatures, offset):
            raise FileError(f"{name}: {kind} archives are not read, only zip and gzip; unpack it first")


def file_title(path: str) -> str:
    """For a collection that has none of its own."""
    stem = PurePath(re.sub(r"(?i)(?<=.)\.gz\Z", "", path)).stem
    return decode(os.fsencode(stem), path) if re.search("[\udc80-\udcff]", stem) else stem
