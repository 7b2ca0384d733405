"""What the searches of one proof have shown so far. Threads share it."""

from threading import Lock

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.results import Metric


class Bounds:
    def __init__(self, puzzle: Puzzle, metric: Metric, known: str | None = None) -> None:
        self.metric, self.best, self.lower, self.upper = (
            metric,
            known,
            0,
            (known and metric.score(known)[0]) or None,
        )
        # A push takes a box to a square of the other colour, so every solution's pushes have one parity.
        self._parity = (
            sum(sum(divmod(cell, puzzle.grid.width)) for cell in (*puzzle.boxes, *puzzle.goals)) % 2
        )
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
