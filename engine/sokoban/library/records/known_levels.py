"""The levels that the store has records or a game for. A level is known by a hash of its board."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from engine.errors import PuzzleError
from engine.sokoban.level import Collection, Level, board_key, short_hash
from engine.sokoban.play.twins import twin_key
from engine.store import Statement, Store

_INTO = "INTO levels (board, twin, heading, title, author, notes, xsb) VALUES (?, ?, ?, ?, ?, ?, ?)"
_SELECT = """SELECT board, heading, CAST(title AS TEXT), CAST(author AS TEXT), CAST(notes AS TEXT),
    CAST(xsb AS TEXT) FROM levels"""
_UNPLACED = """SELECT value FROM json_each(?) WHERE value NOT IN (SELECT board FROM levels)
    AND (value IN (SELECT board FROM records) OR value IN (SELECT board FROM unfinished))"""


def content_key(*parts: object) -> str:
    return short_hash(json.dumps(parts))


def storable(text: str) -> str:
    """SQLite refuses the lone surrogates that a file's name may bring."""
    return text if text.isascii() else text.encode(errors="replace").decode()


@dataclass(frozen=True)
class KnownLevel:
    level: Level  # without snapshots
    heading: str | None  # the key of the collection from which it was imported


class KnownLevels:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> dict[str, KnownLevel]:
        """By board key, oldest first."""
        return self._read(f"{_SELECT} ORDER BY id")

    def boards(self) -> set[str]:
        return {board for (board,) in self._store.read("SELECT board FROM levels")}

    def twins_of(self, level: Level) -> list[Level]:
        query = f"{_SELECT} WHERE twin = ? AND board != ? ORDER BY id"
        return [known.level for known in self._read(query, twin_key(level), board_key(level)).values()]

    def headings(self) -> dict[str, Collection]:
        """The imported collections by key, without their levels."""
        return {
            key: Collection((), title=str(title), author=str(author), notes=str(notes))
            for key, title, author, notes in self._store.read("SELECT id, title, author, notes FROM headings")
        }

    def place(self, levels: Iterable[Level]) -> None:
        """Fill in those of these levels of which the store has only the hash, as format 1 left them."""
        by_board = {board_key(level): level for level in levels}
        unplaced = {board for (board,) in self._store.read(_UNPLACED, json.dumps(list(by_board)))}
        if unplaced:
            self._store.write(*(add_level(level) for board, level in by_board.items() if board in unplaced))

    def _read(self, query: str, *values: object) -> dict[str, KnownLevel]:
        found = {}
        for board, heading, title, author, notes, xsb in self._store.read(query, *values):
            with suppress(PuzzleError):
                rows = tuple((xsb or "").split("\n"))
                level = Level(rows, title=title or "", author=author or "", notes=notes or "")
                if board_key(level) == board:  # else it is damaged
                    found[board] = KnownLevel(level, heading)
        return found


def add_level(level: Level) -> Statement:
    """A board that is known already stays as it is."""
    return f"INSERT OR IGNORE {_INTO}", _values(level, None)


def import_level(level: Level, heading: str) -> Statement:
    """It takes the place of what is known of its board."""
    return f"INSERT OR REPLACE {_INTO}", _values(level, heading)


def describe_level(level: Level) -> Statement:
    """Give a known board this level's title, author and notes."""
    values = *_words(level), board_key(level)
    return "UPDATE levels SET title = ?, author = ?, notes = ? WHERE board = ?", values


def heading_key(collection: Collection) -> str:
    return content_key(*_words(collection)[:2])


def set_heading(collection: Collection) -> Statement:
    values = heading_key(collection), *_words(collection)
    return "INSERT OR REPLACE INTO headings VALUES (?, ?, ?, ?)", values


def move_heading(old: str, new: str) -> list[Statement]:
    """For a collection whose title or author has changed, and with it its key."""
    return [
        ("UPDATE levels SET heading = ? WHERE heading = ?", (new, old)),
        ("DELETE FROM headings WHERE id = ?", (old,)),
    ]


def _values(level: Level, heading: str | None) -> tuple[str | None, ...]:
    return board_key(level), twin_key(level), heading, *_words(level), "\n".join(level.rows)


def _words(described: Level | Collection) -> tuple[str, str, str]:
    return storable(described.title), storable(described.author), storable(described.notes)
