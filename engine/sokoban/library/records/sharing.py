"""Which solutions of a level are worth sending to somebody, and the text that carries one with its level."""

from dataclasses import replace

from engine.sokoban.formats.provenance import without_proofs
from engine.sokoban.formats.sok.writer import write_collection
from engine.sokoban.level import Collection, Level, Snapshot
from engine.sokoban.library.records.solutions import ListedMoves, list_moves
from engine.sokoban.library.records.table import Kind, as_snapshot
from engine.sokoban.results import Metric
from engine.store import Store


def shortest_solutions(store: Store, level: Level) -> list[ListedMoves]:
    """The known one with the fewest moves, and then the player's own best if that is another."""
    solutions = [one for one in list_moves(store, level) if one.checked.kind is Kind.SOLUTION]
    solutions.sort(key=lambda one: Metric.MOVES.score(one.checked.moves))
    mine = [one for one in solutions if one.mine][:1]
    return solutions[:1] + [one for one in mine if one is not solutions[0]]


def level_text(level: Level, solution: ListedMoves | None = None) -> str:
    """As SOK, without the level's notes. A solution still says who found it."""
    bare = Level(level.rows, title=level.title, author=level.author)
    if solution:
        notes = without_proofs(as_snapshot(solution.record) if solution.record else solution.snapshot).notes
        bare = replace(bare, snapshots=(Snapshot(solution.checked.moves, title="Solution", notes=notes),))
    return write_collection(Collection((bare,)))
