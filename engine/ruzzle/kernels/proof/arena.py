"""One thread's block of memory for closing classes, handed out in order, and its check for a stop."""

from collections.abc import Callable

import cython
from cython.cimports.engine.ruzzle.kernels.proof.arena import (
    CACHE_LINE,
    CANCELLED,
    NOT_ABORTED,
    WORK_PER_POLL,
    prefer_huge_pages,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free

_LEAST_BYTES = 1 << 14
_MOST_BYTES = 1 << 33  # so that every offset fits in an int32_t


class Arena:
    def __init__(self, size: int) -> None:
        """It takes less if the system refuses so much. Memory costs nothing until it is used."""
        size = min(max(size, _LEAST_BYTES), _MOST_BYTES)
        while not self.block:
            if size < _LEAST_BYTES:
                raise MemoryError
            self.size, size = size // CACHE_LINE * CACHE_LINE, size // 2
            self.block = cython.cast(cython.p_char, calloc(self.size, 1))
        prefer_huge_pages(self.block, self.size)

    def __dealloc__(self) -> None:
        free(self.block)

    def begin(self, cancelled: Callable[[], bool]) -> cython.void:
        """The first bytes stay zero, so that offset 0 can stand for nothing."""
        self.used, self.aborted, self.cancelled, self.until_poll = (
            CACHE_LINE,
            NOT_ABORTED,
            cancelled,
            WORK_PER_POLL,
        )
        self.polled_work = 0

    def work(self) -> int64_t:
        return self.polled_work + WORK_PER_POLL - self.until_poll

    def _poll(self) -> cython.void:
        self.polled_work = self.work()
        self.until_poll = WORK_PER_POLL
        if self.cancelled():
            self.aborted = CANCELLED
