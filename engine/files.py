"""Where the program keeps its files, and how it reads and writes them safely."""

import io
import os
import secrets
from pathlib import Path
from typing import BinaryIO, Literal

from engine.errors import FileError, LimitError

MEGABYTE = 1 << 20


def cache_folder() -> Path:
    """For files that can be rebuilt. It may not exist yet."""
    return _folder("cache")


def data_folder() -> Path:
    """For what the user would miss. It may not exist yet."""
    return _folder("data")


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
    """Replace the file in one step, so that a crash or a full disk leaves the old content whole."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{secrets.token_hex(4)}.tmp"
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            with draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from error
