"""The domains at one node of the search, and the three ways to narrow them."""

from engine.sokoban.csp.all_different import supported
from engine.sokoban.csp.options import Techniques
from engine.sokoban.csp.tally import Failure, Filter, Tally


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
