"""Lends the rest of an arena, page by page, to the depths of a search.

A depth's tree goes on growing while greater depths use it, so the depths cannot share one stack.
"""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.ruzzle.kernels.proof.arena import OUT_OF_MEMORY, WORK_PER_PAGE, Arena
from cython.cimports.engine.ruzzle.kernels.proof.tree_allocator import PAGE_BITS, PAGE_BYTES
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset


class TreeAllocator:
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
