"""The four counts by which players compare solutions."""

import re
from typing import NamedTuple

from engine.sokoban.rules import count_pushes, neighbour, walk_end

_BOX_LINE = re.compile(r"([lurd]*+)(L++|U++|R++|D++|\Z)")


class Counts(NamedTuple):
    moves: int
    pushes: int
    box_lines: int  # unbroken runs of pushes in one direction
    box_changes: int  # pushes of another box than the last; the first push is one


def count_moves(moves: str) -> Counts:
    """For plain LURD with the pushes in upper case, as `verify` returns it.

    In a reverse snapshot the pulls count as pushes, and the opening jumps not at all.
    """
    _, bracket, moves = moves.rpartition("]")
    box_side = -1 if bracket else 1
    lines = changes = 0
    last = ""
    for match in _BOX_LINE.finditer(moves):
        walk, line = match.groups()
        if not line:
            break
        walked = walk_end((0, 0), walk)
        lines += 1
        changes += not last or neighbour(walked, line[0], box_side) != neighbour((0, 0), last, box_side)
        last = line[0]
    return Counts(len(moves), count_pushes(moves), lines, changes)
