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

# What the checker takes for granted. It judges the numbers itself.
_GROUPS = [{"boxes": [list], "pays": object}]
_SHAPE = {
    "solution": str,
    "potentials": [(list, list, object)],
    "area": [list],
    "pushed": _GROUPS,
    "pulled": _GROUPS,
}
_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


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
        return json.dumps(fields) + "\n"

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
        fields = json.loads(certificate)
        _require_shape(fields, _SHAPE if _is_ours(fields) else {"version": object}, "it")
    except (ValueError, RecursionError) as error:
        raise FileError(f"{name} is not a certificate: {error}") from error
    try:
        return Verdict(checker.check(level.rows, fields), None)
    except checker.Fault as fault:
        return Verdict(None, str(fault))


def _is_ours(fields: object) -> bool:
    return isinstance(fields, dict) and fields.get("version") == checker.VERSION


def _require_shape(value: object, shape: object, place: str) -> None:
    """A list's shape is that of all its items, and a tuple's that of each in turn. Raises ValueError."""
    kind = shape if isinstance(shape, type) else dict if isinstance(shape, dict) else list
    if not isinstance(value, kind):
        raise ValueError(f"{place} should be {_KINDS[kind]}")
    if isinstance(shape, dict) and isinstance(value, dict):
        for key, inner in shape.items():
            if key not in value:
                raise ValueError(f"{place} lacks {key!r}")
            _require_shape(value[key], inner, repr(key) if place == "it" else f"{key!r} in {place}")
    elif isinstance(shape, list | tuple) and isinstance(value, list):
        shapes = shape * len(value) if isinstance(shape, list) else shape
        if len(shapes) != len(value):
            raise ValueError(f"{place} should have {len(shapes)} items")
        for number, (item, inner) in enumerate(zip(value, shapes, strict=True), 1):
            _require_shape(item, inner, f"item {number} of {place}")
