"""A search's goal as it is stored, for the tab and for each kept board."""

from operator import index
from typing import Any, NamedTuple

from engine.ruzzle.board import parse_size
from engine.ruzzle.problem import Constraints
from engine.ruzzle.rules import Objective

_GOAL_FORMAT = 2  # 1 had no number, and no range, forbidden words or blocked cells


class SavedGoal(NamedTuple):
    objective: Objective = Objective.WORDS
    constraints: Constraints = Constraints()
    size: tuple[int, int] = (4, 4)  # of the board that the locks are on


def write_goal(goal: SavedGoal) -> dict[str, object]:
    return {
        "format": _GOAL_FORMAT,
        "objective": goal.objective,
        "size": "{}x{}".format(*goal.size),
        "locked": [[*square, tile] for square, tile in goal.constraints.locked.items()],
        "excluded": goal.constraints.excluded,
        "required": goal.constraints.required,
        "forbidden": goal.constraints.forbidden,
        "between": goal.constraints.between,
    }


def read_goal(saved: dict[str, Any]) -> SavedGoal:
    """Of any format so far. A damaged one raises KeyError, TypeError, ValueError or PuzzleError."""
    saved = {"format": 1, "forbidden": (), "between": None, **saved}
    if saved["format"] > _GOAL_FORMAT:
        raise ValueError("the goal is from a newer release")
    rows, columns = size = parse_size(str(saved["size"]))
    locked = {(row, column): tile for row, column, tile in saved["locked"]}
    excluded, required, forbidden = saved["excluded"], tuple(saved["required"]), tuple(saved["forbidden"])
    between = None
    if saved["between"] is not None:
        least, most = map(index, saved["between"])
        between = least, most
    if not all(isinstance(text, str) for text in (excluded, *required, *forbidden, *locked.values())):
        raise TypeError("a constraint is not text")
    if not all(index(row) in range(rows) and index(column) in range(columns) for row, column in locked):
        raise ValueError("a lock is off the board")
    constraints = Constraints(
        locked=locked, excluded=excluded, required=required, forbidden=forbidden, between=between
    )
    return SavedGoal(Objective(saved["objective"]), constraints, size)
