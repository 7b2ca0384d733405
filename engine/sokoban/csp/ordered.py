"""The ordered model: each box is pushed to its goal in one go, and then never moves again."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.sokoban.csp.all_different import members, supported
from engine.sokoban.csp.backtracking import Domains, Wipeout
from engine.sokoban.csp.options import Techniques
from engine.sokoban.csp.problem import Problem
from engine.sokoban.csp.tally import Failure, Filter, Tally
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.csp.push_costs import PushCosts


@dataclass(frozen=True)
class Trip:
    box: int
    goal: int
    path: list[int]  # the cells that the box passes
    player: int  # afterwards


class OrderedSearch:
    def __init__(self, problem: Problem, techniques: Techniques, tally: Tally) -> None:
        self._problem = problem
        self._techniques = techniques
        self._tally = tally
        self._trips: list[Trip] = []
        self._failed: set[tuple[int, int, int]] = set()  # the same state comes up in many orders
        self._costs = PushCosts(problem.goal_cells)
        self._real = Routes(problem.grid.maze())  # among all the boxes
        self._relaxed = Routes(problem.grid.maze())  # among the delivered ones

    def run(self) -> list[Trip] | None:
        try:
            self._extend(Domains(dict(enumerate(self._problem.domains)), self._tally), 0, 0)
        except Wipeout:
            return None
        return self._trips

    def _extend(self, domains: Domains, delivered: int, filled: int) -> None:
        domains.propagate(self._techniques, delivered)
        if not domains.goals:
            return
        self._place_boxes(domains)
        state = delivered, filled, min(self._real.maze.walkable(self._player()))
        if state in self._failed:
            self._tally.fail(Failure.SEEN)
            raise Wipeout(delivered)
        for trip in self._possible_trips(domains, filled):
            self._tally.assign(trip.box, trip.goal, trip.path)
            self._trips.append(trip)
            rest = domains.without(trip.box)
            try:
                if self._techniques.looks_ahead:
                    for box, goals in self._open_goals():
                        rest.prune(box, ~goals, 1 << trip.box, Filter.DELIVERY, trip.box)
                return self._extend(rest, delivered | 1 << trip.box, filled | 1 << trip.goal)
            except Wipeout:
                self._trips.pop()
                if self._was_lost_already():
                    self._tally.backjump(trip.box)
                    break
                self._tally.backtrack(trip.box)
        else:
            self._tally.fail(Failure.NO_TRIP_WORKS)
        self._failed.add(state)
        raise Wipeout(delivered)

    def _was_lost_already(self) -> bool:
        """Whether earlier deliveries are to blame for a failure. The matching filter leaves no such case."""
        if not self._techniques.backjumping or self._techniques.all_different:
            return False
        return supported(dict(self._open_goals())) is None

    def _possible_trips(self, domains: Domains, filled: int) -> Iterator[Trip]:
        problem, routes = self._problem, self._real
        player = self._player()
        for box in domains.smallest_first() if self._techniques.mrv else domains.goals:
            self._tally.check()
            self._place_boxes(domains)
            routes.start(problem.box_cells[box], player)
            trips = [
                Trip(box, goal, path, path[-2] if len(path) > 1 else player)
                for goal in members(domains.goals[box] & ~filled)
                for path in map(routes.path, routes.arrivals(problem.goal_cells[goal]))
            ]
            self._tally.choose(box, len(trips))
            # The far goals of a room must be filled first, unless the box is home already.
            yield from sorted(trips, key=lambda trip: (len(trip.path) > 1, -len(trip.path)))

    def _open_goals(self) -> Iterator[tuple[int, int]]:
        """Each waiting box, with the goals that it can still be pushed to past the delivered ones."""
        problem, done = self._problem, self._trips
        self._relaxed.maze.set_boxes(trip.path[-1] for trip in done)
        for box in sorted(set(range(len(problem.boxes))) - {trip.box for trip in done}):
            self._tally.check()
            self._relaxed.start(problem.box_cells[box], self._player())
            yield box, self._costs.record(box, self._relaxed)

    def _place_boxes(self, domains: Domains) -> None:
        waiting = [self._problem.box_cells[box] for box in domains.goals]
        self._real.maze.set_boxes([*waiting, *(trip.path[-1] for trip in self._trips)])

    def _player(self) -> int:
        return self._trips[-1].player if self._trips else self._problem.player
