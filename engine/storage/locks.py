"""Locks between processes and threads, which the system drops when their holder dies."""

import errno
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_PATIENCE_SECONDS = 0.5  # for a holder that is about to finish
_POLL_SECONDS = 0.01
_HELD = (errno.EACCES, errno.EAGAIN, errno.EWOULDBLOCK)
_UNSUPPORTED = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL)


class FileLock:
    """A lock on an empty file, which is removed on release. One that a crash leaves is used again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor: int | None = None

    def acquire(self) -> bool:
        """False if another holds it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._try():
            if time.monotonic() > deadline:
                return False
            time.sleep(_POLL_SECONDS)
        return True

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is None:
            return
        # Windows removes no open file. Elsewhere, once it is closed, it may be the next holder's.
        if sys.platform == "win32":
            os.close(descriptor)
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(descriptor)

    def _try(self) -> bool:
        descriptor = self._open()
        try:
            # The last holder may have removed the file since it was opened.
            with suppress(FileNotFoundError):
                if _lock(descriptor) and os.path.samestat(os.fstat(descriptor), self._path.stat()):
                    self._descriptor = descriptor
        finally:
            if self._descriptor != descriptor:
                os.close(descriptor)
        return self._descriptor == descriptor

    def _open(self) -> int:
        no_link = getattr(os, "O_NOFOLLOW", 0)
        try:
            return os.open(self._path, os.O_RDWR | os.O_CREAT | no_link, 0o666)
        except PermissionError:
            if not self._path.exists():
                raise
            return os.open(self._path, os.O_RDONLY | no_link)  # it is another user's


def _lock(descriptor: int) -> bool:
    """A file system that has no locks grants every request, so that it stays usable."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno not in _HELD + _UNSUPPORTED:
            raise
        return error.errno not in _HELD
    return True
