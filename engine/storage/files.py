"""Where the program keeps its files, and how it reads and writes them safely."""

import errno
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal, Self

from engine.errors import FileError, LimitError

MEGABYTE = 1 << 20
STORE_ID = 0x505A5455  # "PZTU": the application id by which SQLite's header marks a store
_PATIENCE_SECONDS = 0.5  # for a writer that is about to finish
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)
_LONGEST_STEM = 50  # in characters, of up to 4 bytes each; a name has at most 255 bytes


def cache_folder() -> Path:
    """For files that can be rebuilt. It may not exist yet."""
    return _folder("cache")


def data_folder() -> Path:
    """For what the user would miss. It may not exist yet."""
    return _folder("data")


def store_path() -> Path:
    return data_folder() / "puzzletui.sqlite3"


def _folder(kind: Literal["cache", "data"]) -> Path:
    if home := os.environ.get("PUZZLETUI_HOME"):
        return Path(home).expanduser() / kind
    import platformdirs

    find = platformdirs.user_cache_path if kind == "cache" else platformdirs.user_data_path
    return find("puzzletui", appauthor=False)


def read_stream(stream: BinaryIO, name: str, max_bytes: int) -> bytes:
    """In pieces, since one large read reserves all that it asks for."""
    data = io.BytesIO()
    while piece := stream.read(MEGABYTE):
        data.write(piece)
        check_bytes(data.tell(), name, max_bytes)
    return data.getvalue()


def read_standard_input(max_bytes: int) -> bytes:
    try:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "")
        return read_stream(sys.stdin.buffer, "standard input", max_bytes)
    except OSError as error:
        cause = "it is closed" if error.errno == errno.EBADF else error.strerror or error
        raise FileError(f"cannot read standard input: {cause}") from error


def check_bytes(size: int, name: str, max_bytes: int) -> None:
    if size > max_bytes:
        raise LimitError(f"{name}: larger than the limit of {max_bytes // MEGABYTE} MB")


def read_file(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as stream:
            check_bytes(os.fstat(stream.fileno()).st_size, str(path), max_bytes)
            return read_stream(stream, str(path), max_bytes)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}") from error
    except ValueError as error:
        raise FileError(f"cannot read {str(path)!r}: {error}") from error


def write_file(path: Path, data: bytes) -> None:
    with FileWriter(path) as writer:
        writer.replace(data)


class FileWriter:
    """A file's only writer, within a `with`. A write that fails leaves the old content whole.

    A device or a pipe is just written to.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held = ExitStack()
        self.size = 0

    def __enter__(self) -> Self:
        with self._explained(), ExitStack() as held:
            self._is_stream = self._path.exists() and not self._path.is_file()
            self._target = Path(os.path.realpath(self._path))
            if self._is_stream:
                return self
            if self._target.exists() and not os.access(self._target, os.W_OK):
                raise FileError(f"cannot write {self._path}: permission denied")
            held.enter_context(self._locked())
            self.size = self._size_now()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def replace(self, data: bytes) -> None:
        """In one step, which not even a crash can tear. The file keeps its permissions and owner."""
        if self._is_stream:
            return self._send(data)
        draft = _beside(self._target, f"{os.urandom(4).hex()}.tmp")
        with self._explained():
            self._require_unchanged()
            exists = self._target.exists()
            mode = 0o600 if exists else 0o666  # nobody may open it before it has the old permissions
            try:
                with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                    if exists:
                        _copy_permissions(self._target, draft)
                    stream.write(data)
                    stream.flush()
                    os.fsync(stream.fileno())
                draft.replace(self._target)
            finally:
                draft.unlink(missing_ok=True)
            self.size = len(data)

    def append(self, data: bytes, *, sync: bool = True) -> None:
        """Without `sync` it outlasts the process, but perhaps not a power cut."""
        if self._is_stream:
            return self._send(data)
        with self._explained():
            self._require_unchanged()
            try:
                with self._target.open("ab") as stream:
                    stream.write(data)
                    stream.flush()
                    if sync:
                        os.fsync(stream.fileno())
            except OSError:
                with suppress(OSError):
                    os.truncate(self._target, self.size)
                raise
            self.size += len(data)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The system drops the lock if its holder dies, and the next writer removes the file that is left."""
        import filelock  # slow to load, and many commands write no file

        # Beside it, since a lock on the file itself would not outlast `replace`.
        path = _beside(self._target, "lock")
        path.parent.stat()  # filelock would make a mistyped folder
        # Any user may take over a crashed writer's file. A soft lock could outlast a crash, and block.
        lock = filelock.FileLock(path, mode=0o666, thread_local=False, fallback_to_soft=False)
        try:
            lock.acquire(timeout=_PATIENCE_SECONDS)
        except filelock.Timeout as error:
            raise FileError(f"{self._path} is in use: another run of puzzletui is writing to it") from error
        except OSError as error:
            if error.errno not in _NO_LOCKS:  # a share without locks stays usable
                raise
        try:
            yield
        finally:
            # Once released, the file may be the next holder's. On Windows, filelock removes it.
            with suppress(OSError):
                path.unlink()
            lock.release()

    def _send(self, data: bytes) -> None:
        with self._explained():
            self._path.write_bytes(data)

    def _size_now(self) -> int:
        return self._target.stat().st_size if self._target.exists() else 0

    def _require_unchanged(self) -> None:
        """The lock does not bind other programs."""
        if self._size_now() != self.size:
            raise FileError(f"cannot write {self._path}: another program has changed it meanwhile")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FileError(f"cannot write {self._path}: {error.strerror or error}") from error
        except ValueError as error:
            raise FileError(f"cannot write {str(self._path)!r}: {error}") from error


def _beside(target: Path, suffix: str) -> Path:
    stem = target.name
    if len(stem) > _LONGEST_STEM:
        stem = f"{stem[:_LONGEST_STEM]}{zlib.crc32(os.fsencode(stem)):08x}"
    return target.parent / f".{stem}.{suffix}"


def _copy_permissions(source: Path, draft: Path) -> None:
    """As far as the user and the file system may. On Linux that includes access control lists."""
    if sys.platform != "win32":
        status = source.stat()
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        shutil.copystat(source, draft)
    with suppress(OSError):
        os.utime(draft)
