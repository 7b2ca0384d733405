"""Backtracking search for distinct goals, with conflict-directed backjumping (Prosser, 1993)."""

from collections.abc import Sequence

from engine.sokoban.csp.domains import Domains, Wipeout
from engine.sokoban.csp.options import Techniques
from engine.sokoban.csp.tally import Failure, Tally

MAX_BOXES = 255  # it recurses twice for each box, and the matching filter once more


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
