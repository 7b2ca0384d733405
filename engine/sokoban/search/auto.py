"""The portfolio of `auto`. Every thread runs it, with a seed of its own."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from functools import partial

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock, Entry, Scheduler
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.search.exact.small import SmallSearch, is_small
from engine.sokoban.search.fess.counting import Counting
from engine.sokoban.search.fess.guided import Guided
from engine.sokoban.search.fess.searches import Beams, Hasty, Steady
from engine.sokoban.search.fess.settings import BACKWARD_PACKING, FORWARD_PACKING
from engine.sokoban.search.living_sets import small_level
from engine.sokoban.search.parts.by_parts import PartsSearch
from engine.sokoban.search.parts.packer import GreedyPacker
from engine.sokoban.search.team import Lead, Team
from engine.storage.files import MEGABYTE

_LEAST_THREAD_BYTES = 48 * MEGABYTE
_MANY = 18  # boxes
_MOSTLY = 0.7
_FAR = 4  # pushes from a box to the nearest goal, on average

_Share = Callable[[Team], float]


class Kind(IntEnum):
    GENERAL = 0
    TRANSPORT = 1  # many boxes, far from the goals
    CROWDED = 2  # many boxes, among the goals


def kind_of(team: Team) -> Kind:
    puzzle = team.puzzle
    if len(puzzle.boxes) < _MANY or puzzle.is_large:
        return Kind.GENERAL
    routes = Routes(puzzle.grid.maze(), pulling=True)
    routes.cells_from(puzzle.goals)
    pushes = sum(len(routes.path(stop)) - 1 for box in puzzle.boxes for stop in routes.arrivals(box)[:1])
    return Kind.TRANSPORT if pushes >= _FAR * len(puzzle.boxes) else Kind.CROWDED


def _by_kind(general: float, transport: float, crowded: float) -> _Share:
    return lambda team: (general, transport, crowded)[team.shared(kind_of)]


def _by_boxes(shares: Mapping[int, float], if_transport: float = 1) -> _Share:
    """Each share holds from so many boxes. On a level about transport it is multiplied."""

    def share(team: Team) -> float:
        least = max(least for least in shares if least <= len(team.puzzle.boxes))
        return shares[least] * (if_transport if team.shared(kind_of) is Kind.TRANSPORT else 1)

    return share


def _counting_share(team: Team) -> float:
    """It is at its best in tight levels, and where most boxes begin on goals."""
    boxes, goals = team.puzzle.boxes, team.puzzle.goals
    if len(set(boxes).intersection(goals)) >= _MOSTLY * len(boxes):
        return 8
    return 5 if team.shared(small_level) else _by_kind(2, 0.3, 1)(team)


def _unseeded(share: _Share) -> _Share:
    """Only the first thread runs a search that would do the same on each."""
    return lambda team: 0 if team.thread else share(team)


# These pool their memory in one table, and nothing else can prove a level of ordinary size unsolvable.
_fess = partial(Entry[Team], memory=0.75, applies=lambda team: not team.puzzle.is_large, needed=True)

POLICIES: Sequence[Entry[Team]] = (
    _fess("forward-policy", partial(Guided, pulling=False), 10),
    _fess("backward-policy", partial(Guided, pulling=True), 10),
)
# Most levels fall to the searches that do not wait.
AUTO: Sequence[Entry[Team]] = (
    _fess("forward-packing", partial(Steady, settings=FORWARD_PACKING), _unseeded(_by_kind(1.2, 2.5, 0.3))),
    _fess("backward-packing", partial(Steady, settings=BACKWARD_PACKING), _unseeded(_by_kind(0.5, 0.4, 0.2))),
    *POLICIES,
    _fess("counting", Counting, _counting_share, wait=3, memory=3),
    _fess("hasty", Hasty, _by_kind(0.3, 3, 0), wait=3),
    _fess("beams", Beams, _by_kind(0.8, 0.5, 2), wait=3),
    Entry("parts", PartsSearch, _by_boxes({0: 3, 14: 7, 28: 14, 45: 24, 100: 42}, 0.5), memory=2, wait=3),
    Entry(
        "small", SmallSearch, _unseeded(_by_boxes({0: 18, 11: 9, 14: 3})), memory=5, applies=is_small, wait=3
    ),
    Entry("packer", GreedyPacker, _by_boxes({0: 0, 25: 3.5, 60: 36}), memory=0.5, wait=3),
)


def auto_scheduler(puzzle: Puzzle, seed: int, clock: Clock, memory_bytes: int) -> Scheduler[Team]:
    """For a search that has a level solved on its own thread and clock."""
    return Scheduler(AUTO, Team(puzzle, seed, clock=clock), memory_bytes)


def auto_threads(
    portfolio: Sequence[Entry[Team]], puzzle: Puzzle, threads: int, memory_bytes: int, seed: int
) -> list[Scheduler[Team]]:
    cells, boxes = len(puzzle.grid.walls), len(puzzle.boxes)
    tables = 1024 * cells + 16 * boxes**2 if puzzle.is_large else 48 * cells * boxes
    threads = max(min(threads, memory_bytes // (_LEAST_THREAD_BYTES + tables)), 1)
    posted: list[Lead | None] = [None] * threads
    teams = [Team(puzzle, seed + thread, thread=thread, posted=posted) for thread in range(threads)]
    return [Scheduler(portfolio, team, memory_bytes // threads) for team in teams]
