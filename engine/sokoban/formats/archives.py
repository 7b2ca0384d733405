"""Zip and gzip files, known by their first bytes. They are read in memory: nothing is unpacked to disk."""

import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from engine.errors import FileError, LimitError
from engine.storage.files import MEGABYTE, check_bytes

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_FILE_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_MEMBERS = 50_000
MAX_NESTING = 3
SIGNATURE_BYTES = 4
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # among a member's flags
_STORED, _DEFLATED = 0, 8  # `zipfile` unpacks the other methods with no bound on memory
_SYMBOLIC_LINK = 0o12  # the top four bits of a member's attributes
_OTHER_KINDS = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|ico|svg|webp|wav|mp[34]|ogg|midi?|avi|ttf|pdf|docx?|xlsx?|od[st]"
    r"|exe|dll|so|jar|class|pyc|db|sqlite3?|bak|tmp)\Z|~\Z",
    re.IGNORECASE,
)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(head: bytes) -> bool:
    return head.startswith(b"\x1f\x8b")


def gunzip(data: bytes, name: str) -> tuple[bytes, bool]:
    """The content, and whether it is whole. A file that is cut short gives its whole lines."""
    content = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            while piece := stream.read1(MEGABYTE):
                content.write(piece)
                if content.tell() > MAX_FILE_BYTES:
                    raise _TooLargeError(name, MAX_FILE_BYTES)
    except EOFError:
        return content.getvalue().rpartition(b"\n")[0], False
    except (OSError, zlib.error) as error:
        raise FileError(f"{name}: damaged gzip file: {error}") from error
    return content.getvalue(), True


class _TooLargeError(LimitError):
    def __init__(self, name: str, limit: int) -> None:
        super().__init__(f"{name}: unpacks to more than the limit of {limit // MEGABYTE} MB")


@dataclass(frozen=True)
class Member:
    archive: "ZipFile"
    info: "ZipInfo"
    problem: str = ""  # known before it is read

    @property
    def stamp(self) -> str:
        return f"{self.info.file_size}-{self.info.CRC:08x}"

    def read(self, name: str, size: int | None = None) -> bytes:
        """No more is unpacked than the zip's directory declares, whatever the data would give."""
        if self.problem:
            raise FileError(self.problem)
        if self.info.flag_bits & _ENCRYPTED:
            raise FileError(f"{name}: it is encrypted; unpack the zip file first")
        if self.info.compress_type not in (_STORED, _DEFLATED):
            raise FileError(f"{name}: it is packed by a method other than deflate; unpack the zip file first")
        if self.info.file_size > MAX_FILE_BYTES:
            raise _TooLargeError(name, MAX_FILE_BYTES)
        with _explained(name), self.archive.open(self.info) as stream:
            return stream.read(size or self.info.file_size + 1)


def zip_members(content: Path | bytes, name: str) -> dict[str, Member]:
    """The members that may hold levels, by their path in the zip. A zip inside it counts as a folder."""
    if isinstance(content, bytes):
        check_bytes(len(content), name, MAX_FILE_BYTES)
    listing = _Listing(name)
    listing.add_zip(content, "", nesting=1)
    return {path: listing.members[path] for path in sorted(listing.members, key=natural_order)}


