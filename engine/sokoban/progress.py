"""A player's Sokoban progress in the store. A level is known by its board, whatever its file or title."""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from engine.errors import PuzzleError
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
_DROP_SOLUTION = "DELETE FROM solutions WHERE rowid = ? AND CAST(lurd AS BLOB) = ?"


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
        # A damaged best would keep out every solution that does not beat its counts.
        statements: list[Statement] = [
            (_DROP_SOLUTION, row) for row, best in self._solutions(level) if not best
        ]
        statements += [
            (
                _KEEP_IF_BETTER,
                (board, finder, Metric.PUSHES, replay.solution, replay.pushes, replay.moves, 0),
            ),
            (_KEEP_IF_BETTER, (board, finder, Metric.MOVES, replay.solution, replay.moves, replay.pushes, 0)),
        ]
        self._store.write(*statements, *([(_MARK_PROVEN, (board, finder, optimal))] if optimal else []))

    def best(self, level: Level) -> list[BestSolution]:
        """The player's first, and each finder's by pushes before the one by moves. All of them replay."""
        return [best for _, best in self._solutions(level) if best]

    def ticks(self, collection: Collection) -> list[Finder | None]:
        """Who has solved each level; the player, if both have."""
        query = "SELECT board, min(finder) FROM solutions WHERE finder IN (?, ?) GROUP BY board"
        finders = dict(self._store.read(query, *Finder))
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
                game.play(str(moves))
                game.seek(int(made))
                game.helped_from = None if helped_from is None else int(helped_from)
            except (PuzzleError, TypeError, ValueError, OverflowError):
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
        titles = {}
        for path, title in rows:
            with suppress(TypeError, ValueError):
                if b"\0" not in path:
                    titles[Path(os.fsdecode(path))] = str(title)
        return titles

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
        levels = []
        for board, sok in self._store.read("SELECT board, CAST(sok AS TEXT) FROM own_levels ORDER BY id"):
            with suppress(PuzzleError):
                levels += [(board, level) for level in read_text(sok or "").levels[:1]]
        return levels

    def _solutions(self, level: Level) -> list[tuple[tuple[int, bytes], BestSolution | None]]:
        """Each row's id and stored moves, with its solution, or with None if it is damaged."""
        query = """SELECT rowid, CAST(lurd AS BLOB), finder, metric, first_count, second_count, proven
            FROM solutions WHERE board = ? ORDER BY finder, metric DESC"""
        return [
            ((rowid, lurd), _sound_solution(level, lurd, *rest))
            for rowid, lurd, *rest in self._store.read(query, _board(level))
        ]


def _sound_solution(
    level: Level, lurd: bytes, finder: str, metric: str, first_count: int, second_count: int, proven: int
) -> BestSolution | None:
    try:
        best = BestSolution(Finder(finder), Metric(metric), lurd.decode(), proven == 1)
    except (ValueError, AttributeError):
        return None
    counts = (best.pushes, best.moves) if best.metric is Metric.PUSHES else (best.moves, best.pushes)
    return best if counts == (first_count, second_count) and _solves(level, best.solution) else None


@lru_cache(maxsize=8)  # the open level's bests are asked for often
def _solves(level: Level, moves: str) -> bool:
    try:
        replay = verify(level, moves)
    except PuzzleError:
        return False
    return replay.valid and replay.solution == moves


def _board(level: Level) -> str:
    return hashlib.sha256("\n".join(row.rstrip() for row in level.rows).encode()).hexdigest()[:32]
