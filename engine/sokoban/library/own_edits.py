"""Changes to My levels that can be undone. A level is found by its board, wherever it has moved since."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.sokoban import Level, LevelError
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.library.known_levels import board_key
from engine.sokoban.library.own_levels import OwnLevels
from engine.store import Store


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
