"""What tells one strategy's lane in a race from the others."""

from collections.abc import Sequence

from engine.ruzzle import Lane

LANE_COLOURS = tuple(f"lane-{n}" for n in range(5))  # as the style sheets name them
_MARKS = "●▼▲■◆+○□"


def lane_mark(index: int) -> str:
    """The sign on a lane's line, which reads without colour."""
    return _MARKS[index % len(_MARKS)]


def lane_colour(index: int) -> str:
    return LANE_COLOURS[index % len(LANE_COLOURS)]


def standings(lanes: Sequence[Lane]) -> list[int]:
    """The lanes' indexes, the leader first. Of two with one value, the first to reach it leads."""
    return sorted(range(len(lanes)), key=lambda index: (-lanes[index].value, lanes[index].reached_at))
