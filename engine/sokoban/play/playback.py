"""Steps through a solution either way, and tells where each box really went."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace

from engine.sokoban.csp.results import Delivery
from engine.sokoban.level import Level, Position
from engine.sokoban.play.moves import pushes_in
from engine.sokoban.rules import Warehouse, require_solution


class Playback:
    """A solution, and a place in it."""

    def __init__(self, level: Level, moves: str, *, position: Position | None = None) -> None:
        self.solution = require_solution(level, moves, position=position).solution
        self.moves_made = self.pushes_made = 0
        self._warehouse = Warehouse(level, position)
        self._pushed = defaultdict[int, list[int]](list)  # for each box, the indexes of its pushes
        self.deliveries = self._trace()

    @property
    def position(self) -> Position:
        return self._warehouse.position

    def seek(self, moves_made: int) -> None:
        """Go to the position after this many moves, or to the nearer end."""
        target = min(max(moves_made, 0), len(self.solution))
        while self.moves_made < target:
            self.pushes_made += self._warehouse.move(self.solution[self.moves_made]).isupper()
            self.moves_made += 1
        while self.moves_made > target:
            self.moves_made -= 1
            self._warehouse.take_back(letter := self.solution[self.moves_made])
            self.pushes_made -= letter.isupper()

    def remaining(self, box_number: int) -> Delivery:
        """The box's delivery from where it stands now."""
        delivery = self.deliveries[box_number]
        travelled = bisect_left(self._pushed[delivery.number], self.moves_made)
        return replace(delivery, route=delivery.route[travelled:])

    def _trace(self) -> tuple[Delivery, ...]:
        routes = [[box] for box in sorted(self._warehouse.boxes)]
        number_at = {route[0]: number for number, route in enumerate(routes)}
        for index, push in pushes_in(self.position, self.solution):
            number = number_at[push.target] = number_at.pop(push.box)
            routes[number].append(push.target)
            self._pushed[number].append(index)
        return tuple(Delivery(number, tuple(route), 1, route[-1:]) for number, route in enumerate(routes))
