"""Lends the rest of a workspace, page by page, to the levels of a search.

A level's tree goes on growing while deeper levels use it, so the levels cannot share one stack.
"""

import cython
from cython import cast, pointer, sizeof
from cython.cimports.engine.ruzzle.kernels.pages import PAGE_BITS
from cython.cimports.engine.ruzzle.kernels.workspace import FULL, Workspace
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

PAGE_BYTES = cython.declare(cython.size_t, 4 << PAGE_BITS)


class Pages:
    def __init__(self, space: Workspace) -> None:
        self.space, self.block = space, space.block
        self.owners = cast(pointer[uint8_t], calloc(space.size // PAGE_BYTES + 1, 1))
        self.older = cast(pointer[uint32_t], calloc(space.size // PAGE_BYTES + 1, sizeof(uint32_t)))
        if not self.owners or not self.older:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.owners)
        free(self.older)

    def begin(self) -> cython.void:
        memset(self.levels, 0, sizeof(self.levels))
        self.spare = 0
        self.space.used = min((self.space.used + PAGE_BYTES - 1) // PAGE_BYTES * PAGE_BYTES, self.space.size)

    def _add_page(self, level: cython.int) -> cython.bint:
        page: uint32_t = self.spare
        if page:
            self.spare = self.older[page]
        else:
            page = self.space.grab(PAGE_BYTES) >> PAGE_BITS
            if not page:
                self.space.trouble = FULL
                return False
        self.space.spend(PAGE_BYTES // 2)
        taker = self.levels + level
        self.owners[page], self.older[page] = level, taker.newest
        taker.newest, taker.oldest = page, taker.oldest or page
        taker.place, taker.end = page << PAGE_BITS, (page + 1) << PAGE_BITS
        return True

    def release(self, level: cython.int) -> cython.void:
        """It keeps its first page, which is all that most levels need."""
        giver = self.levels + level
        while giver.newest != giver.oldest:
            page = giver.newest
            giver.newest, self.older[page], self.spare = self.older[page], self.spare, page
        if giver.oldest:
            giver.place, giver.end = giver.oldest << PAGE_BITS, (giver.oldest + 1) << PAGE_BITS