@dataclass
class _Listing:
    """The limits hold for a zip together with all the archives inside it."""

    name: str
    members: dict[str, Member] = field(default_factory=dict)
    repeats: Counter[str] = field(default_factory=Counter)
    entries: int = 0
    unpacked: int = 0

    def add_zip(self, content: Path | bytes, folder: str, nesting: int) -> None:
        from zipfile import ZipFile  # slow to import, and seldom needed

        name = f"{self.name}/{folder}".removesuffix("/")
        if nesting > MAX_NESTING:
            raise FileError(f"{name}: zip files are nested deeper than the limit of {MAX_NESTING}")
        with _explained(name):
            archive = ZipFile(io.BytesIO(content) if isinstance(content, bytes) else _ClosedFile(content))
        self.entries += len(archive.infolist())
        if self.entries > MAX_MEMBERS:
            raise LimitError(f"{self.name}: more than the limit of {MAX_MEMBERS:,} files in one zip")
        wanted = [(path, info) for info in archive.infolist() if (path := _wanted_path(info))]
        self._count(sum(info.file_size for _, info in wanted))
        for path, info in wanted:
            self._add_member(self._unused(folder + path), Member(archive, info), nesting)

    def _add_member(self, path: str, member: Member, nesting: int) -> None:
        name = f"{self.name}/{path}"
        try:
            head = member.read(name, SIGNATURE_BYTES)
            if is_zip(head):
                return self.add_zip(member.read(name), f"{path}/", nesting + 1)
            if is_gzip(head):
                self._count_gzip(member.read(name), name)
        except (FileError, _TooLargeError) as error:
            self._count(0)  # if it is the whole zip that is too large, that ends the listing
            member = Member(member.archive, member.info, str(error))
        self.members[path] = member

    def _count_gzip(self, data: bytes, name: str) -> None:
        size = MAX_FILE_BYTES  # as much as a failure may have unpacked
        try:
            size = len(gunzip(data, name)[0])
        except FileError:
            size = min(size, 1032 * len(data))  # deflate's greatest ratio
            raise
        finally:
            self._count(size)

    def _count(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > MAX_UNPACKED_BYTES:
            raise _TooLargeError(self.name, MAX_UNPACKED_BYTES)

    def _unused(self, path: str) -> str:
        """A zip may hold one name twice."""
        name, old = path, PurePosixPath(path)
        while name in self.members:
            self.repeats[path] += 1
            name = str(old.with_name(f"{old.stem} ({self.repeats[path] + 1}){old.suffix}"))
        return name


def _wanted_path(info: "ZipInfo") -> str:
    """Without `..` or a root, so that it can follow the zip's own path. Empty for what is passed over."""
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # many programs write UTF-8 without saying so
            name = name.encode("cp437").decode()
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    if name.endswith(("/", "\\")) or info.external_attr >> 28 == _SYMBOLIC_LINK:
        return ""
    return "" if not parts or any(map(is_passed_over, parts)) else "/".join(parts)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    from zipfile import BadZipFile

    try:
        with reading(name):
            yield
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError) as error:
        cause = "it is cut short" if isinstance(error, EOFError) or "not a zip" in str(error) else error
        raise FileError(f"{name}: damaged zip file: {cause}") from error


@contextmanager
def reading(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror or error}") from error


class _ClosedFile(io.BytesIO):
    """Opens the file for each read, so that a zip's directory can be kept without holding the file open."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = path.stat().st_size
        self._at = 0

    def tell(self) -> int:
        return self._at

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(offset + (0, self._at, self._size)[whence], 0)
        return self._at

    def read(self, size: int | None = -1) -> bytes:
        left = max(self._size - self._at, 0)
        size = left if size is None or size < 0 else min(size, left)
        check_bytes(size, f"{self._path}: its list of files", 2 * MAX_FILE_BYTES)
        with self._path.open("rb", buffering=0) as stream:
            stream.seek(self._at)
            data = stream.read(size)
        self._at += len(data)
        return data


def is_passed_over(name: str) -> bool:
    """Within a folder or a zip: what is hidden, backups, and pictures, sounds, documents and programs."""
    return name.startswith(".") or name == "__MACOSX" or bool(_OTHER_KINDS.search(name))


def natural_order(path: str) -> tuple[list[list[str]], str]:
    """Folder by folder, in either case, with `2` before `10`."""
    parts = [re.split(r"([0-9]+)", part) for part in path.casefold().split("/")]
    for part in parts:
        part[1::2] = [f"{len(number := digits.lstrip('0')):05}{number}" for digits in part[1::2]]
    return parts, path
