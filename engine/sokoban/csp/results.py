"""What an analysis found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from engine.jobs import Ending
from engine.sokoban.csp.all_different import members
from engine.sokoban.csp.options import Model
from engine.sokoban.csp.tally import SearchCounts
from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.grid import Square
from engine.text import plural


class Outcome(StrEnum):
    ASSIGNED = "assigned"
    NONE = "none"  # the model has no assignment; only in the sound model is that a deadlock
    UNDECIDED = "undecided"
    INVALID = "invalid"


@dataclass(frozen=True)
class Delivery:
    number: int  # of the box, in reading order from 0
    route: tuple[Square, ...]  # from the box to its goal
    _domain_bits: int = field(repr=False)
    _goals: Sequence[Square] = field(repr=False)

    @property
    def box(self) -> Square:
        return self.route[0]

    @property
    def goal(self) -> Square:
        return self.route[-1]

    @property
    def pushes(self) -> int:
        return len(self.route) - 1

    @property
    def domain_size(self) -> int:
        return self._domain_bits.bit_count()

    @property
    def domain(self) -> tuple[Square, ...]:
        """Every goal that the box can reach. Built on demand, since a huge level has a hundred million."""
        return tuple(self._goals[goal] for goal in members(self._domain_bits))


@dataclass(frozen=True, kw_only=True)
class Analysis:
    model: Model
    dead_squares: Mapping[Square, DeadlockKind] = field(default_factory=dict)
    frozen: frozenset[Square] = frozenset()
    deadlocks: tuple[Deadlock, ...] = ()
    problems: tuple[str, ...] = ()
    outcome: Outcome = Outcome.UNDECIDED
    assignment: tuple[Delivery, ...] | None = None  # in the order of delivery for the ordered model
    lower_bound: int | None = None  # on pushes; from the sound model, whichever is chosen
    moves: str | None = None  # from the ordered model
    counts: SearchCounts = field(default_factory=SearchCounts)
    search_finished: bool = True  # False if `counts` are those of a search that gave up or never ran
    seconds: float = 0.0
    ending: Ending = Ending.DONE  # or the time limit or stop that cut it short

    @property
    def verdict(self) -> str:
        """The outcome in a sentence or two."""
        if self.problems:
            return f"Not playable: {'; '.join(self.problems)}."
        if self.deadlocks:
            return f"Deadlock. {self.deadlocks[0].reason}"
        if self.assignment is None:
            if self.outcome is not Outcome.UNDECIDED:
                return NO_ASSIGNMENT[self.model]
            return f"{_CUT_SHORT.get(self.ending, 'The search gave up')}. The level may well be solvable."
        pushes = plural(sum(delivery.pushes for delivery in self.assignment), "push")
        if self.model is Model.SOUND:
            return f"Lower bound: {pushes}."
        if self.moves is None:
            return f"Assigned, with {pushes} around fixed boxes."
        return f"Solved in this order: {pushes}, {plural(len(self.moves), 'move')}."


_CUT_SHORT = {Ending.TIME: "Out of time", Ending.STOPPED: "Stopped"}
NO_ASSIGNMENT = {
    Model.SOUND: "No assignment exists, so this position is lost.",
    Model.STATIC: "No assignment while the other boxes stay fixed. They can move, so this proves nothing.",
    Model.ORDERED: "No order delivers each box in one go. A solution may move boxes aside first.",
}
