"""How the searches share the time, by the kind of level."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.search.fess.settings import FessSettings, NoveltyUse, Planning, Sinks

_FAR = 4  # pushes from a box to the nearest goal, on average, from which a level is about transport
_MANY = 18  # boxes


@dataclass(frozen=True, kw_only=True)
class Mix:
    """The work that each kind of search gets in a turn, in slices."""

    steady: Sequence[tuple[FessSettings, float]]  # these run from start to finish
    front_to_front: float = 0
    restarts: float = 0
    leads: float = 0
    hasty: float = 0
    beams: float = 0
    parts: float = 1  # a factor on the share of the search by parts


def _steady(*shares: float) -> Sequence[tuple[FessSettings, float]]:
    settings = (
        FessSettings(planning=Planning(Sinks.BASIN)),
        FessSettings(nearer_first=True),
        FessSettings(pulling=True, planning=Planning(Sinks.EVERY)),
        FessSettings(pulling=True, nearer_first=True, novelty=NoveltyUse.NONE),
    )
    return tuple(zip(settings, shares, strict=True))


GENERAL = Mix(steady=_steady(1, 0.3, 0.5, 0.3), front_to_front=1, restarts=0.4, leads=1, hasty=0.8, beams=0.8)
TRANSPORT = Mix(
    steady=_steady(1, 0.15, 0.4, 0.15),
    front_to_front=0.6,
    restarts=0.2,
    leads=0.6,
    hasty=4,
    beams=0.5,
    parts=0.45,
)
CROWDED = Mix(steady=_steady(0.3, 0.2, 0.2, 0.2), front_to_front=0.5, restarts=0.2, leads=1, beams=3)


def mix_for(puzzle: Puzzle) -> Mix:
    if len(puzzle.boxes) < _MANY:
        return GENERAL
    routes = Routes(puzzle.grid.maze(), pulling=True)
    routes.cells_from(puzzle.goals)
    pushes = sum(len(routes.path(stop)) - 1 for box in puzzle.boxes for stop in routes.arrivals(box)[:1])
    return TRANSPORT if pushes >= _FAR * len(puzzle.boxes) else CROWDED
