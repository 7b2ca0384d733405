"""A recorded constraint search. Boxes and goals are indexes into the trace's `numbers` and `goals`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.sokoban.csp.options import Techniques
from engine.sokoban.csp.tally import SearchCounts
from engine.sokoban.grid import Square


class StepKind(StrEnum):
    START = "start"
    CHOOSE = "choose"
    ASSIGN = "assign"
    PRUNE = "prune"
    WIPE_OUT = "wipe-out"  # a domain is empty
    DEAD_END = "dead end"  # any other failure
    BACKTRACK = "backtrack"
    BACKJUMP = "backjump"
    END = "end"


@dataclass(frozen=True, kw_only=True)
class SearchStep:
    """One thing that the search did, and how things stood after it."""

    kind: StepKind
    text: str
    box: int | None = None
    goals: tuple[int, ...] = ()  # those given, pruned or taken back
    route: tuple[Square, ...] = ()
    domains: tuple[tuple[int, ...], ...] = ()
    assigned: tuple[tuple[int, int], ...] = ()  # box and goal, oldest first
    squares: tuple[Square, ...] = ()  # of the boxes, which move only in the ordered model
    player: Square | None = None
    counts: SearchCounts = field(default_factory=SearchCounts)


@dataclass(frozen=True)
class Effort:
    counts: SearchCounts
    finished: bool


@dataclass(frozen=True, kw_only=True)
class SearchTrace:
    steps: tuple[SearchStep, ...]
    numbers: tuple[int, ...] = ()  # of the boxes, as in a `Delivery`
    goals: tuple[Square, ...] = ()
    goal_names: tuple[str, ...] = ()
    efforts: Mapping[Techniques, Effort] = field(default_factory=dict)  # as chosen, and with each switched
