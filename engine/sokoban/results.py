"""What can be asked of the solver, and what it reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import LimitError
from engine.jobs import DEFAULT_MEMORY_MB as DEFAULT_MEMORY_MB, Ending
from engine.sokoban.level import Position
from engine.sokoban.rules import count_pushes

DEFAULT_SECONDS = 60.0


class Method(StrEnum):
    AUTO = "auto"
    ASTAR = "astar"
    BFS = "bfs"


class Metric(StrEnum):
    PUSHES = "pushes"
    MOVES = "moves"

    def score(self, solution: str) -> tuple[int, int]:
        """This count, then the other; lower is better. The solution is plain LURD."""
        pushes, moves = count_pushes(solution), len(solution)
        return (moves, pushes) if self is Metric.MOVES else (pushes, moves)


def checked_metric(name: str) -> Metric:
    if name not in list(Metric):
        raise LimitError(f"a solution is measured in pushes or in moves, not {name!r}")
    return Metric(name)


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # proven
    TIMEOUT = "timeout"  # out of time, or of positions
    MEMORY = "memory"
    INVALID = "invalid"  # not playable, or too large
    STOPPED = "stopped"


STATUS_OF_ENDING = {
    Ending.TIME: Status.TIMEOUT,
    Ending.WORK: Status.TIMEOUT,
    Ending.MEMORY: Status.MEMORY,
    Ending.STOPPED: Status.STOPPED,
}


@dataclass(frozen=True, kw_only=True)
class SolveProgress:
    phase: str  # a word or two for people
    nodes: int
    seconds: float
    memory_bytes: int
    best: Position  # the most promising position so far
    lower_bound: int | None = None  # of an optimal search, in its metric
    upper_bound: int | None = None


@dataclass(frozen=True, kw_only=True)
class SearchStats:
    """What one search spent, on all threads."""

    name: str
    work: int  # as its kernels count it, which repeats exactly; some 200 million a second
    nodes: int
    seconds: float  # of CPU time


def added_by_name(stats: Iterable[SearchStats]) -> tuple[SearchStats, ...]:
    totals: dict[str, SearchStats] = {}
    for each in stats:
        old = totals.get(each.name, SearchStats(name=each.name, work=0, nodes=0, seconds=0))
        totals[each.name] = SearchStats(
            name=each.name,
            work=old.work + each.work,
            nodes=old.nodes + each.nodes,
            seconds=old.seconds + each.seconds,
        )
    return tuple(totals.values())


@dataclass(frozen=True, kw_only=True)
class SolveResult:
    status: Status
    solution: str | None = None  # plain LURD, replayed by the rules
    optimal: Metric | None = None  # only when proven
    seconds: float = 0.0
    nodes: int = 0
    problem: str | None = None  # why it is invalid or unsolvable, or that it killed a cluster's workers
    best_solution: str | None = None  # of an optimal search that ended without a proof
    lower_bound: int | None = None  # proven by an optimal search, in its metric
    finished_by: str | None = None  # the search that solved it, ended its proof, or showed it unsolvable
    searches: tuple[SearchStats, ...] = ()

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else count_pushes(self.solution)

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)
