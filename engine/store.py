"""Saved progress, records and settings: one SQLite file that several running copies can share."""

import json
import os
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from engine.files import data_folder
from engine.schema import APPLICATION_ID, MIGRATIONS

Setting = TypeVar("Setting", bool, int, float, str, list[Any], dict[str, Any])
Statement = tuple[str, Sequence[object]]

_BUSY_SECONDS = 2.0


class _Unusable(Exception):
    """The file must be left alone."""


class Store:
    """It never raises for a fault of the file. It says what is wrong, and works on in memory if it must."""

    def __init__(
        self, path: Path | None = None, *, on_problem: Callable[[str], object] | None = None
    ) -> None:
        self.path = path or data_folder() / "puzzletui.sqlite3"
        self.problem: str | None = None
        self.on_problem = on_problem
        self._lock = threading.RLock()
        self._unsaved: list[Statement] = []
        self._with_unsaved: sqlite3.Connection | None = None
        try:
            self._db = self._open()
        except (sqlite3.Error, OSError, _Unusable) as error:
            self._work_in_memory(error)

    def read(self, query: str, *values: object) -> list[Any]:
        """It also sees what is waiting to be saved."""
        with self._lock:
            try:
                return self._view().execute(query, values).fetchall()
            except sqlite3.Error as error:
                self._failed(error, f"Cannot read {self.path}: {error}.")
                return []

    def write(self, *statements: Statement) -> None:
        """All or none, and on disk when it returns. What cannot be saved now goes with the next write."""
        with self._lock:
            self._drop_view()
            retrying = bool(self._unsaved)
            self._unsaved += statements
            try:
                with self._db:
                    self._db.execute("BEGIN IMMEDIATE")
                    for query, values in self._unsaved:
                        self._db.execute(query, values)
                self._unsaved.clear()
                if retrying:
                    self.problem = None
            except sqlite3.Error as error:
                self._failed(error, f"Cannot save to {self.path}: {error}. What was saved before is safe.")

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

    def close(self) -> None:
        with self._lock:
            if self._unsaved:
                self.write()
            self._db.close()
            self._db = _fresh_database()  # for work that is still winding down

    def _view(self) -> sqlite3.Connection:
        if self._unsaved and not self._with_unsaved:
            copy = _copy_in_memory(self._db)
            for query, values in self._unsaved:
                copy.execute(query, values)
            self._with_unsaved = copy
        return self._with_unsaved or self._db

    def _drop_view(self) -> None:
        if self._with_unsaved:
            self._with_unsaved.close()
            self._with_unsaved = None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The mode bits count even for a user whom the system would let write.
        writable = not self.path.exists() or (
            self.path.stat().st_mode & 0o222
            and all(os.access(p, os.W_OK) for p in (self.path, self.path.parent))
        )
        db = _connect(f"{self.path.absolute().as_uri()}?mode={'rwc' if writable else 'ro'}")
        try:
            _check(db)
            if writable:
                _migrate(db)
                return db
            with closing(db):
                copy = _copy_in_memory(db)
            _migrate(copy)
        except BaseException:
            db.close()
            raise
        self._report(f"{self.path} is read-only, so nothing new will be saved.")
        return copy

    def _failed(self, error: sqlite3.Error, message: str) -> None:
        passing = (
            isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR
        )
        if passing:  # locked, full and the like
            self._report(message)
        else:
            self._db.close()
            self._work_in_memory(error)

    def _work_in_memory(self, error: Exception) -> None:
        self._db = _fresh_database()
        self._unsaved.clear()
        self._drop_view()
        if isinstance(error, OSError | sqlite3.OperationalError):
            cause = f"cannot be opened ({getattr(error, 'strerror', None) or error})"
        else:
            cause = str(error) if isinstance(error, _Unusable) else f"is damaged ({error})"
        self._report(f"{self.path} {cause}. It is left as it is, and nothing new will be saved.")

    def _report(self, message: str) -> None:
        if message != self.problem:
            self.problem = message
            if self.on_problem:
                self.on_problem(message)


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(
        uri, timeout=_BUSY_SECONDS, uri=True, isolation_level=None, check_same_thread=False
    )


def _fresh_database() -> sqlite3.Connection:
    db = _connect("file::memory:")
    _migrate(db)
    return db


def _copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    with db:
        db.execute("BEGIN")
        _version(db)  # takes the lock or gives up, where a backup would wait for ever
        copy = _connect("file::memory:")
        db.backup(copy)
    return copy


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _check(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN")  # one view of the file, which another copy may be creating
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if owner != APPLICATION_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _Unusable("belongs to another program")
        if _version(db) > len(MIGRATIONS):
            raise _Unusable(
                f"is from a newer puzzletui (format {_version(db)}; this one has {len(MIGRATIONS)})"
            )
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _Unusable("is damaged")


def _migrate(db: sqlite3.Connection) -> None:
    if _version(db) == len(MIGRATIONS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_version(db) :]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
