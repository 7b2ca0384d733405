"""My levels: the player's own collection, in the player's order. An index counts from 0."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from engine.errors import PuzzleError
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.formats.sok.reader import read_text
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.level import Collection, Level, LevelError, board_key
from engine.sokoban.library.records.known_levels import describe_level, storable
from engine.store import Statement, Store

_ADD = """INSERT INTO own_levels (board, sok, place)
    VALUES (?, ?, (SELECT coalesce(max(place), 0) + 1 FROM own_levels))
    ON CONFLICT (board) DO UPDATE SET sok = excluded.sok WHERE ?"""


class OwnLevels:
    def __init__(self, store: Store) -> None:
        self._store = store

    def collection(self) -> Collection:
        return Collection(tuple(level for _, level in self._read()), title="My levels")

    def add(self, *levels: Level) -> int:
        """Returns the first one's index.

        A board that is there already keeps its place, and takes the new title and notes if it has a title.
        """
        self._store.write(*map(_add, levels))
        boards = self._boards()
        return boards.index(first) if (first := board_key(levels[0])) in boards else 0

    def replace(self, index: int, level: Level) -> None:
        """Save over a level, or give it another title or author. The old board's records stay with it."""
        boards, new = self._boards(), board_key(level)
        old = _at(boards, index)
        if new != old and new in boards:
            raise LevelError(f"My levels has this board already, as level {boards.index(new) + 1}")
        query = "UPDATE OR REPLACE own_levels SET board = ?, sok = ? WHERE board = ?"
        self._store.write((query, (new, _sok(level), old)), describe_level(level))

    def move(self, index: int, to: int) -> int:
        """Returns the new index, which stops at either end."""
        boards = self._boards()
        board, to = _at(boards, index), min(max(to, 0), len(boards) - 1)
        self._store.write(*_order(boards, board, to))
        return to

    def delete(self, index: int) -> Level:
        """Returns the level, for `restore`. Its records stay."""
        levels = self._read()
        self._store.write(("DELETE FROM own_levels WHERE board = ?", (_at([b for b, _ in levels], index),)))
        return levels[index][1]

    def restore(self, index: int, level: Level) -> None:
        self._store.write(_add(level), *_order(self._boards(), board_key(level), index))

    def _boards(self) -> list[str]:
        return [board for board, _ in self._read()]

    def _read(self) -> list[tuple[str, Level]]:
        levels = []
        query = "SELECT board, CAST(sok AS TEXT) FROM own_levels ORDER BY place, id"
        for board, sok in self._store.read(query):
            with suppress(PuzzleError):
                levels += [(board, level) for level in read_text(sok or "").levels[:1]]
        return levels


def _at(boards: list[str], index: int) -> str:
    if not 0 <= index < len(boards):
        raise LevelError(f"there is no level {index + 1} in My levels")
    return boards[index]


def _add(level: Level) -> Statement:
    return _ADD, (board_key(level), _sok(level), bool(level.title))


def _order(boards: list[str], board: str, index: int) -> list[Statement]:
    """Put this board at this index."""
    ordered = [other for other in boards if other != board]
    ordered.insert(index, board)
    return [("UPDATE own_levels SET place = ? WHERE board = ?", pair) for pair in enumerate(ordered, 1)]


def _sok(level: Level) -> str:
    return storable(write_collection(Collection((level,))))


class OwnEdits:
    def __init__(self, store: Store) -> None:
        self._own = OwnLevels(store)
        self._undos: list[Callable[[], int]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def levels(self) -> tuple[Level, ...]:
        return self._own.collection().levels

    def find(self, board: str) -> Level | None:
        return next((level for level in self.levels() if board_key(level) == board), None)

    def index(self, level: Level) -> int:
        boards = [board_key(own) for own in self.levels()]
        if board_key(level) not in boards:
            raise LevelError(f"{level.title or 'the level'} is no longer in My levels")
        return boards.index(board_key(level))

    def save_over(self, old: Level, new: Level) -> int:
        """It keeps the old one's place and notes, and its moves if the board is the same."""
        if board_key(old) == board_key(new):
            new = replace(old, title=new.title, author=new.author)
        else:
            new = replace(new, notes=merge_notes(old.notes, new.notes))
        return self._replace([(old, new)])

    def rename(self, level: Level, title: str) -> int:
        return self._replace([(level, replace(level, title=" ".join(title.split())))])

    def set_author(self, levels: Sequence[Level], author: str) -> int:
        return self._replace([(level, replace(level, author=" ".join(author.split()))) for level in levels])

    def move(self, level: Level, to: int) -> int:
        before = self.index(level)
        if (after := self._own.move(before, to)) != before:
            self._undos.append(lambda: self._own.move(self.index(level), before))
        return after

    def delete(self, levels: Sequence[Level]) -> int:
        """Returns the index that the first of them had."""
        indexes = sorted(map(self.index, levels))
        deleted = [(index, self._own.delete(index)) for index in reversed(indexes)]

        def restore() -> int:
            for index, level in reversed(deleted):
                self._own.restore(index, level)
            return self.index(deleted[-1][1])

        self._undos.append(restore)
        return indexes[0]

    def undo(self) -> int:
        """Returns the index of the level that it put right."""
        return self._undos.pop()()

    def _replace(self, changes: Sequence[tuple[Level, Level]]) -> int:
        def apply(pairs: Sequence[tuple[Level, Level]]) -> int:
            for old, new in pairs:
                self._own.replace(self.index(old), new)
            return self.index(pairs[0][1])

        index = apply(changes)
        self._undos.append(lambda: apply([(new, old) for old, new in changes]))
        return index
