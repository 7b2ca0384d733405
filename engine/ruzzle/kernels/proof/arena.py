"""One thread's block of memory for closing classes, handed out in order, and its check for a stop."""

from collections.abc import Callable

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.ruzzle.kernels.proof.arena import (
    CACHE_LINE,
    CANCELLED,
    NOT_ABORTED,
    OUT_OF_MEMORY,
    PAGE_BITS,
    PAGE_BYTES,
    WORK_PER_PAGE,
    WORK_PER_POLL,
    prefer_huge_pages,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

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


class TreeAllocator:
    """Lends the rest of an arena, page by page, to the depths of a search.

    A depth's tree goes on growing while greater depths use it, so the depths cannot share one stack.
    """

    def __init__(self, arena: Arena) -> None:
        self.arena, self.block = arena, arena.block
        self.depths = cast(pointer[uint8_t], calloc(arena.size // PAGE_BYTES + 1, 1))
        self.older = cast(pointer[uint32_t], calloc(arena.size // PAGE_BYTES + 1, sizeof(uint32_t)))
        if not self.depths or not self.older:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.depths)
        free(self.older)

    def begin(self) -> cython.void:
        memset(self.lists, 0, sizeof(self.lists))
        self.spare = 0
        # Up to a page's start, so that an offset's high bits are its page.
        self.arena.used = min((self.arena.used + PAGE_BYTES - 1) // PAGE_BYTES * PAGE_BYTES, self.arena.size)

    def _add_page(self, depth: cython.int) -> cython.bint:
        page: uint32_t = self.spare
        if page:
            self.spare = self.older[page]
        else:
            page = self.arena.allocate(PAGE_BYTES) >> PAGE_BITS
            if not page:
                self.arena.aborted = OUT_OF_MEMORY
                return False
        self.arena.add_work(WORK_PER_PAGE)
        pages = self.lists + depth
        self.depths[page], self.older[page] = depth, pages.newest
        pages.newest, pages.oldest = page, pages.oldest or page
        pages.offset, pages.end = page << PAGE_BITS, (page + 1) << PAGE_BITS
        return True

    def release(self, depth: cython.int) -> cython.void:
        """It keeps its first page, which is all that most depths need."""
        pages = self.lists + depth
        while pages.newest != pages.oldest:
            page = pages.newest
            pages.newest, self.older[page], self.spare = self.older[page], self.spare, page
        if pages.oldest:
            pages.offset, pages.end = pages.oldest << PAGE_BITS, (pages.oldest + 1) << PAGE_BITS
