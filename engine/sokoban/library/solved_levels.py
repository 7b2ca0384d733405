"""The solver's results as a level file holds them, so that a later run need not search again."""

from collections.abc import Sequence
from dataclasses import replace

from engine.sokoban import Level, Metric, MovesError, Snapshot, SolveResult, Status, verify
from engine.sokoban.formats.joining import merge_notes
from engine.sokoban.library.known_levels import board_key
from engine.sokoban.library.record_text import BY_SOLVER, proof_note, proven_counts, without_proofs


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
