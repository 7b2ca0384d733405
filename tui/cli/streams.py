"""Makes the standard streams fit for a command, though they be closed, broken or redirected."""

import errno
import io
import os
import signal
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_BROKEN_PIPE = 141  # what a shell shows for SIGPIPE


class ReaderGone(BaseException):
    """Standard output's pipe is closed. Not an OSError, which Click and Rich would turn into status 1."""


class _Outlet(io.RawIOBase):
    """Passes bytes on to a stream until a write fails, and from then on drops them."""

    def __init__(self, raw: io.RawIOBase, *, essential: bool) -> None:
        self._raw, self._essential = raw, essential
        self._failed = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()

    def write(self, data: "ReadableBuffer") -> int | None:
        if self._failed:
            return memoryview(data).nbytes
        try:
            return self._raw.write(data)
        except OSError as error:
            self._failed = True
            if not self._essential:
                return memoryview(data).nbytes
            if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
                raise ReaderGone from error
            raise


def prepare() -> None:
    """A failure of standard output is raised once. One of standard error loses only the messages."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            stream = _stand_in(descriptor)
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout = _guarded(sys.stdout, essential=True)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr = _guarded(sys.stderr, essential=False)


def end_by_broken_pipe() -> int:
    """End quietly, as other tools do before `| head`. Returns a status where there is no such signal."""
    if os.name == "posix":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.raise_signal(signal.SIGPIPE)
    return _BROKEN_PIPE


def _stand_in(descriptor: int) -> io.TextIOWrapper:
    """The null device, on the closed descriptor so that no file takes its number. Reading it still fails."""
    null = os.open(os.devnull, os.O_WRONLY)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
    os.set_inheritable(descriptor, True)
    return open(descriptor, "w" if descriptor else "r", encoding="utf-8", closefd=False)


def _guarded(stream: io.TextIOWrapper, *, essential: bool) -> io.TextIOWrapper:
    """A terminal keeps its own encoding; a file or a pipe gets UTF-8."""
    stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    raw = getattr(stream.buffer, "raw", stream.buffer)
    assert isinstance(raw, io.RawIOBase)
    return io.TextIOWrapper(
        io.BufferedWriter(_Outlet(raw, essential=essential)),
        encoding=stream.encoding,
        errors=stream.errors,
        line_buffering=stream.line_buffering or stream.write_through or not essential,
    )
