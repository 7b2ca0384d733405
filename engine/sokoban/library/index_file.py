"""The SQLite file of the library's index. It is a cache, so no fault of the file is an error."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from engine.storage.files import cache_folder
from engine.store.database import connect, file_uri

Result = TypeVar("Result")

VERSION = 2  # raise it with any change to the tables or to what they hold
_WAIT_MILLISECONDS = 2000  # for another copy of the app, which holds the file for one collection at a time
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)

# A search reads all of `levels`, so the boards are kept apart from it.
_TABLES = """
    CREATE TABLE IF NOT EXISTS roots (source BLOB PRIMARY KEY, members TEXT);
    CREATE TABLE IF NOT EXISTS collections (
        id INTEGER PRIMARY KEY, source BLOB UNIQUE, stamp TEXT,
        title TEXT, author TEXT, words TEXT, size INTEGER, notices TEXT, problem TEXT);
    CREATE TABLE IF NOT EXISTS levels (
        collection INTEGER REFERENCES collections ON DELETE CASCADE, number INTEGER,
        words TEXT, height INTEGER, width INTEGER, boxes INTEGER, broken INTEGER,
        board TEXT, twin TEXT, title TEXT, author TEXT,
        PRIMARY KEY (collection, number)) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS levels_by_board ON levels (board);
    CREATE INDEX IF NOT EXISTS levels_by_twin ON levels (twin);
    CREATE TABLE IF NOT EXISTS boards (
        collection INTEGER REFERENCES collections ON DELETE CASCADE, number INTEGER, rows BLOB,
        PRIMARY KEY (collection, number));
    CREATE TABLE IF NOT EXISTS ratings (
        twin TEXT, release TEXT, difficulty REAL, proven INTEGER, PRIMARY KEY (twin, release)) WITHOUT ROWID;
    CREATE TEMP TABLE solved (key TEXT PRIMARY KEY, finder TEXT) WITHOUT ROWID;
    CREATE TEMP TABLE standing (board TEXT PRIMARY KEY) WITHOUT ROWID;
"""


class IndexFile:
    """Opened on first use, from any thread. A damaged file is replaced; if that fails, memory serves."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or cache_folder() / f"sokoban-index-{VERSION}.sqlite3"
        self.writes = 0
        self.resets = 0  # how often all that it held was lost
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._in_memory = False

    def read(self, query: str, *values: object) -> list[Any]:
        return self.transact(lambda db: db.execute(query, values).fetchall())

    def write(self, statement: str, *values: object) -> None:
        self.transact(lambda db: db.execute(statement, values).rowcount, writes=True)

    def transact(self, work: Callable[[sqlite3.Connection], Result], *, writes: bool = False) -> Result:
        with self._lock:
            self.writes += writes
            while True:
                try:
                    self._db = self._db or self._open()
                    with self._db as db:
                        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                        return work(db)
                except (sqlite3.Error, OSError) as fault:
                    if self._in_memory:
                        raise
                    self._start_again(fault)

    def close(self) -> None:
        with self._lock:
            self._disconnect()
            self._in_memory = True  # for work that is still winding down

    def _open(self) -> sqlite3.Connection:
        if not self._in_memory:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self._db = db = connect("file::memory:" if self._in_memory else file_uri(self.path.absolute()))
        db.executescript(f"""
            PRAGMA busy_timeout = {_WAIT_MILLISECONDS}; PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; {_TABLES}""")
        return db

    def _start_again(self, fault: Exception) -> None:
        self._disconnect()
        damaged = getattr(fault, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
        self._in_memory = bool(self.resets) or not damaged
        self.resets += 1
        if not self._in_memory:
            for suffix in ("", "-wal", "-shm"):
                with suppress(OSError):
                    Path(f"{self.path}{suffix}").unlink()

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None
