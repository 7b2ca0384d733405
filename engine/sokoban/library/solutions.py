"""A level's solutions, each replayed and named for where it comes from."""

from dataclasses import dataclass

from engine.sokoban import Finder, Game, Level, Metric, MovesError, Progress, SolveResult, Status, verify


@dataclass(frozen=True)
class NamedSolution:
    label: str
    result: SolveResult  # invalid, with its problem, if a file's moves are no solution
    mine: bool = False


def kept_solutions(progress: Progress, level: Level, game: Game | None) -> list[NamedSolution]:
    """The player's best and the solver's. One that is best by both metrics is listed once."""
    kept, named = progress.best(level), {}
    for best in kept:
        same = [other for other in kept if (other.finder, other.solution) == (best.finder, best.solution)]
        mine = best.finder is Finder.PLAYER
        label = ("My best" if mine else "The solver's best") + (f" by {best.metric}" * (len(same) == 1))
        optimal = next((other.metric for other in same if other.proven), None)
        named[label] = NamedSolution(label, _checked(level, best.solution, optimal), mine)
    if game and game.won and not game.helped and all(best.solution != game.moves for best in kept):
        return [NamedSolution("This game", _checked(level, game.moves), mine=True), *named.values()]
    return list(named.values())


def file_solutions(level: Level) -> list[NamedSolution]:
    return [
        NamedSolution(f"The file's solution {number}", _checked(level, moves))
        for number, moves in enumerate(level.solutions, 1)
    ]


def _checked(level: Level, moves: str, optimal: Metric | None = None) -> SolveResult:
    try:
        replay = verify(level, moves)
    except MovesError as error:
        return SolveResult(status=Status.INVALID, problem=str(error))
    if not replay.valid:
        return SolveResult(status=Status.INVALID, problem=replay.problem)
    return SolveResult(status=Status.SOLVED, solution=replay.solution, optimal=optimal)
