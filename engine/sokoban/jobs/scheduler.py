"""One scheduler for every portfolio of searches.

A portfolio is a sequence of entries. The search that has done least work for its share goes next. Work is
what the kernels count (see `kernels/core/work.pxd`), so the same portfolio and seed take the same turns.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Generic, Protocol, TypeVar

from engine.sokoban.jobs.puzzle import Move
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.level import Position
from engine.sokoban.results import Metric, SearchStats, Status

SLICE = 300_000  # of work, a few milliseconds. A longer one costs less Python, and delays a stop
_LEAST_CHARGE = SLICE // 10  # so that a search which is waiting, or setting up, lets the others go on
KEEP_TURN = True

_Outcome = TypeVar("_Outcome", covariant=True)


class Kernel(Protocol[_Outcome]):
    @property
    def work(self) -> int: ...

    def advance(self, work: int) -> _Outcome: ...


class Clock:
    """The work done on one thread. A search adds its own estimate for a step that no kernel counts."""

    work = 0

    def run(self, kernel: Kernel[_Outcome]) -> _Outcome:
        """Advance the kernel by a slice."""
        before = kernel.work
        outcome = kernel.advance(SLICE)
        self.work += kernel.work - before
        return outcome


class _Clocked(Protocol):
    clock: Clock


Context = TypeVar("Context", bound=_Clocked)  # what the searches of one portfolio and thread share


@dataclass(frozen=True)
class Answer:
    status: Status
    solution: str | None = None
    optimal: Metric | None = None
    finished_by: str | None = None

    @property
    def decides(self) -> bool:
        return self.status in (Status.SOLVED, Status.UNSOLVABLE)


OUT_OF_MEMORY = Answer(Status.MEMORY)
GIVEN_UP = Answer(Status.TIMEOUT)  # it has nothing left to try, which proves nothing

Slices = Generator[bool | None, None, Answer]


class Search(ABC, Generic[Context]):
    """Other threads read `nodes`, `memory_bytes` and `best`, so `run` keeps them as plain values."""

    nodes = 0
    memory_bytes = 0
    best: Position | None = None
    promise = 1.0  # its share is multiplied by this

    def __init__(self, team: Context, memory_bytes: int) -> None:
        self.team, self.memory = team, Memory(memory_bytes)

    @abstractmethod
    def run(self) -> Slices:
        """It yields after each slice, preparation included: `KEEP_TURN` if it must have the next one too."""

    def moves_to_best(self) -> list[Move]:
        """The way from the start to its most promising position, if it keeps one. Asked before `close`."""
        return []

    def close(self) -> None:
        """Give back the memory, without holding the GIL for long."""
        self.memory.close()


@dataclass(frozen=True)
class Entry(Generic[Context]):
    """One search of a portfolio. Its shares count against those of the others that apply."""

    name: str
    search: Callable[[Context, int], Search[Context]]  # given its bytes
    work: float | Callable[[Context], float]  # with none, it does not run
    memory: float | None  # None for all of it, if every search holds memory only while it keeps the turn
    applies: Callable[[Context], object] = lambda _: True
    wait: float = 0  # the slices that a search with a share of 1 has before this one begins
    needed: bool = False  # if it runs out of memory, so do they all

    def share(self, team: Context) -> float:
        if not self.applies(team):
            return 0
        return self.work(team) if callable(self.work) else self.work


class _Account(Generic[Context]):
    """A search, and what it has spent."""

    def __init__(self, entry: Entry[Context], share: float, search: Search[Context]) -> None:
        self.entry, self.share, self.search, self.slices = entry, share, search, search.run()
        self.due = SLICE * (entry.wait + 1 / share)  # the lowest goes next
        self.work, self.seconds = 0, 0.0

    def close(self) -> None:
        self.slices.close()
        self.search.close()


class Scheduler(Generic[Context]):
    """Runs a portfolio on one thread. A search that ends undecided leaves its shares to the rest."""

    def __init__(self, portfolio: Sequence[Entry[Context]], team: Context, memory_bytes: int) -> None:
        self.team = team
        chosen = [(entry, share) for entry in portfolio if (share := entry.share(team))]
        whole = sum(entry.memory or 0 for entry, _ in chosen)
        parts = [1 if entry.memory is None else entry.memory / whole for entry, _ in chosen]
        self._accounts = [
            _Account(entry, share, entry.search(team, int(memory_bytes * part)))
            for (entry, share), part in zip(chosen, parts, strict=True)
        ]
        self._running = self._accounts.copy()
        self._ending = GIVEN_UP
        self.keeps_turn = False
        self.nodes = 0

    @property
    def memory_bytes(self) -> int:
        return sum(each.search.memory_bytes for each in self._running)

    @property
    def best(self) -> Position | None:
        return next(filter(None, (each.search.best for each in self._accounts)), None)

    @property
    def stats(self) -> list[SearchStats]:
        return [
            SearchStats(name=each.entry.name, work=each.work, nodes=each.search.nodes, seconds=each.seconds)
            for each in self._accounts
        ]

    def advance(self) -> Answer | None:
        """One slice of one search. Once there is an answer, only `close` is left to do."""
        if not self._running:
            return self._ending
        if not self.keeps_turn:
            self._current = min(self._running, key=attrgetter("due"))
        account = self._current
        answer = self._run_slice(account)
        if decided := answer if answer and answer.decides else self._decided():
            return replace(decided, finished_by=account.entry.name)
        if answer == OUT_OF_MEMORY:
            self._ending = answer
            if account.entry.needed:
                return answer
        if answer:
            self._retire(account)
        return None

    def moves_to_best(self) -> list[Move]:
        return next(filter(None, (each.search.moves_to_best() for each in self._running)), [])

    def close(self) -> None:
        for account in self._running:
            account.close()

    def _decided(self) -> Answer | None:
        """What the searches have shown between them."""
        return None

    def _run_slice(self, account: _Account[Context]) -> Answer | None:
        clock, search = self.team.clock, account.search
        work, nodes, began = clock.work, search.nodes, time.thread_time()
        answer, self.keeps_turn = None, False
        try:
            self.keeps_turn = bool(next(account.slices))
        except StopIteration as end:
            answer = end.value
        except MemoryError:
            answer = OUT_OF_MEMORY
        account.work += clock.work - work
        account.due += max(clock.work - work, _LEAST_CHARGE) / (account.share * search.promise)
        account.seconds += time.thread_time() - began
        self.nodes += search.nodes - nodes
        return answer

    def _retire(self, account: _Account[Context]) -> None:
        account.close()
        self._running = [each for each in self._running if each is not account]  # other threads read it
        if self._running and account.entry.memory:
            self._running[0].search.memory.limit += account.search.memory.limit
