"""Records as a file holds them. Lines of notes say whose each is, and what is proven of it on which board."""

from collections.abc import Sequence
from dataclasses import replace

from engine.sokoban.level import Snapshot
from engine.sokoban.library.records import Finder, Kind, Record
from engine.sokoban.results import Metric
from engine.store import Store

BY_SOLVER = "Found by: puzzletui's solver"
HINTED = "Played with: puzzletui's hints"
PROVEN = "Proven by puzzletui: fewest "
_BOARD_DIGITS = 16


def proof_note(board: str, metric: Metric, count: int) -> str:
    """`board` is a `board_key`, so the note says nothing once the board or the count has been edited."""
    return f"{PROVEN}{metric} ({count}) on board {board[:_BOARD_DIGITS]}"


def proven_counts(board: str, solutions: Sequence[tuple[str, str]]) -> dict[Metric, int]:
    """What the notes prove. Each solution is its replayed moves and its notes; a shorter one ends a proof."""
    counts = {}
    for metric in Metric if solutions else ():
        scored = [(metric.score(moves)[0], notes) for moves, notes in solutions]
        fewest = min(count for count, _ in scored)
        note = proof_note(board, metric, fewest)
        if any(count == fewest and note in map(str.strip, notes.split("\n")) for count, notes in scored):
            counts[metric] = fewest
    return counts


def without_proofs(snapshot: Snapshot) -> Snapshot:
    return _without(snapshot, PROVEN)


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
    return _without(snapshot, BY_SOLVER, HINTED, PROVEN), finder, HINTED in lines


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


def _without(snapshot: Snapshot, *marks: str) -> Snapshot:
    if not any(mark in snapshot.notes for mark in marks):
        return snapshot
    lines = (line for line in snapshot.notes.split("\n") if not line.lstrip().startswith(marks))
    return replace(snapshot, notes="\n".join(lines).strip("\n"))
