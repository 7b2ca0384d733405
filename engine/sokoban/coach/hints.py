"""Hints: the next push, from any position that a known solution passes through."""

from collections import defaultdict
from dataclasses import dataclass

from engine.sokoban.grid import fingerprint
from engine.sokoban.level import Level, Position
from engine.sokoban.play.moves import Push, pushes_in
from engine.sokoban.play.routing import Router
from engine.sokoban.rules import count_pushes, neighbour, require_solution, verify


@dataclass(frozen=True)
class Hint:
    push: Push
    moves: str  # the walk to the box, and the push
    solution: str  # those moves, and the rest

    @property
    def pushes_left(self) -> int:
        return count_pushes(self.solution)


@dataclass(frozen=True)
class _Place:
    """A point in a solution, just before a push."""

    pushes_left: int
    push: Push
    solution: str
    index: int


class Hints:
    """The known ways to win a level. Each hint followed leaves fewer pushes, so hints never go round."""

    def __init__(self, level: Level) -> None:
        level.require_playable()
        self._level = level
        self._learnt: set[tuple[Position, str]] = set()
        self._places: dict[int, list[_Place]] = defaultdict(list)  # by the boxes' fingerprint

    def learn(self, moves: str, *, position: Position | None = None) -> None:
        """Remember a solution. Raises MovesError if it is none."""
        position = position or self._level.start
        if (position, moves) in self._learnt:
            return
        replay = require_solution(self._level, moves, position=position)
        self._learnt.add((position, moves))
        key, pushes = fingerprint(position.boxes), replay.pushes
        for made, (index, push) in enumerate(pushes_in(position, replay.solution)):
            self._places[key].append(_Place(pushes - made, push, replay.solution, index))
            key ^= fingerprint((push.box, push.target))

    def at(self, position: Position) -> Hint | None:
        """The start of the shortest known way on, wherever the player has walked. It does not search."""
        router = Router(self._level, position)
        places = self._places.get(fingerprint(position.boxes), ())
        for place in sorted(places, key=lambda place: place.pushes_left):
            walk = router.walk(neighbour(place.push.box, place.push.letter, -1))
            if walk is not None:
                solution = walk + place.solution[place.index :]
                replay = verify(self._level, solution, position=position)
                if replay.valid and replay.solution == solution:  # fingerprints can coincide
                    return Hint(place.push, walk + place.push.letter, solution)
        return None
