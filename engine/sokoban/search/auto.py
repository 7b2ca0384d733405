"""`auto`: which searches each thread runs, and how they share its time.

A thread's searches never depend on how many threads there are. So each search that one thread would run also
runs on more, with at least as much time.
"""

from collections.abc import Sequence

from engine.files import MEGABYTE
from engine.sokoban.search.by_parts import PartsWorker
from engine.sokoban.search.portfolio import PortfolioWorker
from engine.sokoban.search.puzzle import Move, Puzzle
from engine.sokoban.search.settings import STEADY
from engine.sokoban.search.worker import Answer, Worker

_LEAST_WORKER_BYTES = 48 * MEGABYTE
_HEAD_START = 40  # slices; most small levels fall to the feature-space searches first, with fewer pushes
# From so many boxes, the share of the slices that goes to solving by parts.
_PARTS_SHARE = {0: 0.1, 16: 0.2, 28: 0.35, 45: 0.5, 100: 0.75}


def auto_workers(puzzle: Puzzle, threads: int, memory_bytes: int, seed: int) -> list[Worker]:
    boxes = len(puzzle.boxes)
    tables = len(puzzle.grid.walls) * (1024 if puzzle.is_large else 48 * boxes)
    threads = max(min(threads, memory_bytes // (_LEAST_WORKER_BYTES + tables)), 1)
    each = memory_bytes // threads
    if puzzle.is_large:
        return [PartsWorker(puzzle, seed + thread, each) for thread in range(threads)]
    share = _PARTS_SHARE[max(least for least in _PARTS_SHARE if least <= boxes)]
    return [
        _TakingTurns(
            PortfolioWorker(puzzle, STEADY, seed + thread, each - each // 4),
            PartsWorker(puzzle, seed + thread, each // 4),
            share,
        )
        for thread in range(threads)
    ]


class _TakingTurns(Worker):
    """If the search by parts has no room, it leaves its turns to the complete one."""

    def __init__(self, complete: Worker, by_parts: Worker, share: float) -> None:
        self._complete, self._by_parts, self._share = complete, by_parts, share
        self._owed = -_HEAD_START * share  # slices, to the search by parts

    def advance(self) -> Answer | None:
        self._owed += self._share
        answer = self._advance_by_parts() if self._owed >= 1 else self._complete.advance()
        both: Sequence[Worker] = self._complete, self._by_parts
        self.nodes = sum(worker.nodes for worker in both)
        self.memory_bytes = sum(worker.memory_bytes for worker in both)
        self.phase, self.best = self._complete.phase, self._complete.best
        return answer

    def moves_to_best(self) -> list[Move]:
        return self._complete.moves_to_best() or self._by_parts.moves_to_best()

    def close(self) -> None:
        self._complete.close()
        self._by_parts.close()

    def _advance_by_parts(self) -> Answer | None:
        self._owed -= 1
        try:
            return self._by_parts.advance()
        except MemoryError:
            self._share = self._owed = 0
            return None
