"""Zeroed blocks of memory, and the budget of a job that all of them are charged to."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.engine.sokoban.kernels.core.thread_slot import (
    Py_tss_t,
    PyThread_tss_alloc,
    PyThread_tss_create,
    PyThread_tss_get,
    PyThread_tss_set,
)
from cython.cimports.libc.stdlib import calloc, free

# A block may outlive its budget, as in a cache. So the last of its holders frees an account.
Account = cython.struct(left=cython.size_t, reserve=cython.size_t, holders=cython.size_t)
Header = cython.struct(
    older=cython.p_void, newer=cython.p_void, size=cython.size_t, account=cython.pointer[Account]
)

_accounts_lock = cython.declare(cython.pymutex)
_thread_account = cython.declare(cython.pointer[Py_tss_t], PyThread_tss_alloc())
if not _thread_account or PyThread_tss_create(_thread_account):
    raise MemoryError


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _charge(account: cython.pointer[Account], size: cython.size_t, growth: cython.bint) -> cython.bint:
    if not account:
        return True
    with _accounts_lock:
        fits: cython.bint = size <= account.left and (not growth or account.left - size >= account.reserve)
        if fits:
            account.left -= size
            account.holders += 1
    return fits


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _refund(account: cython.pointer[Account], size: cython.size_t) -> cython.void:
    if not account:
        return
    with _accounts_lock:
        account.left += size
        account.holders -= 1
        unused: cython.bint = not account.holders
    if unused:
        free(account)


@cython.final
@cython.cclass
class Budget:
    """So many bytes for every `Memory` together, whatever their own limits. Threads may share it."""

    account: cython.pointer[Account]

    def __init__(self, size: int, reserve: int = 0) -> None:
        """Tables that grow leave the `reserve` alone, so that there is room to write out what they find."""
        self.account = cython.cast(cython.pointer[Account], calloc(1, cython.sizeof(Account)))
        if not self.account:
            raise MemoryError
        self.account.holders = 1
        self.account.left, self.account.reserve = size, reserve

    def __dealloc__(self) -> None:
        _refund(self.account, 0)

    def spend(self, size: cython.size_t) -> None:
        """For Python's objects that last as long as the job. Raises MemoryError if they do not fit."""
        if not _charge(self.account, size, False):
            raise MemoryError
        _refund(self.account, 0)

    def run(self, task: Callable[[], Any]) -> Any:
        """The blocks that this thread takes during the task are charged here."""
        outer = PyThread_tss_get(_thread_account)
        if PyThread_tss_set(_thread_account, self.account):
            raise MemoryError
        try:
            return task()
        finally:
            PyThread_tss_set(_thread_account, outer)


class Memory:
    """Blocks under one limit, all freed together. One thread at a time may use it."""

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
        """For growth. NULL, with `exhausted` set, if the limit, the thread's budget or the system refuses."""
        return _allocate(self, size, True)

    def take(self, size: cython.size_t) -> cython.p_void:
        data = _allocate(self, size, False)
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
        _refund(header.account, header.size)
        free(header)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _allocate(memory: Memory, size: cython.size_t, growth: cython.bint) -> cython.p_void:
    header: cython.pointer[Header] = cython.NULL
    account = cython.cast(cython.pointer[Account], PyThread_tss_get(_thread_account))
    if memory.used <= memory.limit and size <= memory.limit - memory.used and _charge(account, size, growth):
        header = cython.cast(cython.pointer[Header], calloc(1, cython.sizeof(Header) + size))
        if not header:
            _refund(account, size)
    if not header:
        memory.exhausted = True
        return cython.NULL
    header.older, header.size, header.account = memory.newest, size, account
    if memory.newest:
        cython.cast(cython.pointer[Header], memory.newest).newer = header
    memory.newest = header
    memory.used += size
    return header + 1
