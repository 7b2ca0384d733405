"""Makes a certificate for a solution, and reads one for the checker."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from engine.errors import FileError
from engine.jobs import Limits
from engine.sokoban.certificates import checker
from engine.sokoban.grid import Square
from engine.sokoban.jobs.given import plain_solution
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Puzzle, floor_regions
from engine.sokoban.level import Level
from engine.sokoban.results import DEFAULT_SECONDS, Metric, SolveProgress
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.exact.lower_bound import LowerBound, PenaltySum
from engine.sokoban.search.team import ProofBounds, Team


def _puzzle_of(level: Level) -> Puzzle:
    """With every box, as the checker sees it."""
    level.require_playable()
    puzzle = Puzzle(level, level.start, walls_up_frozen=False)
    _ = puzzle.layout  # it refuses a level that is too large
    return puzzle


@dataclass(frozen=True)
class Certification:
    certificate: str | None  # JSON; None if the penalties fall short of the solution
    lower_bound: int  # that they reach


class Certifier(LevelJob[SolveProgress, Certification]):
    """It looks for penalties that prove a solution's pushes the fewest, by means that the checker has too.

    Raises MovesError if the moves are no solution, and LimitError if the level is too large.
    """

    def __init__(self, level: Level, solution: str, *, limits: Limits | None = None) -> None:
        super().__init__(level, limits or Limits(seconds=DEFAULT_SECONDS))
        self._solution = plain_solution(level, solution, None)
        self._puzzle = _puzzle_of(level)
        self._bounds = ProofBounds(self._puzzle, Metric.PUSHES, self._solution)
        self._nodes = 0

    @property
    def progress(self) -> SolveProgress:
        return SolveProgress(
            phase=f"certifying {self._bounds}",
            nodes=self._nodes,
            seconds=self.seconds,
            memory_bytes=0,
            best=self._level.start,
            lower_bound=self._bounds.lower,
            upper_bound=self._bounds.upper,
        )

    def _work(self) -> Certification:
        bounds, pushes = self._bounds, count_pushes(self._solution)
        search = LowerBound(Team(self._puzzle, bounds=bounds), self._memory_bytes, plain=True)
        with suppress(MemoryError), closing(search), closing(search.run()) as slices:
            for _ in slices:
                self._nodes = search.nodes
                if search.sums and bounds.lower >= pushes:
                    return Certification(self._text(search.leader), pushes)
                if self._checkpoint(self._nodes):
                    break
        return Certification(None, bounds.lower)

    def _text(self, proof: PenaltySum) -> str:
        squares = self._puzzle.grid.squares
        fields: dict[str, object] = {"version": checker.VERSION, "solution": self._solution}
        for kind, part in zip(("pushed", "pulled"), proof.parts, strict=True):
            fields[kind] = [{"boxes": squares(sorted(group)), "pays": pays} for group, pays in part.chosen]
        fields |= {"area": squares(sorted(proof.area)), "potentials": list(self._potentials(proof))}
        return (
            "{\n" + ",\n".join(f'"{name}": {json.dumps(value)}' for name, value in fields.items()) + "\n}\n"
        )

    def _potentials(self, proof: PenaltySum) -> Iterator[tuple[Square, Square, int]]:
        grid = self._puzzle.grid
        for cell in (cell for cell, wall in enumerate(grid.walls) if not wall):
            for region in floor_regions(self._puzzle.layout, [cell]):
                side = next(side for side, step in enumerate(grid.steps) if cell + step in region)
                if (value := proof.potentials.for_pushing(cell, side)) is not None:
                    yield grid.square(cell), grid.square(cell + grid.steps[side]), value


@dataclass(frozen=True)
class Verdict:
    pushes: int | None  # proven to be the fewest
    problem: str | None


def check_certificate(level: Level, certificate: str, name: str = "the text") -> Verdict:
    """Raises FileError if the text is no certificate at all."""
    _puzzle_of(level)
    try:
        return Verdict(checker.check(level.rows, json.loads(certificate)), None)
    except checker.Fault as fault:
        return Verdict(None, str(fault))
    except KeyError as error:
        raise FileError(f"{name} is not a certificate: it lacks {error}") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise FileError(f"{name} is not a certificate: {error}") from error
