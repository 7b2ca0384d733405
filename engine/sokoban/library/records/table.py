"""The `records` table: each level's solutions and snapshots. Every statement that changes it is made here."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum

from engine.sokoban.formats.provenance import (
    BY_SOLVER,
    HINTED,
    PROVEN,
    proof_note,
    without_marks,
    without_proofs,
)
from engine.sokoban.level import Level, Snapshot, board_key
from engine.sokoban.library.records.known_levels import storable
from engine.sokoban.results import Metric
from engine.store import Statement, Store

_COLUMNS = (
    "finder, kind, lurd, title, notes, current, move_count, push_count, hinted, fewest_pushes, fewest_moves"
)
_INSERT = f"""INSERT INTO records (board, imported, {_COLUMNS}) VALUES ({", ".join("?" * 13)})
    ON CONFLICT (imported) DO UPDATE SET deleted = 0"""
_HIDE = """UPDATE records
    SET deleted = 1 + (SELECT max(deleted) FROM records AS other WHERE other.board = records.board)"""
_MARK_PROVEN = """UPDATE records SET fewest_{metric} = 1 WHERE board = ? AND kind = 'solution' AND {count} = ?
    AND NOT EXISTS (SELECT 1 FROM records WHERE board = ? AND kind = 'solution' AND {count} < ?)"""
_SET_ASIDE_UNSEEN = """INSERT OR IGNORE INTO records
        (board, finder, kind, move_count, push_count, hinted, current, title, lurd)
    SELECT board, iif(helped_from IS NULL, 'player', 'solver'), 'snapshot', made, pushes, hinted,
        nullif(made, length(moves)), printf('Set aside at %d/%d', made, pushes), moves
    FROM (SELECT *, length(
        replace(replace(replace(replace(substr(moves, 1, made), 'l', ''), 'u', ''), 'r', ''), 'd', '')
    ) AS pushes FROM unfinished)
    WHERE board = ? AND moves != ? AND instr(?, moves) != 1"""
REVERSE_TITLE = "Reverse SaveGame"
_REVERSE_GAME = """id = (SELECT max(id) FROM records WHERE board = ?
    AND kind = 'snapshot' AND deleted = 0 AND imported IS NULL AND title = ? AND lurd LIKE '[%')"""
_FORGET_REVERSE = f"DELETE FROM records WHERE {_REVERSE_GAME} AND lurd = ?"
_SET_ASIDE_REVERSE = f"""UPDATE records
    SET title = printf('Reverse, set aside at %d/%d', move_count, push_count) WHERE {_REVERSE_GAME}"""
SOLVED = "kind = 'solution' AND deleted = 0 AND finder IN ('player', 'solver')"
_AMONG = "IN (SELECT value FROM json_each(?))"


class Finder(StrEnum):
    PLAYER = "player"
    SOLVER = "solver"


class Kind(StrEnum):
    SOLUTION = "solution"
    SNAPSHOT = "snapshot"
    INVALID = "invalid"  # it does not replay, or is called a solution and does not win


@dataclass(frozen=True)
class Record:
    """As stored: nothing here has been replayed since."""

    snapshot: Snapshot
    finder: Finder
    kind: Kind
    _: KW_ONLY
    moves: int = 0
    pushes: int = 0
    hinted: bool = False
    proven: frozenset[Metric] = frozenset()  # by which it is optimal
    imported: str | None = None  # a hash of it as it was imported
    id: int = 0
    board: str = ""  # its key

    def score(self, metric: Metric) -> tuple[int, int]:
        """Lower is better."""
        return (self.pushes, self.moves) if metric is Metric.PUSHES else (self.moves, self.pushes)


class Records:
    """Only reads. `Progress` writes."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def of(self, level: Level) -> list[Record]:
        """Oldest first."""
        board = board_key(level)
        return self._read("board = ? AND deleted = 0 ORDER BY id", board)[board]

    def all(self) -> dict[str, list[Record]]:
        """By board key."""
        return dict(self._read("deleted = 0 ORDER BY id"))

    def of_boards(self, boards: Sequence[str]) -> dict[str, list[Record]]:
        return dict(self._read(f"board {_AMONG} AND deleted = 0 ORDER BY id", json.dumps(boards)))

    def last_deleted(self, level: Level) -> Record | None:
        board = board_key(level)
        return next(iter(self._read("board = ? AND deleted > 0 ORDER BY deleted DESC", board)[board]), None)

    def solved_boards(self) -> dict[str, Finder]:
        """Who has solved each `board_key`; the player, if both have."""
        rows = self._store.read(f"SELECT board, min(finder) FROM records WHERE {SOLVED} GROUP BY board")
        return {board: Finder(finder) for board, finder in rows}

    def player_has_solved(self) -> bool:
        """Any level at all."""
        query = f"SELECT 1 FROM records WHERE finder = ? AND {SOLVED} LIMIT 1"
        return bool(self._store.read(query, Finder.PLAYER))

    def _read(self, condition: str, *values: object) -> defaultdict[str, list[Record]]:
        found = defaultdict(list)
        query = f"SELECT board, id, imported, {_COLUMNS} FROM records WHERE {condition}"
        for board, *row in self._store.read(query, *values):
            if record := _record(board, row):
                found[board].append(record)
        return found


