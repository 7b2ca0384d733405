"""Counts what the search does, and ends it when its budget is spent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class SearchCounts:
    assignments: int = 0
    prunings: int = 0
    backtracks: int = 0
    backjumps: int = 0


class Filter(Enum):
    """What pruned a domain."""

    FORWARD = auto()
    ARC = auto()
    MATCHING = auto()
    DELIVERY = auto()  # the ordered model's forward check


class Failure(Enum):
    """Why no assignment extends a node."""

    EMPTY = auto()
    TAKEN = auto()
    NO_MATCHING = auto()
    NO_GOAL_WORKS = auto()
    NO_TRIP_WORKS = auto()
    SEEN = auto()


class GaveUp(Exception):
    """The budget is spent, or the job must end."""


class Tally:
    """The search tells it everything that it does. Each failed `assign` gets one backtrack or backjump."""

    def __init__(self, budget: int, must_end: Callable[[], object]) -> None:
        self._budget = budget
        self._must_end = must_end
        self._assignments = self._prunings = self._backtracks = self._backjumps = 0

    @property
    def counts(self) -> SearchCounts:
        return SearchCounts(self._assignments, self._prunings, self._backtracks, self._backjumps)

    def check(self) -> None:
        """For long work between assignments."""
        if self._must_end():
            raise GaveUp

    def choose(self, box: int, ways: int) -> None:
        """The search turns to this box, and has so many things to try with it."""

    def fail(self, failure: Failure, box: int = -1) -> None:
        """The search is about to go back."""

    def assign(self, box: int, goal: int, path: Sequence[int] = ()) -> None:
        """With a path of cells, the box really moves."""
        if self._assignments >= self._budget or self._must_end():
            raise GaveUp
        self._assignments += 1

    def prune(self, box: int, goals: int, by: Filter, source: int) -> None:
        """`source` is the box whose goal or delivery caused it, if there is just one."""
        self._prunings += goals.bit_count()

    def backtrack(self, box: int) -> None:
        self._backtracks += 1

    def backjump(self, box: int) -> None:
        """The search leaves this box's other goals untried."""
        self._backjumps += 1
