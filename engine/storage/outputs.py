"""The one rule for a file that a person names as an output.

It is replaced only if nothing in it is lost, or if they say `overwrite`. A store is never replaced.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.errors import FileError
from engine.storage.files import STORE_ID, FileWriter, read_file, store_path

EVERYTHING = "what it holds"
_STORE_SUFFIXES = ("", "-journal", "-wal", "-shm")
_APPLICATION_ID_AT = 68  # in the header of an SQLite file

Loss = Callable[[Path], str]  # names what of an existing file the new content lacks; empty if nothing


class LossError(FileError):
    """An output would lose something of the file that it replaces."""

    def __init__(self, path: Path, lost: str) -> None:
        super().__init__(
            f"{path} exists, and replacing it would lose {lost}; choose another name or add --overwrite"
        )
        self.lost = lost


@contextmanager
def open_output(path: Path, *, overwrite: bool, loss: Loss | None = None) -> Iterator[FileWriter]:
    """Without `loss` to say otherwise, all of an existing file counts as lost."""
    if _is_store(path):
        raise FileError(f"{path} is puzzletui's store, which no output replaces; choose another name")
    with FileWriter(path) as writer:
        if writer.size and not overwrite and (lost := loss(path) if loss else EVERYTHING):
            raise LossError(path, lost)
        yield writer


def write_output(path: Path, data: bytes, *, overwrite: bool, loss: Loss | None = None) -> None:
    def unless_equal(old: Path) -> str:
        if old.stat().st_size == len(data) and read_file(old, len(data)) == data:
            return ""
        return loss(old) if loss else EVERYTHING

    with open_output(path, overwrite=overwrite, loss=unless_equal) as writer:
        writer.replace(data)


def _is_store(path: Path) -> bool:
    """This one, even before it exists, or any other, such as a backup."""
    with suppress(OSError, ValueError):  # the writer then says what is wrong
        own = os.path.realpath(store_path())
        if os.path.realpath(path) in (own + suffix for suffix in _STORE_SUFFIXES):
            return True
        if path.is_file():
            with path.open("rb") as stream:
                stream.seek(_APPLICATION_ID_AT)
                return stream.read(4) == STORE_ID.to_bytes(4)
    return False
