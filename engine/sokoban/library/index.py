"""The index: what the library shows of every level, so that searching opens no level file."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from engine import __version__
from engine.sokoban.level import Collection, Level, board_key
from engine.sokoban.library.index_file import IndexFile
from engine.sokoban.library.query import Query, fold
from engine.sokoban.library.records.table import Finder
from engine.sokoban.play.twins import twin_key
from engine.text import printable

_ROWS_AT_ONCE = 64
_MAX_WORDS = 32  # of a search; SQLite limits the depth of an expression
_LEVELS = "collections c CROSS JOIN levels l ON l.collection = c.id"
# Another release's solver may give another rating.
_RATINGS = f"LEFT JOIN ratings r ON r.twin = l.twin AND r.release = '{__version__}'"
_SELECT_LEVELS = """
    SELECT c.source, l.number, l.title, l.author, l.height, l.width, l.boxes, l.broken,
        (SELECT min(finder) FROM solved WHERE key IN (l.board, l.twin)), r.difficulty, r.proven,
        l.board, l.twin"""


class LevelFacts(NamedTuple):
    """In the order of the index's columns."""

    words: str
    height: int
    width: int
    boxes: int
    broken: bool
    board: str
    twin: str | None
    title: str
    author: str


@dataclass(frozen=True)
class IndexEntry:
    title: str = ""
    author: str = ""
    notices: tuple[str, ...] = ()
    levels: tuple[LevelFacts, ...] = ()
    boards: tuple[bytes, ...] = ()
    problem: str = ""

    @classmethod
    def of(cls, collection: Collection) -> "IndexEntry":
        return cls(
            printable(collection.title),
            printable(collection.author),
            collection.notices,
            tuple(map(_facts, collection.levels)),
            tuple(zlib.compress("\n".join(level.rows).encode(), 1) for level in collection.levels),
        )


def _facts(level: Level) -> LevelFacts:
    title, author, broken = printable(level.title), printable(level.author), bool(level.problems)
    keys = board_key(level), None if broken else twin_key(level)
    return LevelFacts(
        fold(f"{title} {author}"), level.height, level.width, level.box_count, broken, *keys, title, author
    )


@dataclass(frozen=True, slots=True)
class IndexedCollection:
    stamp: str
    title: str
    author: str
    size: int  # in levels
    notices: tuple[str, ...]
    problem: str  # why the file could not be read


@dataclass(frozen=True, slots=True)
class IndexedLevel:
    source: str
    number: int  # from 1
    title: str
    author: str
    height: int
    width: int
    boxes: int
    broken: bool
    solved_by: Finder | None
    difficulty: float | None = None
    proven: bool = False  # its difficulty
    board: str = ""  # its key
    twin: str | None = None


