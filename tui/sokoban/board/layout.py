"""How the tab's columns are shared out. The grid's share never shrinks as the terminal widens."""

from collections.abc import Collection
from typing import NamedTuple

from textual.geometry import Size

from engine.sokoban import Level
from engine.sokoban.play.symmetry import IDENTITY, Symmetry
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale, fit

SLIM_SIDE = 18  # the least that holds the counts and a wrapped sentence
FULL_SIDE = 38  # the least that holds every side panel whole
_WIDE_SIDE = 50
_LEVEL_LIST = 26
_LEGEND = 37  # the width of a grid's panel that holds the legend
BORDER = 2


class Columns(NamedTuple):
    level_list: int
    board: int
    side: int


def share_columns(
    level: Level,
    room: Size,
    scales: Collection[Scale],
    *,
    least_side: int = SLIM_SIDE,
    keep_list: bool = False,
    symmetry: Symmetry = IDENTITY,
) -> Columns:
    """`room` is the tab's width by the grid's height.

    Columns go first to a slim side, then to showing the whole level, a full side, larger tiles, the level
    list and a wide side. Those too few for the list go to the side: the grid would have to give them back.
    """
    if keep_list and room.width >= _LEVEL_LIST + least_side + _LEGEND:
        room = Size(room.width - _LEVEL_LIST, room.height)
        _, board, side = share_columns(level, room, scales, least_side=least_side, symmetry=symmetry)
        side = min(side, _WIDE_SIDE)
        return Columns(_LEVEL_LIST, room.width - side, side)
    most = max(room.width - least_side, room.width // 2)
    plain_scales = (scale for scale in scales if scale <= Scale.SMALL)
    plain = fit(level, Size(most - BORDER, room.height), plain_scales, symmetry=symmetry)
    widest = Projection(level, Scale.LARGE, symmetry).size.width
    largest = fit(level, Size(widest, room.height), FULL_SCALES, symmetry=symmetry)
    wanted = max(_panel_width(largest, room), _LEGEND)
    board = min(max(_panel_width(plain, room), min(wanted, room.width - FULL_SIDE)), most)
    rest = room.width - board
    if rest < _LEVEL_LIST + FULL_SIDE:
        return Columns(0, board, rest)
    side = min(rest - _LEVEL_LIST, _WIDE_SIDE)
    return Columns(_LEVEL_LIST, room.width - _LEVEL_LIST - side, side)


def _panel_width(projection: Projection, room: Size) -> int:
    scrollbar = projection.size.height > room.height
    return projection.size.width + scrollbar + BORDER
