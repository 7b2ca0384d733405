"""A store whose reads never fail."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.store import Setting, Statement, Store, StoreError, database


class MirroredStore(Store):
    """For the app, which must go on: it reads from a copy in memory, which follows the file when it can.

    If the file has never been read, the copy has only what has been written since, and `problem` says so.
    Work that needs the whole truth, such as a backup, calls `require_readable` first.
    """

    def __init__(
        self, path: Path | None = None, *, on_problem: Callable[[str], object] | None = None
    ) -> None:
        try:
            database.require_sqlite()
        except database.Unusable as fault:  # so there can be no copy either
            raise StoreError(f"the store {fault}") from fault
        self._mirror = database.fresh_in_memory()
        self._mirrored: int | None = None  # SQLite's `data_version`, which other writers change
        self._guesses: dict[str, object] = {}  # the defaults given for settings that could not be read
        super().__init__(path, on_problem=on_problem)

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            with suppress(StoreError):
                self.require_readable()
            try:
                return self._mirror.execute(query, values).fetchall()
            except database.FAULTS as fault:  # damage is copied too
                self._failed(fault, "read")
                self._replace_mirror(database.fresh_in_memory(), None)
                return self._mirror.execute(query, values).fetchall()

    def require_readable(self) -> None:
        with self._reading():
            db = self._connection()
            (version,) = db.execute("PRAGMA data_version").fetchone()
            if version != self._mirrored:
                self._replace_mirror(database.apply(self._unsaved, database.copy_in_memory(db)), version)

    def write(self, *statements: Statement) -> None:
        with self._lock:
            try:
                database.apply(statements, self._mirror)
            except database.FAULTS:
                self._mirrored = None
            super().write(*statements)

    def setting(self, name: str, default: Setting) -> Setting:
        with self._lock:
            value = super().setting(name, default)
            if self._mirrored is None and value is default:
                self._guesses[name] = default
            else:
                self._guesses.pop(name, None)
            return value

    def set_setting(self, name: str, value: object) -> None:
        """A default that stood in for a setting never replaces it."""
        with self._lock:
            if (name, value) not in self._guesses.items():
                self._guesses.pop(name, None)
                super().set_setting(name, value)

    def _replace_mirror(self, mirror: sqlite3.Connection, version: int | None) -> None:
        self._mirror.close()
        self._mirror, self._mirrored = mirror, version
