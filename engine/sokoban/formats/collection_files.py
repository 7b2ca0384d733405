"""Finds the level files of a source: one file, a folder to any depth, or a zip."""

import os
import stat
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

import levels
from engine.errors import FileError, LimitError, PuzzleError
from engine.sokoban.formats.archives import (
    MAX_FILE_BYTES,
    SIGNATURE_BYTES,
    Member,
    is_passed_over,
    is_zip,
    natural_order,
    reading,
    zip_members,
)
from engine.storage.files import read_file

MAX_FOLDER_ENTRIES = 200_000


@dataclass(frozen=True)
class CollectionFile:
    """A file that may hold levels. Only reading it tells whether it does."""

    source: str  # for `load_collection`; a member's is its zip's path, `/`, and its path in the zip
    stamp: str = ""  # changes with the content; empty for a stream, and where there is a problem
    problem: str = ""  # why it cannot be read, with its name, if that is known already


def collection_files(source: str | os.PathLike[str]) -> list[CollectionFile]:
    """In natural order, without reading any level. Each `source` begins with the one given.

    A source that is missing, damaged or past a limit raises. One inside it carries a `problem` instead.
    """
    if source == "-":
        return [CollectionFile("-")]
    if (content := bundled_content(source)) is not None:
        return [CollectionFile(str(source), f"{len(content)}-{zlib.crc32(content):08x}")]
    path = Path(source)
    if os.path.isdir(path):
        return list(_folder_files(path))
    if os.path.lexists(path):
        return _file_or_members(os.fspath(source))
    zip_path, inner = _zip_above(source)
    members = _members(zip_path)
    paths = [inner] if inner in members else [each for each in members if each.startswith(f"{inner}/")]
    if not paths:
        raise FileError(f"{zip_path} holds no level file named {inner}")
    return [_member_file(str(zip_path), each, members[each]) for each in paths]


def is_one_file(source: str | os.PathLike[str], found: list[CollectionFile]) -> bool:
    """Whether the source is itself the file that was found, rather than a folder or a zip."""
    return len(found) == 1 and Path(found[0].source) == Path(source)


def bundled_content(source: str | os.PathLike[str]) -> bytes | None:
    """A file wins over a bundled collection's name, which wins over a folder."""
    if isinstance(source, str) and source.lower() in levels.TITLES and not os.path.isfile(source):
        return files(levels).joinpath(f"{source.lower()}.xsb").read_bytes()
    return None


def file_content(source: str, scale: int = 1) -> bytes:
    """Of a file, which may be `scale` times the limit, or of a zip's member."""
    if os.path.lexists(source):
        return read_file(Path(source), scale * MAX_FILE_BYTES)
    zip_path, inner = _zip_above(source)
    if member := _members(zip_path).get(inner):
        return member.read(source)
    raise FileError(f"{zip_path} holds no level file named {inner}")


def _folder_files(top: Path) -> Iterator[CollectionFile]:
    """Links are followed last, so a file that has several names is listed once, under its real one."""
    found: dict[str, list[CollectionFile]] = {}
    seen: set[object] = set()
    waiting, links, entries = [str(top)], list[str](), 0
    while waiting or links:
        path = (waiting or links).pop()
        try:
            status = _status(path)
            if (identity := (status.st_dev, status.st_ino) if status.st_ino else path) in seen:
                continue
            seen.add(identity)
            if stat.S_ISREG(status.st_mode):
                found[path] = _file_or_members(path)
            elif stat.S_ISDIR(status.st_mode):
                for entry in _entries(path):
                    entries += 1
                    (links if entry.is_symlink() else waiting).append(entry.path)
        except PuzzleError as error:
            if path == str(top):
                raise
            found[path] = [CollectionFile(path, problem=str(error))]
        if entries > MAX_FOLDER_ENTRIES:
            raise LimitError(f"{top}: more than the limit of {MAX_FOLDER_ENTRIES:,} files in one folder")
    for path in sorted(found, key=lambda path: natural_order(path.replace(os.sep, "/"))):
        yield from found[path]


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """Last name first."""
    with reading(folder), os.scandir(folder) as listing:
        wanted = [entry for entry in listing if not is_passed_over(entry.name)]
    return sorted(wanted, key=lambda entry: entry.name, reverse=True)


def _file_or_members(path: str) -> list[CollectionFile]:
    status = _status(path)
    if not stat.S_ISREG(status.st_mode):  # a look into a pipe would use it up
        return [CollectionFile(path)]
    if not _is_zip_file(path):
        return [CollectionFile(path, _stamp(status))]
    return [_member_file(str(Path(path)), inner, member) for inner, member in _members(Path(path)).items()]


def _member_file(zip_path: str, inner: str, member: Member) -> CollectionFile:
    return CollectionFile(f"{zip_path}/{inner}", "" if member.problem else member.stamp, member.problem)


def _zip_above(source: str | os.PathLike[str]) -> tuple[Path, str]:
    path = Path(source)
    above = next((parent for parent in path.parents if os.path.lexists(parent)), None)
    if above is None or not os.path.isfile(above) or not _is_zip_file(str(above)):
        bundled = f", nor a bundled collection ({', '.join(levels.TITLES)})"
        raise FileError(f"{source}: no such file{'' if path.parent.parts else bundled}")
    return above, path.relative_to(above).as_posix()


def _members(path: Path) -> dict[str, Member]:
    return _cached_members(path.absolute(), str(path), _stamp(_status(str(path))))


@lru_cache(maxsize=1)  # members are loaded one after another, and each needs the zip's directory
def _cached_members(path: Path, name: str, _stamp: str) -> dict[str, Member]:
    return zip_members(path, name)


def _is_zip_file(path: str) -> bool:
    with reading(path), open(path, "rb", buffering=0) as stream:
        return is_zip(stream.read(SIGNATURE_BYTES))


def _status(path: str) -> os.stat_result:
    with reading(path):
        return os.stat(path)


def _stamp(status: os.stat_result) -> str:
    """The time of the last change of status shows a rewrite that has put the old date back."""
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"
