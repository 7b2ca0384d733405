"""The kinds of deadlock, each with its reason in plain words."""

from dataclasses import dataclass
from enum import StrEnum

from engine.sokoban.grid import Square
from engine.text import plural, square_text

_MOST_NAMED = 6


class DeadlockKind(StrEnum):
    CORNER = "corner"
    WALL = "wall"
    DEAD_SQUARE = "dead_square"
    UNREACHABLE = "unreachable"
    FREEZE = "freeze"
    MATCHING = "matching"
    CUT_OFF = "cut_off"
    SEALED_GOAL = "sealed_goal"
    DIAGONAL = "diagonal"
    CORRAL = "corral"
    PATTERN = "pattern"


_REASONS = {
    DeadlockKind.CORNER: "{boxes} is in a corner that is not a goal.",
    DeadlockKind.WALL: "{boxes} can never leave its wall, which has no goal.",
    DeadlockKind.DEAD_SQUARE: "{boxes} can reach no goal from there.",
    DeadlockKind.UNREACHABLE: "{boxes} is walled off from the player.",
    DeadlockKind.FREEZE: "{boxes} can never move again, and not all are on goals.",
    DeadlockKind.MATCHING: "{boxes} compete for only {count}, at {goals}.",
    DeadlockKind.CUT_OFF: "{boxes} can never move again, so no box can reach {goals}.",
    DeadlockKind.SEALED_GOAL: "{boxes} cannot be pushed aside, so no box can reach {goals}.",
    DeadlockKind.DIAGONAL: "{boxes} close a diagonal: however it is opened, a box is lost.",
    DeadlockKind.CORRAL: "{boxes} cannot be cleared from the area that the player is shut out of.",
    DeadlockKind.PATTERN: "{boxes} cannot all reach goals, even with every other box taken away.",
}


@dataclass(frozen=True)
class Deadlock:
    kind: DeadlockKind
    boxes: tuple[Square, ...]  # at fault
    goals: tuple[Square, ...] = ()  # for `matching`, all that those boxes can reach; else those cut off

    @property
    def reason(self) -> str:
        boxes = f"The {'box' if len(self.boxes) == 1 else 'boxes'} at {_list(self.boxes)}"
        if self.kind is DeadlockKind.MATCHING and not self.goals:
            return f"{boxes} can reach no goal with the player on this side of it."
        if self.kind is DeadlockKind.CUT_OFF and not self.goals:
            return f"{boxes} can never move again, which leaves the other boxes too few goals."
        goals = _list(self.goals)
        if self.kind is not DeadlockKind.MATCHING:
            goals = f"the goal at {goals}" if len(self.goals) == 1 else f"the goals at {goals}"
        return _REASONS[self.kind].format(boxes=boxes, count=plural(len(self.goals), "goal"), goals=goals)


def _list(squares: tuple[Square, ...]) -> str:
    names = [square_text(square) for square in squares[:_MOST_NAMED]]
    if len(squares) > _MOST_NAMED:
        names.append(f"{len(squares) - _MOST_NAMED:,} more")
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
