"""What a search is after: an objective, under a designer's constraints."""

from dataclasses import dataclass, field

from engine.ruzzle import Board, BoardProblem, Constraints, Objective, Optimizer, Race, RulesError
from engine.ruzzle.board import BLOCKED
from engine.ruzzle.languages import capitals
from engine.ruzzle.optimize.reach import range_text
from engine.ruzzle.scoring import check_objective
from engine.text import printable
from tui.ruzzle.setup import Setup
from tui.wording.ruzzle import lock_pattern

RACE = "race"  # stands in for a strategy's name


@dataclass(frozen=True)
class Goal:
    objective: Objective = Objective.WORDS
    constraints: Constraints = field(default_factory=Constraints)

    @property
    def aim(self) -> str:
        """As in "most points" and "40 to 45 common words"."""
        between, unit = self.constraints.between, self.objective.unit
        return range_text(between, unit) if between else f"most {unit}s"

    def problem(self, setup: Setup) -> BoardProblem:
        return BoardProblem(
            setup.lexicon,
            rules=setup.rules,
            size=setup.size,
            objective=self.objective,
            constraints=self.constraints,
        )

    def obstacle(self, setup: Setup) -> str:
        """Why the objective cannot be counted with this setup, or nothing."""
        if self.objective is Objective.POINTS and not setup.rules.knows_values:
            return "this language's tile values are unknown"
        try:
            check_objective(self.objective, setup.lexicon)
        except RulesError:
            return "this list rates no word as common"
        return ""

    def describe_constraints(self, size: tuple[int, int], language: str) -> str:
        """As in "locked S.../.E.. · without QZ · with CAT, DOG"."""
        locked = self.constraints.locked
        listed = ", ".join(
            f"{'#' if tile == BLOCKED else capitals(tile, language)} at {r + 1}:{c + 1}"
            for (r, c), tile in sorted(locked.items())
        )
        parts = {
            "locked": min(capitals(lock_pattern(locked, size), language), listed, key=len),
            "without": capitals(self.constraints.excluded, language),
            "with": capitals(", ".join(self.constraints.required), language),
            "never": capitals(", ".join(self.constraints.forbidden), language),
        }
        return printable(" · ".join(f"{label} {text}" for label, text in parts.items() if text))


def search_job(problem: BoardProblem, strategy: str, start: Board | None = None) -> Optimizer | Race:
    """Laying required words can take a second, so call this in the background."""
    if strategy == RACE:
        return Race(problem, start=start)
    return Optimizer(problem, strategy=strategy, start=start)
