"""The lines of notes that say whose a solution in a file is, and what is proven of it on which board."""

from collections.abc import Sequence
from dataclasses import replace

from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.level import Level, Snapshot, board_key
from engine.sokoban.lurd import MovesError
from engine.sokoban.results import Metric, SolveResult, Status
from engine.sokoban.rules import verify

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
    return without_marks(snapshot, PROVEN)


def without_marks(snapshot: Snapshot, *marks: str) -> Snapshot:
    if not any(mark in snapshot.notes for mark in marks):
        return snapshot
    lines = (line for line in snapshot.notes.split("\n") if not line.lstrip().startswith(marks))
    return replace(snapshot, notes="\n".join(lines).strip("\n"))


def with_solution(
    level: Level,
    solution: str,
    *,
    optimal: Metric | None = None,
    credit: str = BY_SOLVER,
    sources: Sequence[Level] = (),
) -> Level:
    """The same object if the level has the solution already. A proof is noted under it.

    One that is new to the level keeps the title and notes that it has in `sources`, and else gets `credit`.
    """
    snapshots = list(level.snapshots)
    if (at := _place(level, solution)) is None:
        at = len(snapshots)
        held = (each.snapshots[found] for each in sources if (found := _place(each, solution)) is not None)
        snapshots.append(without_proofs(next(held, Snapshot(solution, title="Solution", notes=credit))))
    if optimal:
        proof = proof_note(board_key(level), optimal, optimal.score(solution)[0])
        snapshots[at] = replace(snapshots[at], notes=merge_notes(snapshots[at].notes, proof))
    return level if tuple(snapshots) == level.snapshots else replace(level, snapshots=tuple(snapshots))


def stored_result(copies: Sequence[Level], optimal: str | None) -> tuple[SolveResult | None, str | None]:
    """The best solution that replays, if it will do; else why the stored ones do not replay, if so.

    For `optimal` it must have been proven on this very board.
    """
    valid: list[tuple[str, str]] = []
    problem = None
    for level in copies:
        for snapshot in filter(level.is_solution, level.snapshots):
            try:
                replay = verify(level, snapshot.moves)
            except MovesError as error:
                problem = str(error)
                continue
            problem = replay.problem or problem
            if replay.valid:
                valid.append((replay.solution, snapshot.notes))
    if not valid:
        return None, problem
    metric = Metric(optimal or Metric.PUSHES)
    best = SolveResult(status=Status.SOLVED, solution=min((moves for moves, _ in valid), key=metric.score))
    if (fewest := proven_counts(board_key(copies[0]), valid).get(metric)) is not None:
        return replace(best, optimal=metric, lower_bound=fewest), None
    return None if optimal else best, None


def _place(level: Level, solution: str) -> int | None:
    letters = solution.lower()
    same = (at for at, old in enumerate(level.snapshots) if old.moves.lower() == letters)
    return next((at for at in same if level.is_solution(level.snapshots[at])), None)
