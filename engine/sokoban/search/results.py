"""What can be asked of the solver, and what it reports."""

from dataclasses import dataclass
from enum import StrEnum

from engine.jobs import Ending
from engine.sokoban.level import Position
from engine.sokoban.rules import count_pushes

DEFAULT_SECONDS = 60.0
DEFAULT_MEMORY_MB = 2048


class Method(StrEnum):
    AUTO = "auto"
    ASTAR = "astar"
    BFS = "bfs"


class Metric(StrEnum):
    PUSHES = "pushes"
    MOVES = "moves"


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


@dataclass(frozen=True, kw_only=True)
class SolveResult:
    status: Status
    solution: str | None = None  # plain LURD, replayed by the rules
    optimal: Metric | None = None  # only when proven
    seconds: float = 0.0
    nodes: int = 0
    problem: str | None = None  # why it is invalid or unsolvable

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else count_pushes(self.solution)

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)
