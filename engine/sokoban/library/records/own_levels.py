"""My levels: the player's own collection, in the player's order. An index counts from 0."""

from collections.abc import Callable, Iterable, Sequence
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
_REPLACE = "UPDATE OR REPLACE own_levels SET board = ?, sok = ? WHERE board = ?"


class OwnLevels:
    """Every change but `add` can be undone. A level is found by its board, wherever it has moved since."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._undos: list[Callable[[], int]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    def collection(self) -> Collection:
        return Collection(self.levels(), title="My levels")

    def levels(self) -> tuple[Level, ...]:
        return tuple(self._read().values())

    def find(self, board: str) -> Level | None:
        return next((level for level in self.levels() if board_key(level) == board), None)

    def index(self, level: Level) -> int:
        boards = [board_key(own) for own in self.levels()]
        if board_key(level) not in boards:
            raise LevelError(f"{level.title or 'the level'} is no longer in My levels")
        return boards.index(board_key(level))

    def add(self, *levels: Level) -> int:
        """Returns the first one's index.

        A board that is there already keeps its place, and takes the new title and notes if it has a title.
        """
        self._store.write(*map(_add, levels))
        boards = list(self._read())
        return boards.index(first) if (first := board_key(levels[0])) in boards else 0

    def save_over(self, old: Level, new: Level) -> int:
        """It keeps the old one's place and notes, and its moves if the board is the same."""
        if board_key(old) == board_key(new):
            new = replace(old, title=new.title, author=new.author)
        else:
            new = replace(new, notes=merge_notes(old.notes, new.notes))
        return self._edit([(old, new)])

    def rename(self, level: Level, title: str) -> int:
        return self._edit([(level, replace(level, title=" ".join(title.split())))])

    def set_author(self, levels: Sequence[Level], author: str) -> int:
        return self._edit([(level, replace(level, author=" ".join(author.split()))) for level in levels])

    def move(self, level: Level, to: int) -> int:
        """Returns the new index, which stops at either end."""
        before = self.index(level)
        if (after := self._move(level, to)) != before:
            self._undos.append(lambda: self._move(level, before))
        return after

    def delete(self, levels: Sequence[Level]) -> int:
        """Returns the index that the first of them had. Their records stay."""
        stored = list(self._read().items())
        deleted = [(index, *stored[index]) for index in sorted(map(self.index, levels))]
        self._store.write(*(("DELETE FROM own_levels WHERE board = ?", (board,)) for _, board, _ in deleted))

        def restore() -> int:
            for index, _, level in deleted:
                self._store.write(_add(level), *_order(self._read(), board_key(level), index))
            return self.index(deleted[0][2])

        self._undos.append(restore)
        return deleted[0][0]

    def undo(self) -> int:
        """Returns the index of the level that it put right."""
        return self._undos.pop()()

    def _move(self, level: Level, to: int) -> int:
        boards = list(self._read())
        to = min(max(to, 0), len(boards) - 1)
        self._store.write(*_order(boards, boards[self.index(level)], to))
        return to

    def _edit(self, changes: Sequence[tuple[Level, Level]]) -> int:
        index = self._replace(changes)
        self._undos.append(lambda: self._replace([(new, old) for old, new in changes]))
        return index

    def _replace(self, changes: Sequence[tuple[Level, Level]]) -> int:
        """An old board's records stay with it."""
        for before, after in changes:
            boards, new = list(self._read()), board_key(after)
            old = boards[self.index(before)]
            if new != old and new in boards:
                raise LevelError(f"My levels has this board already, as level {boards.index(new) + 1}")
            self._store.write((_REPLACE, (new, _sok(after), old)), describe_level(after))
        return self.index(changes[0][1])

    def _read(self) -> dict[str, Level]:
        """By the board key under which each is stored."""
        levels = {}
        query = "SELECT board, CAST(sok AS TEXT) FROM own_levels ORDER BY place, id"
        for board, sok in self._store.read(query):
            with suppress(PuzzleError):
                levels[board] = read_text(sok or "").level(1)
        return levels


def _add(level: Level) -> Statement:
    return _ADD, (board_key(level), _sok(level), bool(level.title))


def _order(boards: Iterable[str], board: str, index: int) -> list[Statement]:
    """Put this board at this index."""
    ordered = [other for other in boards if other != board]
    ordered.insert(index, board)
    return [("UPDATE own_levels SET place = ? WHERE board = ?", pair) for pair in enumerate(ordered, 1)]


def _sok(level: Level) -> str:
    return storable(write_collection(Collection((level,))))
