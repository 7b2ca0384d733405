"""What a search is after: an objective, under a designer's constraints."""

from dataclasses import dataclass, field
from typing import TypedDict

from engine.ruzzle import Board, Constraints, Estimator, Objective, Optimizer, Prover, Race, Rules
from engine.text import printable
from tui.ruzzle.setup import Setup

RACE = "race"  # stands in for a strategy's name


class _Question(TypedDict):
    rules: Rules
    size: tuple[int, int]
    objective: Objective
    constraints: Constraints


@dataclass(frozen=True)
class Goal:
    objective: Objective = Objective.WORDS
    constraints: Constraints = field(default_factory=Constraints)

    def job(self, setup: Setup, strategy: str, start: Board | None = None) -> Optimizer | Race:
        """Laying required words can take a second, so call this in the background."""
        if strategy == RACE:
            return Race(setup.lexicon, start=start, **self._question(setup))
        return Optimizer(setup.lexicon, strategy=strategy, start=start, **self._question(setup))

    def prover(self, setup: Setup, *, fresh: bool = False) -> Prover:
        return Prover(setup.lexicon, fresh=fresh, **self._question(setup))

    def estimator(self, setup: Setup) -> Estimator:
        return Estimator(setup.lexicon, **self._question(setup))

    def _question(self, setup: Setup) -> _Question:
        return _Question(
            rules=setup.rules, size=setup.size, objective=self.objective, constraints=self.constraints
        )

    def describe_constraints(self, size: tuple[int, int]) -> str:
        """As in "locked S.../.E.. · without QZ · with CAT, DOG"."""
        locked = self.constraints.locked
        rows = (
            "".join(locked.get((row, column), ".") for column in range(size[1])) for row in range(size[0])
        )
        pattern = "/".join(rows).upper()
        listed = ", ".join(f"{tile.upper()} at {r + 1}:{c + 1}" for (r, c), tile in sorted(locked.items()))
        parts = {
            "locked": min(pattern, listed, key=len),
            "without": self.constraints.excluded.upper(),
            "with": ", ".join(self.constraints.required).upper(),
        }
        return printable(" · ".join(f"{label} {text}" for label, text in parts.items() if text))
