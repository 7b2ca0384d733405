"""The variables, domains and costs of one position, under the sound or the static model."""

from collections.abc import Callable
from itertools import filterfalse

from engine.sokoban.csp.tally import GaveUp
from engine.sokoban.deadlock.kinds import Deadlock, DeadlockKind
from engine.sokoban.grid import Square
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.csp.push_costs import PushCosts
from engine.sokoban.level import Level, Position


class Problem:
    """Boxes on goals that are walled off from the player are not variables: see `settled`."""

    def __init__(
        self, level: Level, position: Position, must_end: Callable[[], object], *, static: bool = False
    ) -> None:
        assert position.player is not None
        self.grid = grid = level.grid
        self._must_end = must_end
        self.settled = frozenset(filterfalse(grid.is_floor, position.boxes & level.goals))
        self.boxes = sorted(position.boxes - self.settled)
        self.goals = sorted(level.goals - self.settled)
        self.box_cells = [self._cell(box) for box in self.boxes]
        self.goal_cells = [self._cell(goal, off_floor=1) for goal in self.goals]
        self.player = grid.cell(position.player)
        self._routes = Routes(grid.maze(boxes=self.box_cells if static else ()), player_flies=static)
        self.costs = PushCosts(self.goal_cells)
        self.domains = [self._record(box) for box in range(len(self.boxes))]
        self.conflict = self._assign_cheapest()

    def route(self, box: int, goal: int) -> tuple[Square, ...]:
        self._check()
        self._routes.start(self.box_cells[box], self.player, self.goal_cells[goal])
        return self.grid.squares(self._routes.path(self._routes.arrivals(self.goal_cells[goal])[0]))

    def _cell(self, square: Square, off_floor: int = 0) -> int:
        # What is off the floor goes into the outer wall, boxes apart from goals, so that nothing reaches it.
        return self.grid.cell(square) if self.grid.is_floor(square) else off_floor

    def _record(self, box: int) -> int:
        self._check()
        cell = self.box_cells[box]
        self._routes.start(cell, -1 if self.grid.walls[cell] else self.player)
        return self.costs.record(box, self._routes)

    def _assign_cheapest(self) -> Deadlock | None:
        """If there is no assignment, some boxes have fewer goals than their number (Hall's theorem)."""
        # Small domains first names the smallest group; boxes on goals first spares long searches.
        on_goals = set(self.goal_cells)
        order = sorted(
            range(len(self.boxes)),
            key=lambda box: (self.domains[box].bit_count(), self.box_cells[box] not in on_goals),
        )
        for box in order:
            self._check()
            if not self.costs.assign(box):
                contested = self.costs.contested()
                boxes = sorted(self.boxes[rival] for rival in [box, *(rival for rival, _ in contested)])
                goals = sorted(self.goals[goal] for _, goal in contested)
                return Deadlock(DeadlockKind.MATCHING, tuple(boxes), tuple(goals))
        return None

    def _check(self) -> None:
        if self._must_end():
            raise GaveUp
