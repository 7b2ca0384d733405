"""A share of a solver's work that runs on one thread and shares nothing that changes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine.sokoban.level import Position
from engine.sokoban.search.puzzle import Move
from engine.sokoban.search.results import Metric, Status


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

    @abstractmethod
    def advance(self) -> Answer | None:
        """Work for some milliseconds, preparation included. The same calls always do the same work."""

    def moves_to_best(self) -> list[Move]:
        """The way from the start to its most promising position, if it keeps one. Asked before `close`."""
        return []

    @abstractmethod
    def close(self) -> None:
        """Give back the memory, without holding the GIL for long."""
