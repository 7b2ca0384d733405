"""What the simplifier reports."""

from dataclasses import dataclass
from functools import cached_property

from engine.jobs import Ending
from engine.sokoban.design.draft import Draft
from engine.sokoban.grid import Square
from engine.sokoban.level import Level
from engine.sokoban.rules import count_pushes


@dataclass(frozen=True, kw_only=True)
class SimplifyProgress:
    pushes: int | None  # the fewest, once proven
    tried: int  # changes
    made: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Simplification:
    level: Level  # on the same squares as the one given
    solution: str | None  # of `level`, replayed by the rules
    proven: bool  # that the solution has the fewest pushes, before and after
    walls: frozenset[Square]  # these three have gone
    boxes: frozenset[Square]  # each with the goal under it
    floor: frozenset[Square]
    ending: Ending  # DONE if nothing more can go
    problem: str | None  # why only what is out of the player's reach could go
    seconds: float
    nodes: int

    @cached_property
    def trimmed(self) -> Level:
        """Without the empty rows and columns around it."""
        level = self.level
        return Level(Draft(level).level.rows, title=level.title, author=level.author, notes=level.notes)

    @property
    def changed(self) -> bool:
        return bool(self.walls or self.boxes or self.floor)

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else count_pushes(self.solution)

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)
