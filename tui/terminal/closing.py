"""Lets the app shut down in order when its terminal has closed."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

SCREEN = "__stdout__" if os.name == "nt" else "__stderr__"  # the stream of `sys` where Textual draws


class _LossyOutput:
    """Drops what cannot be written."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def lossy_screen() -> Iterator[None]:
    """A failed write would end Textual's writer thread, and the app would wait for ever on its full queue."""
    stream = getattr(sys, SCREEN)
    setattr(sys, SCREEN, _LossyOutput(stream))
    try:
        yield
    finally:
        setattr(sys, SCREEN, stream)


def terminal_closed() -> bool:
    return not getattr(sys, SCREEN).isatty()


def resume_only_on_a_terminal() -> None:
    """A hangup also sends SIGCONT, on which Textual starts a second reader of keys that never stops."""
    if sys.platform != "win32" and callable(resume := signal.getsignal(signal.SIGCONT)):
        signal.signal(signal.SIGCONT, lambda number, frame: terminal_closed() or resume(number, frame))