def add_record(board: str, record: Record) -> Statement:
    """One that was imported before is not added again, but comes back if it was deleted."""
    snapshot = record.snapshot
    return _INSERT, (
        *(board, record.imported, record.finder.value, record.kind.value),
        *(storable(snapshot.moves), storable(snapshot.title), storable(snapshot.notes), snapshot.current),
        *(record.moves, record.pushes, record.hinted),
        *(Metric.PUSHES in record.proven, Metric.MOVES in record.proven),
    )


def rename_record(record: Record, title: str) -> Statement:
    return _on_record("UPDATE records SET title = ?", record, storable(title))


def hide_record(record: Record) -> Statement:
    return _on_record(_HIDE, record)


def restore_record(record: Record) -> Statement:
    return _on_record("UPDATE records SET deleted = 0", record)


def drop_record(record: Record) -> Statement:
    return _on_record("DELETE FROM records", record)


def mark_unhinted(record: Record) -> Statement:
    return _on_record("UPDATE records SET hinted = 0", record)


def set_aside_game(board: str, seen: str, history: str) -> Statement:
    """The stored game becomes a snapshot, unless it is the one `seen`, or `history` goes on from it."""
    return _SET_ASIDE_UNSEEN, (board, seen, history)


def set_aside_reverse_game(board: str) -> Statement:
    return _SET_ASIDE_REVERSE, (board, REVERSE_TITLE)


def drop_reverse_game(board: str, moves: str) -> Statement:
    return _FORGET_REVERSE, (board, REVERSE_TITLE, moves)


def mend_record(record: Record) -> list[Statement]:
    """Give a stored record this title, these notes and this hash."""
    texts = storable(record.snapshot.title), storable(record.snapshot.notes)
    return [
        ("UPDATE records SET title = ?, notes = ? WHERE id = ?", (*texts, record.id)),
        ("UPDATE OR IGNORE records SET imported = ? WHERE id = ?", (record.imported, record.id)),
    ]


def mark_proven(board: str, metric: Metric, count: int) -> Statement:
    """A proof is of a count, so it holds for every solution that ties, unless one is shorter."""
    column = "push_count" if metric is Metric.PUSHES else "move_count"
    return _MARK_PROVEN.format(metric=metric, count=column), (board, count, board, count)


def _record(board: str, row: Sequence[object]) -> Record | None:
    """None if it is damaged."""
    match row:
        case [
            int(row_id),
            str() | None as imported,
            "player" | "solver" as finder,
            "solution" | "snapshot" | "invalid" as kind,
            str(lurd),
            str(title),
            str(notes),
            int() | None as current,
            int(moves),
            int(pushes),
            hinted,
            fewest_pushes,
            fewest_moves,
        ]:
            marks = (Metric.PUSHES, fewest_pushes), (Metric.MOVES, fewest_moves)
            return Record(
                Snapshot(lurd, title=title, notes=notes, current=current),
                Finder(finder),
                Kind(kind),
                moves=moves,
                pushes=pushes,
                hinted=hinted == 1,
                proven=frozenset(metric for metric, mark in marks if mark == 1),
                imported=imported,
                id=row_id,
                board=board,
            )
    return None


def _on_record(change: str, record: Record, *values: object) -> Statement:
    """The id alone will not do: while a record waits to be saved, another copy may take its id."""
    identity = record.id, record.finder.value, record.snapshot.moves
    return f"{change} WHERE id = ? AND finder = ? AND lurd = ?", (*values, *identity)


def as_snapshot(record: Record) -> Snapshot:
    snapshot = without_proofs(record.snapshot)
    if not (snapshot.title or record.imported) and record.kind is Kind.SOLUTION:
        snapshot = replace(snapshot, title=f"Solution {record.moves}/{record.pushes}")
    marks = [BY_SOLVER] * (record.finder is Finder.SOLVER) + [HINTED] * record.hinted
    marks += [proof_note(record.board, metric, record.score(metric)[0]) for metric in sorted(record.proven)]
    return replace(snapshot, notes="\n".join(filter(None, [snapshot.notes, *marks]))) if marks else snapshot


def read_marks(snapshot: Snapshot) -> tuple[Snapshot, Finder, bool]:
    """The snapshot without the lines that `as_snapshot` adds, whose it is, and whether it had hints."""
    lines = set(map(str.strip, snapshot.notes.split("\n")))
    finder = Finder.SOLVER if BY_SOLVER in lines else Finder.PLAYER
    return without_marks(snapshot, BY_SOLVER, HINTED, PROVEN), finder, HINTED in lines


def saved_games(store: Store) -> dict[str, Snapshot]:
    """The unfinished games, by board key."""
    games = {}
    for row in store.read("SELECT board, moves, made, helped_from, hinted FROM unfinished"):
        match row:
            case [str(board), str(moves), int(made), helped_from, hinted] if moves:
                snapshot = Snapshot(moves, title="SaveGame", current=min(max(made, 0), len(moves)))
                finder = Finder.PLAYER if helped_from is None else Finder.SOLVER
                games[board] = as_snapshot(Record(snapshot, finder, Kind.SNAPSHOT, hinted=hinted == 1))
    return games