class LevelIndex:
    """Collections are known by their source. A root is a source that the player opened, such as a folder."""

    def __init__(self, path: Path | None = None) -> None:
        self.file = IndexFile(path)
        self._marked: tuple[int, Mapping[str, Finder]] = 0, {}  # with the resets before it

    @property
    def revision(self) -> int:
        """Grows with every change made here."""
        return self.file.writes + self.file.resets

    def put(self, source: str, stamp: str, entry: IndexEntry) -> None:
        key, words = os.fsencode(source), fold(f"{entry.title} {entry.author}")
        notices, problem = json.dumps(entry.notices), printable(entry.problem)
        head = key, stamp, entry.title, entry.author, words, len(entry.levels), notices, problem

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM collections WHERE source = ?", (key,))
            row = db.execute("INSERT INTO collections VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", head).lastrowid
            _insert(db, "levels", [(row, number, *one) for number, one in enumerate(entry.levels, 1)])
            _insert(db, "boards", [(row, number, one) for number, one in enumerate(entry.boards, 1)])

        self.file.transact(write, writes=True)

    def set_members(self, members: Mapping[str, Sequence[str]]) -> None:
        """The sources in each root. Other roots are dropped."""
        if members != self.members():
            rows = [(os.fsencode(root), json.dumps(its)) for root, its in members.items()]
            self.file.transact(lambda db: _refill(db, "roots", rows), writes=True)

    def remove(self, source: str) -> None:
        self.file.write("DELETE FROM collections WHERE source = ?", os.fsencode(source))

    def mark_solved(self, finders: Mapping[str, Finder]) -> None:
        """Who has solved each board key and twin key. It is not written to the file."""
        resets, marked = self._marked
        if resets != self.file.resets or marked.keys() - finders.keys():
            marked = {}
        news = sorted(finders.items() - marked.items())

        def write(db: sqlite3.Connection) -> None:
            (_insert if marked else _refill)(db, "solved", news)

        self.file.transact(write)
        self._marked = self.file.resets, finders

    def mark_standing(self, boards: Iterable[str]) -> None:
        """The board keys that pass a query's `standing`. They are not written to the file."""
        self.file.transact(lambda db: _refill(db, "standing", [(board,) for board in sorted(boards)]))

    def solved_keys(self) -> list[tuple[str, str | None, str, int]]:
        """The board key, twin key, source and number of each level that anyone has solved."""
        solved = "IN (SELECT key FROM solved)"
        query = f"SELECT board, twin, source, number FROM {_LEVELS} WHERE +twin {solved} OR +board {solved}"
        return [(board, twin, os.fsdecode(source), at) for board, twin, source, at in self.file.read(query)]

    def places(self, source: str) -> list[tuple[str, int, str, str]]:
        """Of each playable level: its board key, number and title, and its collection's title."""
        query = f"SELECT board, number, l.title, c.title FROM {_LEVELS} WHERE source = ? AND NOT broken"
        return self.file.read(f"{query} ORDER BY number", os.fsencode(source))

    def members(self) -> dict[str, list[str]]:
        return {os.fsdecode(root): _texts(its) for root, its in self.file.read("SELECT * FROM roots")}

    def collections(self) -> dict[str, IndexedCollection]:
        rows = self.file.read("SELECT source, stamp, title, author, size, notices, problem FROM collections")
        return {
            os.fsdecode(source): IndexedCollection(
                stamp, title, author, size, tuple(_texts(notices)), problem
            )
            for source, stamp, title, author, size, notices, problem in rows
        }

    def solved_counts(self) -> dict[str, int]:
        """How many levels the player has solved in each collection that has any."""
        query = """SELECT source, count(*) FROM (
                SELECT collection, number FROM solved CROSS JOIN levels ON board = key WHERE finder = 'player'
                UNION
                SELECT collection, number FROM solved CROSS JOIN levels ON twin = key WHERE finder = 'player'
            ) CROSS JOIN collections ON id = collection GROUP BY id"""
        return {os.fsdecode(source): count for source, count in self.file.read(query)}

    def match_counts(self, query: Query) -> dict[str, int]:
        """How many levels match in each collection that has any."""
        condition, values = _condition(query)
        rows = self.file.read(
            f"SELECT source, count(*) FROM {_LEVELS} WHERE {condition} GROUP BY id", *values
        )
        return {os.fsdecode(source): count for source, count in rows}

    def levels(self, source: str, query: Query) -> list[IndexedLevel]:
        return [_indexed(*row) for row in self._matches(_SELECT_LEVELS, source, query)]

    def difficulties(self, source: str, query: Query) -> list[float | None]:
        """Those of its `levels`, which cost much more to fetch whole."""
        return [row[0] for row in self._matches("SELECT r.difficulty", source, query)]

    def unrated(self, sources: Iterable[str], query: Query) -> list[IndexedLevel]:
        """The playable matches that have not been tried, fewest boxes first."""
        untried = "r.twin IS NULL AND NOT l.broken"
        rows = (row for source in sources for row in self._matches(_SELECT_LEVELS, source, query, untried))
        return sorted((_indexed(*row) for row in rows), key=lambda one: (one.boxes, one.height * one.width))

    def put_rating(self, level: Level, difficulty: float | None, *, proven: bool) -> None:
        """It holds for the level's twins too, and outlasts its collection."""
        row = twin_key(level), __version__, difficulty, proven
        self.file.write("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?)", *row)

    def twins(self, level: Level) -> list[IndexedLevel]:
        """Every playable level in the index that is the same as this one, itself included."""
        select = f"{_SELECT_LEVELS} FROM levels l CROSS JOIN collections c ON c.id = l.collection {_RATINGS}"
        rows = self.file.read(f"{select} WHERE l.twin = ? ORDER BY c.source, l.number", twin_key(level))
        return [_indexed(*row) for row in rows]

    def board(self, level: IndexedLevel) -> Level:
        return self.board_at(level.source, level.number)

    def board_at(self, source: str, number: int) -> Level:
        """Enough to draw it. It is empty if the level has gone, or its bytes are damaged."""
        query = "SELECT rows FROM collections JOIN boards ON collection = id WHERE source = ? AND number = ?"
        for (packed,) in self.file.read(query, os.fsencode(source), number):
            with suppress(zlib.error):
                return Level(tuple(zlib.decompress(packed).decode().splitlines()))
        return Level(())

    def _matches(self, select: str, source: str, query: Query, also: str = "1") -> list[Any]:
        condition, values = _condition(query)
        select += f" FROM {_LEVELS} {_RATINGS} WHERE c.source = ? AND {condition} AND {also}"
        return self.file.read(f"{select} ORDER BY l.number", os.fsencode(source), *values)


def _refill(db: sqlite3.Connection, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    db.execute(f"DELETE FROM {table}")
    _insert(db, table, rows)


def _insert(db: sqlite3.Connection, table: str, rows: Sequence[tuple[Any, ...]]) -> None:
    """Many to a statement, since each statement gives up the GIL and must wait to get it back."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        db.execute(f"REPLACE INTO {table} VALUES {marks}", [value for row in some for value in row])


def _indexed(source: bytes, *row: Any) -> IndexedLevel:
    number, title, author, height, width, boxes, broken, finder, difficulty, proven, *keys = row
    solved_by = Finder(finder) if finder else None
    facts = title, author, height, width, boxes, bool(broken)
    return IndexedLevel(os.fsdecode(source), number, *facts, solved_by, difficulty, bool(proven), *keys)


def _condition(query: Query) -> tuple[str, list[object]]:
    terms = ["1"]
    values: list[object] = []
    for word in query.words[:_MAX_WORDS]:
        terms.append("(instr(c.words, ?) OR instr(l.words, ?))")
        values += [printable(word)] * 2
    for column, bounds in (("max(l.height, l.width)", query.size), ("l.boxes", query.boxes)):
        for sign, bound in ((">=", bounds.least or None), ("<=", bounds.most)):
            if bound is not None:
                terms.append(f"{column} {sign} ?")
                values.append(bound)
    if query.unsolved:
        mine = "(SELECT key FROM solved WHERE finder = 'player')"
        terms.append(f"NOT l.broken AND l.board NOT IN {mine} AND l.twin NOT IN {mine}")
    if query.standing:
        terms.append("+l.board IN standing")
    return " AND ".join(terms), values


def _texts(stored: str) -> list[str]:
    try:
        return [str(text) for text in json.loads(stored)]
    except (ValueError, TypeError):
        return []
