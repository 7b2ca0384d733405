"""Counts what the search does, and ends it when its budget is spent."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class SearchCounts:
    assignments: int = 0
    prunings: int = 0
    backtracks: int = 0
    backjumps: int = 0


class GaveUp(Exception):
    """The budget is spent, or the job must end."""


class Tally:
    def __init__(self, budget: int, must_end: Callable[[], object]) -> None:
        self._budget = budget
        self._must_end = must_end
        self._assignments = self._prunings = self._backtracks = self._backjumps = 0

    @property
    def counts(self) -> SearchCounts:
        return SearchCounts(self._assignments, self._prunings, self._backtracks, self._backjumps)

    def assign(self, box: int, goal: int) -> None:
        if self._assignments >= self._budget or self._must_end():
            raise GaveUp
        self._assignments += 1

    def prune(self, box: int, goals: int) -> None:
        self._prunings += goals.bit_count()

    def backtrack(self, box: int) -> None:
        self._backtracks += 1

    def backjump(self, box: int) -> None:
        """The search leaves this box's other goals untried."""
        self._backjumps += 1
