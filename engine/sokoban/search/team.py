"""What the searches of one thread share: the puzzle, the clock, the bounds proven, and each other's leads."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock
from engine.sokoban.results import Metric

_FROM_OTHER_THREADS = 0.3  # of the leads that a thread takes, unless it is the first
_LIFE_FACTORS = (1, 4)  # by thread, in turn. Short searches win most levels, and longer ones many others

_Shared = TypeVar("_Shared")
Trip = Sequence[int]  # the cells that one box passes
Push = tuple[int, int]  # from a cell to the next


class Lead(NamedTuple):
    """A line from each end, which lead to positions that another search might join."""

    pushes: Sequence[Trip]  # from the start
    pulls: Sequence[Trip]  # from the goals


def trips_of(steps: Iterable[tuple[int, int]]) -> list[Trip]:
    """Joins the single pushes or pulls of one box, but never into a trip that ends where it began."""
    trips: list[list[int]] = []
    for source, target in steps:
        if trips and trips[-1][-1] == source and trips[-1][0] != target:
            trips[-1].append(target)
        else:
            trips.append([source, target])
    return [*trips]


class ProofBounds:
    """What the searches of one proof have shown so far. Threads share it."""

    def __init__(self, puzzle: Puzzle, metric: Metric, known: str | None = None) -> None:
        self.metric, self.best, self.lower = metric, known, 0
        self.upper = (known and metric.score(known)[0]) or None
        # A push takes a box to a square of the other colour, so every solution's pushes have one parity.
        self._parity = (
            sum(sum(divmod(cell, puzzle.grid.width)) for cell in (*puzzle.boxes, *puzzle.goals)) % 2
        )
        # By the best lower bound: those with no penalty, and those that its groups have chosen to pay for.
        self.cheap_pushes: tuple[Collection[Push], Collection[Push]] | None = None
        self._lock = Lock()

    @property
    def closed(self) -> bool:
        return self.upper is not None and self.lower >= self.upper

    def __str__(self) -> str:
        if self.upper is None or self.closed:
            return f"at least {self.lower} {self.metric}"
        return f"between {self.lower} and {self.upper} {self.metric}"

    def raise_to(self, bound: int) -> None:
        with self._lock:
            bound += (bound + self._parity) % 2 if self.metric is Metric.PUSHES else 0
            self.lower = max(self.lower, bound)

    def offer(self, solution: str) -> None:
        with self._lock:
            if self.best is None or self.metric.score(solution) < self.metric.score(self.best):
                self.best, self.upper = solution, self.metric.score(solution)[0]


class Team:
    def __init__(
        self,
        puzzle: Puzzle,
        seed: int = 0,
        *,
        bounds: ProofBounds | None = None,
        clock: Clock | None = None,
        thread: int = 0,
        posted: list[Lead | None] | None = None,
        pushes: Collection[Push] = (),
    ) -> None:
        """Threads that share `posted` each keep their latest lead there, at their own index.

        Given any `pushes`, the policy makes no others.
        """
        self.puzzle, self.seed, self.thread, self.pushes = puzzle, seed, thread, pushes
        self.bounds, self.clock = bounds or ProofBounds(puzzle, Metric.PUSHES), clock or Clock()
        self.leads: dict[str, Callable[[], Lead | None]] = {}  # by the method that offers them
        self._posted, self._random = posted or [None], Random(seed)
        self._shared: dict[Callable[[Team], Any], object] = {}

    @property
    def life_factor(self) -> int:
        """By which a search that restarts multiplies its lives."""
        return _LIFE_FACTORS[self.thread % len(_LIFE_FACTORS)]

    def shared(self, make: Callable[["Team"], _Shared]) -> _Shared:
        """It is made for the first search that asks."""
        if make not in self._shared:
            self._shared[make] = make(self)
        return cast(_Shared, self._shared[make])

    def take_lead(self, taker: str) -> Lead | None:
        """From another method. The first thread takes none from the others, so it runs as it would alone."""
        givers = self._random.sample(list(self.leads), len(self.leads))
        lead = next(filter(None, (self.leads[giver]() for giver in givers if giver != taker)), None)
        if len(self._posted) > 1:
            self._posted[self.thread] = lead or (self.leads[taker]() if taker in self.leads else None)
        if self.thread and self._random.random() < _FROM_OTHER_THREADS:
            others = [each for thread, each in enumerate(self._posted) if thread != self.thread]
            return self._random.choice(others) or lead
        return lead
