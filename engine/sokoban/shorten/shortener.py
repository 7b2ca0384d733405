"""The job that improves a given solution."""

from engine.files import MEGABYTE
from engine.jobs import Job, Limits
from engine.sokoban.formats.lurd import MovesError
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import verify
from engine.sokoban.search.results import (
    DEFAULT_MEMORY_MB,
    DEFAULT_SECONDS,
    SolveProgress,
    SolveResult,
    Status,
)
from engine.sokoban.shorten.shortening import Shortening

_INTERPRETER_MB = 28  # of the memory limit, left to Python
_SEARCH_MB = 16  # what a search on an ordinary level needs; a small limit goes to that first


class Shortener(Job[SolveProgress, SolveResult]):
    """Looks for fewer pushes, then fewer moves. However it ends, the result is the best solution so far."""

    def __init__(
        self, level: Level, moves: str, *, position: Position | None = None, limits: Limits | None = None
    ) -> None:
        """Raises MovesError if the moves are no solution. Without `limits` it takes up to 60 seconds."""
        super().__init__(limits or Limits(seconds=DEFAULT_SECONDS))
        replay = verify(level, moves, position=position)
        if not replay.valid:
            raise MovesError(f"the moves are not a solution: {replay.problem}")
        self._level, self._position, self._given = level, position or level.start, replay.solution
        self._nodes = self._memory_bytes = 0

    @property
    def progress(self) -> SolveProgress:
        return SolveProgress(
            phase="shortening",
            nodes=self._nodes,
            seconds=self.seconds,
            memory_bytes=self._memory_bytes,
            best=self._position,
        )

    def _work(self) -> SolveResult:
        megabytes = self.limits.memory_mb or DEFAULT_MEMORY_MB
        memory_bytes = int(max(megabytes - _INTERPRETER_MB, min(megabytes, _SEARCH_MB)) * MEGABYTE)
        shortening = Shortening(self._level, self._position, self._given, memory_bytes)
        while not self._checkpoint(self._nodes) and shortening.advance():
            self._nodes, self._memory_bytes = shortening.nodes, shortening.memory_bytes
        solution = shortening.solution()
        return SolveResult(status=Status.SOLVED, solution=solution, seconds=self.seconds, nodes=self._nodes)


def shorten(
    level: Level, moves: str, *, position: Position | None = None, limits: Limits | None = None
) -> SolveResult:
    return Shortener(level, moves, position=position, limits=limits).run()
