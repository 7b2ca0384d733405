"""What a search is after: an objective, under a designer's constraints."""

from dataclasses import dataclass, field

from engine.ruzzle import (
    Board,
    BoardProblem,
    Constraints,
    Estimator,
    Objective,
    Optimizer,
    Prover,
    Race,
)
from engine.text import printable
from tui.ruzzle.setup import Setup

RACE = "race"  # stands in for a strategy's name


@dataclass(frozen=True)
class Goal:
    objective: Objective = Objective.WORDS
    constraints: Constraints = field(default_factory=Constraints)

    def job(self, setup: Setup, strategy: str, start: Board | None = None) -> Optimizer | Race:
        """Laying required words can take a second, so call this in the background."""
        if strategy == RACE:
            return Race.for_problem(self.problem(setup), start=start)
        return Optimizer.for_problem(self.problem(setup), strategy=strategy, start=start)

    def prover(self, setup: Setup, *, fresh: bool = False) -> Prover:
        return Prover.for_problem(self.problem(setup), fresh=fresh)

    def estimator(self, setup: Setup) -> Estimator:
        return Estimator.for_problem(self.problem(setup))

    def problem(self, setup: Setup) -> BoardProblem:
        return BoardProblem(
            setup.lexicon,
            rules=setup.rules,
            size=setup.size,
            objective=self.objective,
            constraints=self.constraints,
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
