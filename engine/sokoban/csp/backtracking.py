"""Backtracking search for distinct goals, with conflict-directed backjumping (Prosser, 1993)."""

from collections.abc import Sequence

from engine.sokoban.csp.all_different import supported
from engine.sokoban.csp.options import Techniques
from engine.sokoban.csp.tally import Failure, Filter, Tally

MAX_BOXES = 255  # it recurses twice for each box, and the matching filter once more


class Wipeout(Exception):
    """No assignment extends this node."""

    def __init__(self, culprits: int) -> None:
        self.culprits = culprits  # the assigned boxes whose choices caused it


class Domains:
    """The goals left to each unassigned box, and the assigned boxes to blame for the goals it has lost."""

    def __init__(self, goals: dict[int, int], tally: Tally, blame: dict[int, int] | None = None) -> None:
        self.goals = goals
        self.blame = blame or dict.fromkeys(goals, 0)
        self._tally = tally

    def without(self, box: int) -> "Domains":
        goals = self.goals.copy()
        del goals[box]
        return Domains(goals, self._tally, self.blame.copy())

    def smallest_first(self) -> list[int]:
        return sorted(self.goals, key=lambda box: self.goals[box].bit_count())

    def prune(self, box: int, lost: int, culprits: int, by: Filter, source: int = -1) -> bool:
        """Take goals from a box, and say whether it had any of them."""
        lost &= self.goals[box]
        if lost:
            self.goals[box] ^= lost
            self.blame[box] |= culprits
            self._tally.prune(box, lost, by, source)
        if not self.goals[box]:
            self._tally.fail(Failure.EMPTY, box)
            raise Wipeout(self.blame[box])
        return bool(lost)

    def check_forward(self, assigned: int, goal: int) -> None:
        for box in self.goals:
            self.prune(box, 1 << goal, 1 << assigned, Filter.FORWARD, assigned)

    def propagate(self, techniques: Techniques, assigned: int) -> None:
        if techniques.ac3:
            self._make_arcs_consistent()
        if techniques.all_different:
            kept = supported(self.goals)
            if kept is None:
                self._tally.fail(Failure.NO_MATCHING)
                raise Wipeout(assigned)
            for box, goals in kept.items():
                self.prune(box, ~goals, assigned, Filter.MATCHING)

    def _make_arcs_consistent(self) -> None:
        """AC-3. Under "not equal", an arc can prune only when its far end has a single goal."""
        queue = [box for box, goals in self.goals.items() if goals.bit_count() == 1]
        for single in queue:
            for box in self.goals:
                revised = box != single and self.prune(
                    box, self.goals[single], self.blame[single], Filter.ARC, single
                )
                if revised and self.goals[box].bit_count() == 1:
                    queue.append(box)


class Backtracking:
    def __init__(self, choices: Sequence[Sequence[int]], techniques: Techniques, tally: Tally) -> None:
        """`choices` holds each box's goals, in the order to try them."""
        self._choices = choices
        self._techniques = techniques
        self._tally = tally
        self._holders: dict[int, int] = {}

    def run(self) -> dict[int, int] | None:
        """The goal of each box."""
        goals = {box: sum(1 << goal for goal in choices) for box, choices in enumerate(self._choices)}
        try:
            self._extend(Domains(goals, self._tally), 0)
        except Wipeout:
            return None
        return {box: goal for goal, box in self._holders.items()}

    def _extend(self, domains: Domains, assigned: int) -> None:
        domains.propagate(self._techniques, assigned)
        if not domains.goals:
            return
        box = domains.smallest_first()[0] if self._techniques.mrv else next(iter(domains.goals))
        self._tally.choose(box, domains.goals[box].bit_count())
        culprits = domains.blame[box]
        for goal in self._choices[box]:
            if not domains.goals[box] >> goal & 1:
                continue
            try:
                return self._try(domains, assigned, box, goal)
            except Wipeout as failure:
                if self._techniques.backjumping and not failure.culprits >> box & 1:
                    self._tally.backjump(box)
                    raise
                self._tally.backtrack(box)
                culprits |= failure.culprits & ~(1 << box)
        self._tally.fail(Failure.NO_GOAL_WORKS, box)
        raise Wipeout(culprits)

    def _try(self, domains: Domains, assigned: int, box: int, goal: int) -> None:
        self._tally.assign(box, goal)
        if goal in self._holders:
            self._tally.fail(Failure.TAKEN, self._holders[goal])
            raise Wipeout(1 << box | 1 << self._holders[goal])
        self._holders[goal] = box
        rest = domains.without(box)
        try:
            if self._techniques.looks_ahead:
                rest.check_forward(box, goal)
            self._extend(rest, assigned | 1 << box)
        except Wipeout:
            del self._holders[goal]
            raise
