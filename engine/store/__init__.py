"""Saved progress, records and settings: one SQLite file that several running copies can share."""

import json
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.errors import FileError
from engine.storage.files import store_path
from engine.store import database

Setting = TypeVar("Setting", bool, int, float, str, list[Any], dict[str, Any])
Statement = database.Statement

_BUSY_SECONDS = 2.0
_RETRY_SECONDS = 0.02  # once a wait has been in vain, so that a long lock does not freeze the caller
_SET_ENTRY = """INSERT OR REPLACE INTO settings
    VALUES (?, with_entry((SELECT CAST(value AS BLOB) FROM settings WHERE name = ?), ?, ?))"""


class StoreError(FileError):
    """The store cannot be read, so what it holds is unknown."""


class Store:
    """A read that fails raises StoreError. A write that fails waits, and `problem` says why."""

    def __init__(
        self, path: Path | None = None, *, on_problem: Callable[[str], object] | None = None
    ) -> None:
        self.path = path or store_path()
        self.problem: str | None = None
        self.on_problem = on_problem
        self._lock = threading.RLock()
        self._db: sqlite3.Connection | None = None  # until the file has been opened
        self._in_memory = False  # a copy of a read-only file
        self._given_up: str | None = None  # why the file is never touched again
        self._lost = False  # whether a change has gone to memory alone
        self._failing = False
        self._unsaved: list[Statement] = []
        self._with_unsaved: sqlite3.Connection | None = None
        with suppress(StoreError):
            self.require_readable()

    @property
    def saved(self) -> bool:
        """Whether all that has been written is on disk."""
        return not (self._unsaved or self._lost)

    def read(self, query: str, *values: object) -> list[Any]:
        """It also sees what is waiting to be saved."""
        with self._reading():
            return self._view().execute(query, values).fetchall()

    def require_readable(self) -> None:
        """Raises StoreError unless the file can be read now."""
        with self._reading():
            self._connection().execute("PRAGMA user_version")

    def write(self, *statements: Statement) -> None:
        """All or none, and on disk when it returns. What cannot be saved now goes with the next write."""
        with self._lock:
            self._unsaved += statements
            if not self._unsaved:
                return
            if self._given_up:
                self._give_up(self._given_up)
                return
            self._drop_view()
            try:
                database.apply(self._unsaved, self._connection())
            except database.FAULTS as fault:
                self._failed(fault, "save to")
                return
            self._unsaved.clear()
            self._lost |= self._in_memory
            self._recovered()

    def retry(self) -> None:
        """Save what is waiting, if that is possible by now."""
        self.write()

    def setting(self, name: str, default: Setting) -> Setting:
        """A saved value of another type than the default's is passed over."""
        for (text,) in self.read("SELECT value FROM settings WHERE name = ?", name):
            try:
                value = json.loads(text)
            except (ValueError, TypeError):
                break
            if type(value) is type(default):
                return value
        return default

    def set_setting(self, name: str, value: object) -> None:
        self.write(("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value))))

    def set_entry(self, name: str, key: str, value: object) -> None:
        """Change one entry of a setting that is a dict; None removes it.

        The others stay, even those that could not be read or that another copy has added.
        """
        self.write((_SET_ENTRY, (name, name, json.dumps(key), json.dumps(value))))

    def close(self) -> None:
        with self._lock:
            self._failing = False  # the last try gets the full wait
            self.retry()
            self._give_up(self._given_up or f"{self.path} is closed.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self._lock:
            if self._given_up:
                raise StoreError(self._given_up)
            try:
                yield
            except database.FAULTS as fault:
                raise StoreError(self._failed(fault, "read")) from fault
            if not self._unsaved:
                self._recovered()

    def _connection(self) -> sqlite3.Connection:
        self._db = self._db or self._open()
        self._set_wait(self._db)
        return self._db

    def _set_wait(self, db: sqlite3.Connection) -> None:
        seconds = _RETRY_SECONDS if self._failing else _BUSY_SECONDS
        db.execute(f"PRAGMA busy_timeout = {round(1000 * seconds)}")

    def _open(self) -> sqlite3.Connection:
        database.require_sqlite()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The mode bits count even for a user whom the system would let write.
        writable = not self.path.exists() or (
            self.path.stat().st_mode & 0o222
            and all(os.access(p, os.W_OK) for p in (self.path, self.path.parent))
        )
        db = database.connect(f"{database.file_uri(self.path.absolute())}?mode={'rwc' if writable else 'ro'}")
        try:
            self._set_wait(db)
            database.check(db)
            if writable:
                database.migrate(db)
                return db
            with closing(db):
                copy = database.copy_in_memory(db)
            database.migrate(copy)
        except BaseException:
            db.close()
            raise
        self._in_memory = True
        self._report(f"{self.path} is read-only, so nothing new will be saved.")
        return copy

    def _view(self) -> sqlite3.Connection:
        if self._unsaved and not self._with_unsaved:
            self._with_unsaved = database.apply(self._unsaved, database.copy_in_memory(self._connection()))
        return self._with_unsaved or self._connection()

    def _drop_view(self) -> None:
        if self._with_unsaved:
            self._with_unsaved.close()
            self._with_unsaved = None

    def _failed(self, fault: Exception, action: str) -> str:
        reason = getattr(fault, "strerror", None) or fault
        if not database.is_temporary(fault):
            cause = fault if isinstance(fault, database.Unusable) else f"is damaged ({reason})"
            message = f"{self.path} {cause}. It is left as it is, and nothing new will be saved."
            self._give_up(message)
        elif self._db:
            message = f"Cannot {action} {self.path}: {reason}. What was saved before is safe."
        else:
            message = f"{self.path} cannot be opened ({reason}). Nothing is saved until it can be."
        self._failing = True
        if action != "read" or not (self._db and self.problem):  # a failed save is the more important news
            self._report(message)
        return message

    def _recovered(self) -> None:
        if not self._in_memory:
            self._failing, self.problem = False, None

    def _give_up(self, reason: str) -> None:
        self._drop_view()
        if self._db:
            self._db.close()
        self._db, self._given_up = None, reason
        self._lost |= bool(self._unsaved)
        self._unsaved.clear()

    def _report(self, message: str) -> None:
        if message != self.problem:
            self.problem = message
            if self.on_problem:
                self.on_problem(message)
