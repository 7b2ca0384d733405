"""Sorts out the solutions that a search is given to start from."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.sokoban.level import Level, Position
from engine.sokoban.lurd import MovesError
from engine.sokoban.results import Metric, SolveResult
from engine.sokoban.rules import verify


def plain_solution(level: Level, moves: str, position: Position | None) -> str:
    """Raises MovesError if the moves are no solution."""
    replay = verify(level, moves, position=position)
    if not replay.valid:
        raise MovesError(f"the moves are not a solution: {replay.problem}")
    return replay.solution


@dataclass(frozen=True)
class Given:
    solutions: tuple[str, ...] = ()  # those that replay, as plain LURD: each once, the best first
    problems: tuple[str, ...] = ()  # why each of the others does not

    @property
    def best(self) -> str | None:
        return self.solutions[0] if self.solutions else None

    def is_beaten_by(self, result: SolveResult, metric: Metric) -> bool:
        before, after = self.best, result.solution
        return before is not None and after is not None and metric.score(after) < metric.score(before)

    def news(self, result: SolveResult, metric: Metric) -> SolveResult:
        """With a solution only if that is a better one, or proven. A tie goes to the one that was given."""
        found = replace(result, solution=result.solution or result.best_solution)
        if self.is_beaten_by(found, metric):
            return found
        return replace(result, solution=self.best if result.optimal else None)


def replay_given(level: Level, candidates: Iterable[str], metric: Metric) -> Given:
    """Nothing is replayed on a level that cannot be played."""
    solutions, problems = [], []
    for moves in () if level.problems else dict.fromkeys(candidates):
        try:
            replay = verify(level, moves)
        except MovesError as error:
            problems.append(str(error))
            continue
        if replay.problem:
            problems.append(replay.problem)
        else:
            solutions.append(replay.solution)
    return Given(tuple(sorted(dict.fromkeys(solutions), key=metric.score)), tuple(problems))
