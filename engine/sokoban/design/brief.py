"""What the generator is asked for, in the kernels' terms, and how their answers become levels."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple, Self

from engine.errors import LimitError
from engine.sokoban.design.changes import around, rewalked, symbol_at
from engine.sokoban.grid import LETTERS, Square
from engine.sokoban.level import Level, LevelError
from engine.sokoban.play.moves import Push
from engine.sokoban.rules import neighbour
from engine.text import plural, square_text

MOST_SIDE = 32
MOST_BOXES = 64
_WORDS = 15  # the kernels' MOST_WORDS
_SYMBOLS = {(False, False): " ", (False, True): ".", (True, False): "$", (True, True): "*"}  # box, goal


class Candidate(NamedTuple):
    """A level as the annealer reports it, in cells."""

    interest: int
    proven: bool
    floor: list[int]
    goals: list[int]
    boxes: list[int]
    reach: list[int]
    pushes: list[tuple[int, int]]  # a box's cell, and a direction


@dataclass(frozen=True)
class Brief:
    size: tuple[int, int]  # with the outer walls
    boxes: int
    start: Level | None = None
    locked: frozenset[Square] = frozenset()

    @classmethod
    def for_size(cls, size: tuple[int, int], boxes: int) -> Self:
        rows, columns = size
        if min(size) < 3 or max(size) < 5:
            raise LimitError(f"{rows}x{columns} has no room for a push: with its walls a level needs 3x5")
        brief = cls((rows, columns), boxes)
        most = 1 + (max(size) > 6) if min(size) == 3 else (rows - 2) * (columns - 2) // 2
        if boxes > most:
            raise LimitError(f"{rows}x{columns} has room to move {plural(most, 'box')} at most, not {boxes}")
        return brief

    @classmethod
    def for_level(cls, level: Level, locked: Iterable[Square]) -> Self:
        level.require_playable()
        brief = cls(
            (level.height, level.width), len(level.start.boxes & level.floor), level, frozenset(locked)
        )
        if strays := (level.start.boxes ^ level.goals) - level.floor:
            raise LevelError(f"the box or goal at {square_text(min(strays))} is out of the player's reach")
        if outside := brief.locked - set(product(range(level.height), range(level.width))):
            raise LevelError(f"cannot lock {square_text(min(outside))}: it is outside the level")
        return brief

    def __post_init__(self) -> None:
        if max(self.size) > MOST_SIDE:
            rows, columns = self.size
            raise LimitError(f"levels are generated up to {MOST_SIDE}x{MOST_SIDE}, not {rows}x{columns}")
        if not 1 <= self.boxes <= MOST_BOXES:
            raise LimitError(f"levels are generated with 1 to {MOST_BOXES} boxes, not {self.boxes}")

    @cached_property
    def shape(self) -> dict[str, int]:
        stride = self.size[1] - 1
        return {"stride": stride, "words": (stride * (self.size[0] - 2) + 63) // 64, "boxes": self.boxes}

    @cached_property
    def unlocked(self) -> list[int]:
        return self._bits(self._inside - self.locked)

    @cached_property
    def locked_floor(self) -> list[int]:
        return self._bits(self.locked & self.start.floor if self.start else ())

    @cached_property
    def locks(self) -> dict[str, object]:
        boxes = self.locked & self.start.start.boxes & self.start.floor if self.start else ()
        player = -1 if self._locked_player is None else self._cell(self._locked_player)
        return {"cells": self._bits(self.locked), "boxes": self._bits(boxes), "player": player}

    @cached_property
    def first_plan(self) -> dict[str, list[int]] | None:
        if not self.start:
            return None
        return {
            "floor": self._bits(self.start.floor),
            "goals": self._bits(self.start.goals & self.start.floor),
        }

    def level_of(self, found: Candidate) -> tuple[Level, str]:
        """With its solution. The player starts beside the first push if that is free to choose."""
        floor, goals, boxes, reach = (set(map(self._square, each)) for each in found[2:6])
        pushes = [Push(self._square(cell), LETTERS[side].upper()) for cell, side in found.pushes]
        first = neighbour(pushes[0].box, pushes[0].letter, -1)
        player = self._locked_player or min(reach - self.locked, key=lambda each: (each != first, each))
        level = Level(self._rows(floor, goals, boxes, player))
        return level, rewalked(level, pushes) or ""  # it is replayed before anyone sees it

    def _rows(
        self, floor: set[Square], goals: set[Square], boxes: set[Square], player: Square
    ) -> tuple[str, ...]:
        """Only the walls that touch the floor are drawn, and whatever is locked."""
        drawn = dict.fromkeys(around(floor), "#")
        if start := self.start:
            drawn |= {square: old for square in self.locked if (old := symbol_at(start, square)) in "#*"}
        drawn |= {square: _SYMBOLS[square in boxes, square in goals] for square in floor}
        drawn[player] = "+" if player in goals else "@"
        rows, columns = map(range, self.size)
        return tuple("".join(drawn.get((row, column), " ") for column in columns).rstrip() for row in rows)

    @cached_property
    def _locked_player(self) -> Square | None:
        return self.start.start.player if self.start and self.start.start.player in self.locked else None

    @cached_property
    def _inside(self) -> frozenset[Square]:
        return frozenset(product(range(1, self.size[0] - 1), range(1, self.size[1] - 1)))

    def _cell(self, square: Square) -> int:
        return (square[0] - 1) * self.shape["stride"] + square[1] - 1

    def _square(self, cell: int) -> Square:
        row, column = divmod(cell, self.shape["stride"])
        return row + 1, column + 1

    def _bits(self, squares: Iterable[Square]) -> list[int]:
        bits = sum(1 << self._cell(square) for square in self._inside.intersection(squares))
        return [bits >> 64 * word & (1 << 64) - 1 for word in range(_WORDS)]
