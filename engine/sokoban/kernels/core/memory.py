"""Zeroed blocks of memory under one limit, all freed together. One thread at a time may use it."""

import cython
from cython.cimports.libc.stdlib import calloc, free

from engine.errors import require_compiled

require_compiled(cython.compiled, __name__)

Header = cython.struct(older=cython.p_void, newer=cython.p_void, size=cython.size_t, padding=cython.size_t)


class Memory:
    def __init__(self, limit: int | None = None) -> None:
        self.used = 0
        self.exhausted = False
        self.limit = cython.cast(cython.size_t, -1) if limit is None else limit

    def __dealloc__(self) -> None:
        self.release_all()

    def close(self) -> None:
        """Free everything now, without the GIL. Nothing that took memory from here may be used again."""
        with cython.nogil:
            self.release_all()

    def release_all(self) -> cython.void:
        while self.newest:
            self.release(cython.cast(cython.pointer[Header], self.newest) + 1)

    def grab(self, size: cython.size_t) -> cython.p_void:
        """NULL, with `exhausted` set, if the limit or the system refuses."""
        header: cython.pointer[Header] = cython.NULL
        if self.used <= self.limit and size <= self.limit - self.used:
            header = cython.cast(cython.pointer[Header], calloc(1, cython.sizeof(Header) + size))
        if not header:
            self.exhausted = True
            return cython.NULL
        header.older, header.size = self.newest, size
        if self.newest:
            cython.cast(cython.pointer[Header], self.newest).newer = header
        self.newest = header
        self.used += size
        return header + 1

    def take(self, size: cython.size_t) -> cython.p_void:
        data = self.grab(size)
        if not data:
            raise MemoryError
        return data

    def release(self, data: cython.p_void) -> cython.void:
        if not data:
            return
        header = cython.cast(cython.pointer[Header], data) - 1
        if header.older:
            cython.cast(cython.pointer[Header], header.older).newer = header.newer
        if header.newer:
            cython.cast(cython.pointer[Header], header.newer).older = header.older
        else:
            self.newest = header.older
        self.used -= header.size
        free(header)
