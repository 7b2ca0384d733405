"""A player's Sokoban progress in the store. A level is known by its board, whatever its file or title."""

import hashlib
import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from engine.sokoban.formats.lurd import MovesError
from engine.sokoban.formats.sok import read_text
from engine.sokoban.formats.writer import write_collection
from engine.sokoban.game import Game
from engine.sokoban.level import Collection, Level
from engine.sokoban.rules import count_pushes, verify
from engine.sokoban.search.results import Metric
from engine.store import Statement, Store
from engine.text import printable

_KEEP_IF_BETTER = """
    INSERT INTO solutions VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (board, finder, metric) DO UPDATE
    SET lurd = excluded.lurd, first_count = excluded.first_count, second_count = excluded.second_count
    WHERE (excluded.first_count, excluded.second_count) < (first_count, second_count)
"""
_MARK_PROVEN = "UPDATE solutions SET proven = 1 WHERE board = ? AND finder = ? AND metric = ?"


class Finder(StrEnum):
    PLAYER = "player"
    SOLVER = "solver"


@dataclass(frozen=True)
class BestSolution:
    finder: Finder
    metric: Metric  # by which it is the finder's best
    solution: str
    proven: bool  # to be optimal by that metric

    @property
    def pushes(self) -> int:
        return count_pushes(self.solution)

    @property
    def moves(self) -> int:
        return len(self.solution)


class Progress:
    def __init__(self, store: Store) -> None:
        self._store = store

    def record(self, level: Level, moves: str, finder: Finder, *, optimal: Metric | None = None) -> None:
        """Keep a solution if it is the finder's best by pushes or by moves."""
        replay = verify(level, moves)
        if not replay.valid:
            raise MovesError(f"not a solution: {replay.problem}")
        board = _board(level)
        statements: list[Statement] = [
            (
                _KEEP_IF_BETTER,
                (board, finder, Metric.PUSHES, replay.solution, replay.pushes, replay.moves, 0),
            ),
            (_KEEP_IF_BETTER, (board, finder, Metric.MOVES, replay.solution, replay.moves, replay.pushes, 0)),
        ]
        self._store.write(*statements, *([(_MARK_PROVEN, (board, finder, optimal))] if optimal else []))

    def best(self, level: Level) -> list[BestSolution]:
        """The player's first, and each finder's by pushes before the one by moves."""
        query = (
            "SELECT finder, metric, lurd, proven FROM solutions WHERE board = ? ORDER BY finder, metric DESC"
        )
        rows = self._store.read(query, _board(level))
        return [
            BestSolution(Finder(by), Metric(metric), lurd, bool(proven)) for by, metric, lurd, proven in rows
        ]

    def ticks(self, collection: Collection) -> list[Finder | None]:
        """Who has solved each level; the player, if both have."""
        finders = dict(self._store.read("SELECT board, min(finder) FROM solutions GROUP BY board"))
        found = (finders.get(_board(level)) for level in collection.levels)
        return [Finder(finder) if finder else None for finder in found]

    def save_game(self, game: Game) -> None:
        """Keep an unfinished game, with the moves that can be redone. A won one is recorded instead."""
        board = _board(game.level)
        if game.won:
            self.record(game.level, game.moves, Finder.SOLVER if game.helped else Finder.PLAYER)
        if game.won or not game.history:
            self._store.write(("DELETE FROM unfinished WHERE board = ?", (board,)))
        else:
            values = board, game.history, game.moves_made, game.helped_from
            self._store.write(("INSERT OR REPLACE INTO unfinished VALUES (?, ?, ?, ?)", values))

    def resume_game(self, level: Level) -> Game:
        game = Game(level)
        for moves, made, helped_from in self._store.read(
            "SELECT moves, made, helped_from FROM unfinished WHERE board = ?", _board(level)
        ):
            try:
                game.play(moves)
                game.seek(made)
                game.helped_from = None if helped_from is None else int(helped_from)
            except (MovesError, TypeError, ValueError):
                return Game(level)
        return game

    def add_collection(self, path: Path, title: str) -> None:
        values = os.fsencode(path.resolve()), printable(title)
        self._store.write(("INSERT OR REPLACE INTO collections VALUES (?, ?)", values))

    def forget_collection(self, path: Path) -> None:
        self._store.write(("DELETE FROM collections WHERE path = ?", (os.fsencode(path.resolve()),)))

    def collections(self) -> dict[Path, str]:
        """The titles of the files added, newest first."""
        rows = self._store.read("SELECT path, title FROM collections ORDER BY rowid DESC")
        return {Path(os.fsdecode(path)): title for path, title in rows}

    def add_own_levels(self, *levels: Level) -> int:
        """Add to the player's own collection, and return the first one's index there.

        A board that is there already keeps its place, and takes the new title and notes if it has a title.
        """
        query = "INSERT INTO own_levels VALUES (NULL, ?, ?) ON CONFLICT (board) DO UPDATE SET sok = ? WHERE ?"
        texts = [write_collection(Collection((level,))).encode(errors="replace").decode() for level in levels]
        self._store.write(
            *(
                (query, (_board(level), sok, sok, bool(level.title)))
                for level, sok in zip(levels, texts, strict=True)
            )
        )
        boards = [board for board, _ in self._own_levels()]
        return boards.index(first) if (first := _board(levels[0])) in boards else 0

    def own_collection(self) -> Collection:
        return Collection(tuple(level for _, level in self._own_levels()), title="My levels")

    def _own_levels(self) -> list[tuple[str, Level]]:
        rows = self._store.read("SELECT board, sok FROM own_levels ORDER BY id")
        return [(board, level) for board, sok in rows for level in read_text(sok).levels[:1]]


def _board(level: Level) -> str:
    return hashlib.sha256("\n".join(row.rstrip() for row in level.rows).encode()).hexdigest()[:32]
