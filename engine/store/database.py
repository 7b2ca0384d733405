"""Opens, checks and migrates the store's SQLite file."""

import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import chain
from pathlib import PurePath
from urllib.parse import quote

from engine.storage.files import STORE_ID
from engine.store.schema import MIGRATIONS

Statement = tuple[str, Sequence[object]]

LEAST_SQLITE = (3, 32, 0)  # for `iif`; upserts came in 3.24, and table-valued pragmas in 3.16


class Unusable(Exception):
    """The file must be left alone."""


# SQLite's message may quote damaged bytes, and a damaged length may ask for any amount of memory.
FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError, MemoryError, Unusable)

_TEMPORARY = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
)
_PRIMARY_CODE = 0xFF  # the rest of an extended result code is detail


def is_temporary(fault: Exception) -> bool:
    """Whether a later try may succeed, as after a lock, a full disk or a lost network drive."""
    return isinstance(fault, OSError) or (getattr(fault, "sqlite_errorcode", 0) & _PRIMARY_CODE) in _TEMPORARY


def require_sqlite() -> None:
    """Python uses the system's SQLite, which may be old, or built without what the queries use."""
    needs = f"needs SQLite {'.'.join(map(str, LEAST_SQLITE))} or later, with JSON and table-valued pragmas"
    has = f"this Python has {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise Unusable(f"{needs}; {has}")
    with closing(connect("file::memory:")) as db:
        try:
            db.execute("SELECT * FROM json_each('[]'), pragma_user_version")
        except sqlite3.OperationalError as error:
            raise Unusable(f"{needs}; {has}, built without them ({error})") from error


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a UNC path stays in the path."""
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def connect(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    db.text_factory = lambda data: data.decode(errors="replace")  # one bad value must not fail a whole query
    db.create_function("with_entry", 3, _with_entry)
    return db


def fresh_in_memory() -> sqlite3.Connection:
    db = connect("file::memory:")
    migrate(db)
    return db


def apply(statements: Sequence[Statement], db: sqlite3.Connection) -> sqlite3.Connection:
    with db:
        db.execute("BEGIN IMMEDIATE")
        for query, values in statements:
            db.execute(query, values)
    return db


def copy_in_memory(db: sqlite3.Connection) -> sqlite3.Connection:
    with db:
        db.execute("BEGIN")
        _version(db)  # takes the lock or gives up, where a backup would wait for ever
        copy = connect("file::memory:")
        db.backup(copy)
    return copy


def check(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN")  # one view of the file, which another copy may be creating
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if owner != STORE_ID and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Unusable("belongs to another program")
        if _version(db) > len(MIGRATIONS):
            raise Unusable(
                f"is from a newer puzzletui (format {_version(db)}; this one has {len(MIGRATIONS)})"
            )
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Unusable("is damaged")
        # SQLite takes `INTEGER PRYMARY KEY` for a type, and every id would then be NULL.
        if not _sound_columns(_version(db)) <= _columns(db):
            raise Unusable("is damaged (its tables are not as they were made)")


def _columns(db: sqlite3.Connection) -> set[tuple[object, ...]]:
    query = "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(db.execute(query))


@cache
def _sound_columns(version: int) -> set[tuple[object, ...]]:
    with closing(connect("file::memory:")) as db:
        for statement in chain.from_iterable(MIGRATIONS[:version]):
            db.execute(statement)
        return _columns(db)


def migrate(db: sqlite3.Connection) -> None:
    if _version(db) == len(MIGRATIONS):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[_version(db) :]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {STORE_ID}")
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _with_entry(saved: bytes | None, key: str, value: str) -> str:
    """A JSON object with one entry put last, or removed if its value is null. All but `saved` are JSON."""
    try:
        entries = {**json.loads((saved or b"").decode(errors="replace"))}
    except (ValueError, TypeError):
        entries = {}
    name, entry = json.loads(key), json.loads(value)
    entries.pop(name, None)
    return json.dumps(entries if entry is None else {**entries, name: entry})
