"""A player's Sokoban progress in the store. A level is known by its board, whatever its file or title."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.errors import PuzzleError
from engine.sokoban.game import Game
from engine.sokoban.level import Collection, Level, Snapshot, board_key
from engine.sokoban.library.records.bests import collection_bests, replayed
from engine.sokoban.library.records.known_levels import add_level
from engine.sokoban.library.records.table import (
    Finder,
    Kind,
    Record,
    Records,
    add_record,
    drop_record,
    hide_record,
    mark_proven,
    mark_unhinted,
    read_marks,
    rename_record,
    restore_record,
    set_aside_game,
)
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes, require_solution
from engine.store import Statement, Store, StoreError
from engine.text import printable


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
        self._records = Records(store)
        self._seen: dict[str, str] = {}  # each board's unfinished game, as last read or saved here

    def record(
        self, level: Level, moves: str, finder: Finder, *, optimal: Metric | None = None, hinted: bool = False
    ) -> None:
        """Keep a solution: any of the player's, or the solver's if it is its best by pushes or by moves."""
        finder, optimal = Finder(finder), Metric(optimal) if optimal else None
        replay = require_solution(level, moves)
        board, records = board_key(level), []
        with suppress(StoreError):  # then it is only added, which can wait and replaces nothing
            records = self._records.of(level)
        own = _solutions_by(finder, records)
        hinted &= finder is Finder.PLAYER
        credited = credited_to_file(level, replay.solution) if finder is Finder.SOLVER and optimal else None
        snapshot = credited or Snapshot(replay.solution)
        new = Record(snapshot, finder, Kind.SOLUTION, moves=replay.moves, pushes=replay.pushes, hinted=hinted)
        letters = replay.solution.lower()
        same = [old for old in own if old.snapshot.moves.lower() == letters and replayed(level, old)]
        statements = [add_level(level)]
        if not same:
            statements += _changes_to_add(level, new, own)
        elif not hinted:
            statements += map(mark_unhinted, same)
        for metric in Metric:
            counts = _proven(records, metric) | ({new.score(metric)[0]} if metric is optimal else set())
            statements += [mark_proven(board, metric, count) for count in counts]
        self._store.write(*statements)

    def best(self, level: Level) -> list[BestSolution]:
        """The player's first, and each finder's by pushes before the one by moves. All of them replay."""
        found, records = [], self._records.of(level)
        for finder in Finder:
            own = _solutions_by(finder, records)
            for metric, best, solution in _bests(level, own):
                proven = best.score(metric)[0] in _proven(own, metric)
                found.append(BestSolution(finder, metric, solution, proven))
        return found

    def ticks(self, collection: Collection) -> list[Finder | None]:
        """Who has solved each level or a twin of it; the player, if both have."""
        return [bests.solved_by for bests in collection_bests(self._store, collection)]

    def save_game(self, game: Game) -> None:
        """Keep an unfinished game, with the moves that can be redone. A won one is recorded instead.

        A stored game that was not resumed here, because of a lock or another copy, becomes a snapshot.
        """
        level, board = game.level, board_key(game.level)
        if game.won and not (game.helped and self._has_another_author(game)):
            finder = Finder.SOLVER if game.helped else Finder.PLAYER
            self.record(level, game.moves, finder, hinted=game.hinted)
        statements = [add_level(level)] if game.history and not game.won else []
        statements.append(set_aside_game(board, self._seen.get(board, ""), game.history))
        if game.won or not game.history:
            statements.append(("DELETE FROM unfinished WHERE board = ?", (board,)))
        else:
            values = board, game.history, game.moves_made, game.helped_from, game.hinted
            statements.append(("INSERT OR REPLACE INTO unfinished VALUES (?, ?, ?, ?, ?)", values))
        self._store.write(*statements)
        self._seen[board] = game.history

    def resume_game(self, level: Level) -> Game:
        game = Game(level)
        for moves, made, helped_from, hinted in self._store.read(
            "SELECT moves, made, helped_from, hinted FROM unfinished WHERE board = ?", board_key(level)
        ):
            self._seen[board_key(level)] = str(moves)
            try:
                game.play(str(moves))
                game.seek(int(made))
                game.helped_from = None if helped_from is None else int(helped_from)
            except (PuzzleError, TypeError, ValueError, OverflowError):
                return Game(level)
            game.hinted = hinted == 1
        return game

    def save_snapshot(self, game: Game, title: str) -> None:
        """Keep a game that is not won, with the moves that can be redone."""
        history = game.history
        current = game.moves_made if game.moves_made < len(history) else None
        record = Record(
            Snapshot(history, title=title, current=current),
            Finder.PLAYER if game.helped_from is None else Finder.SOLVER,
            Kind.SNAPSHOT,
            moves=game.moves_made,
            pushes=game.pushes_made,
            hinted=game.hinted,
        )
        self._store.write(add_level(game.level), add_record(board_key(game.level), record))

    def set_aside(self, game: Game) -> bool:
        """Keep a game that is about to be replaced, unless it has no push or is kept already."""
        history, records = game.history.lower(), self._records.of(game.level)
        held = (*(record.snapshot for record in records), *game.level.snapshots)
        if game.won or game.history == history or any(old.moves.lower().startswith(history) for old in held):
            return False
        self.save_snapshot(game, f"Set aside at {game.moves_made}/{game.pushes_made}")
        return True

    def rename(self, record: Record, title: str) -> None:
        self._store.write(rename_record(record, title))

    def delete(self, record: Record) -> None:
        """It stays in the store, for `restore`."""
        self._store.write(hide_record(record))

    def restore(self, record: Record) -> None:
        self._store.write(restore_record(record))

    def add_collection(self, path: Path, title: str) -> None:
        self._store.write(remember_collection(path, title))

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

    def _has_another_author(self, game: Game) -> bool:
        """Whether the moves are a solution of the player's or of the level's file."""
        mine = _solutions_by(Finder.PLAYER, self._records.of(game.level))
        known = (*game.level.solutions, *(record.snapshot.moves for record in mine))
        return game.moves.lower() in map(str.lower, known)


def remember_collection(path: Path, title: str) -> Statement:
    return "INSERT OR REPLACE INTO collections VALUES (?, ?)", (os.fsencode(path.resolve()), printable(title))


def _changes_to_add(level: Level, new: Record, own: Sequence[Record]) -> list[Statement]:
    """The solver keeps only its bests, and those that the player has named or imported."""
    insertion = add_record(board_key(level), new)
    if new.finder is Finder.PLAYER:
        return [insertion]
    bests = [best for _, best, _ in _bests(level, [*own, new])]
    if new not in bests:
        return []
    beaten = [old for old in own if old not in bests and not (old.snapshot.title or old.imported)]
    return [insertion, *map(drop_record, beaten)]


def credited_to_file(level: Level, solution: str) -> Snapshot | None:
    """With its name and notes, if the level's file has it from somebody other than the solver."""
    for each in level.snapshots:
        plain, finder, _ = read_marks(each)
        if finder is not Finder.SOLVER and each.moves.lower() == solution.lower():
            return Snapshot(solution, title=f"{plain.title or 'Solution'} (the file's)", notes=plain.notes)
    return None


def _solutions_by(finder: Finder, records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.finder is finder and record.kind is Kind.SOLUTION]


def _proven(solutions: Sequence[Record], metric: Metric) -> set[int]:
    return {record.score(metric)[0] for record in solutions if metric in record.proven}


def _bests(level: Level, solutions: Sequence[Record]) -> Iterator[tuple[Metric, Record, str]]:
    """For each metric, the oldest of the best that replay, with its moves."""
    for metric in (Metric.PUSHES, Metric.MOVES):
        for record in sorted(solutions, key=lambda record: record.score(metric)):
            if (solution := replayed(level, record)) is not None:
                yield metric, record, solution
                break
