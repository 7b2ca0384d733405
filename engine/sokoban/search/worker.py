"""A share of a solver's work that runs on one thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from dataclasses import dataclass

from engine.sokoban.jobs.puzzle import Move
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.level import Position
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.leads import Lead


@dataclass(frozen=True)
class Answer:
    status: Status  # solved, unsolvable or memory
    solution: str | None = None
    optimal: Metric | None = None


class Worker(ABC):
    """Other threads read the attributes, so `advance` keeps them as plain values."""

    phase = "preparing"
    nodes = 0
    memory_bytes = 0
    best: Position | None = None
    given_up = False  # it has nothing left to try, which proves nothing
    take_lead: Callable[[], Lead | None] = staticmethod(lambda: None)  # from other searches

    @abstractmethod
    def advance(self) -> Answer | None:
        """Work for some milliseconds, preparation included. The same calls always do the same work."""

    def moves_to_best(self) -> list[Move]:
        """The way from the start to its most promising position, if it keeps one. Asked before `close`."""
        return []

    def lead(self) -> Lead | None:
        """Lines that another search might finish. Asked on its own thread, also after `close`."""
        return None

    def inherit_memory(self, closed: "Worker") -> None:  # noqa: B027
        """It may take over the limit of a worker that has ended."""

    @abstractmethod
    def close(self) -> None:
        """Give back the memory, without holding the GIL for long."""


class TableWorker(Worker):
    """One search, with its tables in one `memory`."""

    def __init__(self, memory_bytes: int) -> None:
        self.memory = Memory(memory_bytes)
        self._slices = self._run()

    def advance(self) -> Answer | None:
        try:
            return next(self._slices)
        except MemoryError:
            return Answer(Status.MEMORY)

    def close(self) -> None:
        self._slices.close()
        self.memory.close()

    @abstractmethod
    def _run(self) -> Generator[Answer | None, None, None]:
        """It yields after each slice."""
