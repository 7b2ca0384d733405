"""A level being played backwards, with unlimited undo and redo."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.sokoban.grid import Square
from engine.sokoban.level import Level, LevelError, Position
from engine.sokoban.rules import neighbour

JUMP = ""
_OPPOSITE = str.maketrans("lurdLURD", "rdluRDLU")
_WALLS_ONLY = str.maketrans("@+$*.", "     ")


class Step(NamedTuple):
    letter: str  # LURD, in upper case for a pull, or JUMP
    source: Square  # of the player
    target: Square

    @property
    def box(self) -> Square:
        """Where a pulled box stood. It follows the player to `source`."""
        return neighbour(self.source, self.letter, -1)


class ReverseGame:
    """A forward game may end anywhere, so the player can jump until the first pull."""

    def __init__(self, level: Level) -> None:
        level.require_playable()
        assert level.start.player
        self.level = level
        self.start = Position(level.goals, nearest_free_square(level, level.start.player))
        self.history: list[Step] = []  # the steps made, and after them those that can be redone
        self.steps_made = self.moves_made = self.pulls_made = 0  # a jump is a step, but no move
        self._boxes = set(level.goals)
        self._frozen_boxes: frozenset[Square] | None = level.goals  # None after a pull, until asked for

    @property
    def steps(self) -> list[Step]:
        return self.history[: self.steps_made]

    @property
    def player(self) -> Square:
        assert self.start.player
        return self.history[self.steps_made - 1].target if self.steps_made else self.start.player

    @property
    def position(self) -> Position:
        if self._frozen_boxes is None:
            self._frozen_boxes = frozenset(self._boxes)
        return Position(self._frozen_boxes, self.player)

    @property
    def has_pulls(self) -> bool:
        """Counting those that can be redone."""
        return any(step.letter.isupper() for step in self.history)

    def is_free(self, square: Square) -> bool:
        return square in self.level.floor and square not in self._boxes

    def can_pull(self, way: str) -> bool:
        behind = neighbour(self.player, way, -1)
        in_play = behind in self._boxes and behind in self.level.floor
        return in_play and self.is_free(neighbour(self.player, way))

    def move(self, letter: str) -> bool:
        """Walk, or pull if the letter is in upper case. False, with nothing changed, if that is not legal."""
        ahead = neighbour(self.player, letter)
        legal = self.can_pull(letter) if letter.isupper() else self.is_free(ahead)
        if legal:
            self._add(Step(letter, self.player, ahead))
        return legal

    def jump(self, square: Square) -> bool:
        legal = not self.pulls_made and self.is_free(square)
        if legal and square != self.player:
            self._add(Step(JUMP, self.player, square))
        return legal

    def seek(self, steps_made: int) -> None:
        """Undo or redo to this many steps, or to the nearer end. Seeking 0 restarts, and can be redone."""
        target = min(max(steps_made, 0), len(self.history))
        while self.steps_made < target:
            self._apply(self.history[self.steps_made], 1)
        while self.steps_made > target:
            self._apply(self.history[self.steps_made - 1], -1)

    def seek_pull(self, direction: int) -> None:
        """Redo to just after the next pull, or with a negative direction undo to just before the last."""
        pulls, end = self.pulls_made, len(self.history) if direction > 0 else 0
        while self.pulls_made == pulls and self.steps_made != end:
            self.seek(self.steps_made + direction)

    def _add(self, step: Step) -> None:
        if self.history[self.steps_made : self.steps_made + 1] != [step]:
            self.history[self.steps_made :] = [step]
        self._apply(step, 1)

    def _apply(self, step: Step, direction: int) -> None:
        self.steps_made += direction
        self.moves_made += direction * (step.letter != JUMP)
        if step.letter.isupper():
            self._boxes ^= {step.box, step.source}
            self.pulls_made, self._frozen_boxes = self.pulls_made + direction, None


def forward_moves(steps: Sequence[Step]) -> str:
    """The LURD that leads from the end of these steps to the goals, and stops at the last push."""
    return "".join(step.letter for step in reversed(steps)).translate(_OPPOSITE).rstrip("lurd")


def nearest_free_square(level: Level, square: Square) -> Square:
    """Free once every goal has a box."""
    if square in level.floor and square not in level.goals:
        return square
    if not (free := level.floor - level.goals):
        raise LevelError("with a box on every goal, the player has no square to stand on")
    return min(free, key=lambda other: (abs(other[0] - square[0]) + abs(other[1] - square[1]), other))


def redrawn(level: Level, goals: frozenset[Square], position: Position) -> Level:
    """Every square keeps its row and column."""
    rows = [list(row.translate(_WALLS_ONLY).ljust(level.width)) for row in level.rows]
    player = [position.player] if position.player else []
    for squares, symbols in ((goals, ".."), (position.boxes, "$*"), (player, "@+")):
        for row, column in squares:
            rows[row][column] = symbols[(row, column) in goals]
    return Level(tuple("".join(row).rstrip() for row in rows), title=level.title)
