"""`auto`: which searches each thread runs, and how they share its time.

The first thread takes nothing from the others. So it finds what one thread alone would, after the same work.
"""

from collections.abc import Mapping

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.search.exact.small import SmallWorker, small_maze
from engine.sokoban.search.exchange import Exchange
from engine.sokoban.search.fess.searches import PortfolioWorker
from engine.sokoban.search.mixes import mix_for
from engine.sokoban.search.parts.by_parts import PartsWorker
from engine.sokoban.search.parts.packer import GreedyWorker
from engine.sokoban.search.turns import TakingTurns, Turn
from engine.sokoban.search.worker import Worker
from engine.storage.files import MEGABYTE

_LEAST_WORKER_BYTES = 48 * MEGABYTE
_HEAD_START = 20  # slices; most small levels fall to the feature-space searches first, with fewer pushes
# From so many boxes, the slices that a search has for each one of the feature-space searches.
_PARTS_SHARE = {0: 0.4, 14: 1.0, 28: 2.0, 45: 3.5, 100: 6.0}
_SMALL_SHARE = {0: 2.0, 11: 1.0, 14: 0.3}
_GREEDY_SHARE = {0: 0.0, 25: 0.4, 60: 4.0}


def auto_workers(puzzle: Puzzle, threads: int, memory_bytes: int, seed: int) -> list[Worker]:
    cells, boxes = len(puzzle.grid.walls), len(puzzle.boxes)
    tables = 1024 * cells + 16 * boxes**2 if puzzle.is_large else 48 * cells * boxes
    threads = max(min(threads, memory_bytes // (_LEAST_WORKER_BYTES + tables)), 1)
    exchange = Exchange(threads)
    return [
        _searches(puzzle, thread, memory_bytes // threads, seed + thread, exchange)
        for thread in range(threads)
    ]


def _searches(puzzle: Puzzle, thread: int, memory_bytes: int, seed: int, exchange: Exchange) -> Worker:
    def share(shares: Mapping[int, float]) -> float:
        return shares[max(least for least in shares if least <= len(puzzle.boxes))]

    maze = None if thread else small_maze(puzzle)  # it has no seed, so one thread is enough
    eighth, turns = memory_bytes // 8, []
    left = memory_bytes - 3 * eighth * bool(maze) - eighth * bool(share(_GREEDY_SHARE))
    if puzzle.is_large:
        turns.append(Turn(PartsWorker(puzzle, seed, left), share(_PARTS_SHARE), needed=True))
    else:
        mix = mix_for(puzzle)
        parts_bytes = eighth if maze else 2 * eighth
        turns.append(
            Turn(PortfolioWorker(puzzle, mix, seed, left - parts_bytes), due=-_HEAD_START, needed=True)
        )
        turns.append(Turn(PartsWorker(puzzle, seed, parts_bytes), share(_PARTS_SHARE) * mix.parts))
    if maze:
        turns.append(Turn(SmallWorker(puzzle, maze, 3 * eighth), share(_SMALL_SHARE)))
    if share(_GREEDY_SHARE):
        turns.append(Turn(GreedyWorker(puzzle, seed, eighth), share(_GREEDY_SHARE)))
    exchange.connect(thread, [turn.worker for turn in turns], seed)
    return TakingTurns(turns)
