"""The portfolios that prove a solution optimal. A proof ends as soon as its bounds meet."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import (
    GIVEN_UP,
    OUT_OF_MEMORY,
    Answer,
    Entry,
    Scheduler,
    Search,
    Slices,
)
from engine.sokoban.kernels.exact.astar import NO_CEILING, AStar
from engine.sokoban.kernels.exact.pair_database import PairDatabase
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.results import Method, Metric, Status
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.auto import auto_scheduler
from engine.sokoban.search.exact.lower_bound import LowerBound
from engine.sokoban.search.exact.replanning import replanning
from engine.sokoban.search.exact.small import SmallSearch, is_small
from engine.sokoban.search.team import ProofBounds, Team
from engine.sokoban.shorten.rounds import MOST_MOVES, Pool, RoundWorker, rounds
from engine.storage.files import MEGABYTE

_LEAST_PATIENCE, _PATIENCE_PER_PUSH = 80, 3  # rounds of shortening
_ROUND_PART = 0.3  # of the shortener's, since a bound is known only when a round ends
_PAIR_WORK_PER_BYTE = 1  # the table waits until the search has cost about as much
_MANY_BOXES = 11
_MOST_CACHE = 32 * MEGABYTE
_MOST_PAIR_BYTES = 64 * MEGABYTE


class AStarSearch(Search[Team]):
    """A* or breadth-first search in one direction. It raises the lower bound, and looks below the upper."""

    def __init__(self, team: Team, memory_bytes: int, *, guided: bool = True, pulling: bool = False) -> None:
        self._puzzle, self._bounds, self._guided, self._pulling = team.puzzle, team.bounds, guided, pulling
        self._cache_bytes = min(memory_bytes // 8, _MOST_CACHE)
        super().__init__(team, memory_bytes - self._cache_bytes)

    def run(self) -> Slices:
        bounds, clock = self._bounds, self.team.clock
        targets = self._puzzle.backward if self._pulling else self._puzzle.forward
        yield None
        count_moves = bounds.metric is Metric.MOVES
        search = AStar(targets, self.memory, self._cache_bytes, guided=self._guided, count_moves=count_moves)
        pair_bytes = targets.layout.floor_count**3
        wants_pairs = self._guided and pair_bytes <= min(_MOST_PAIR_BYTES, self.memory.limit // 8)
        while True:
            if wants_pairs and search.work >= _PAIR_WORK_PER_BYTE * pair_bytes:
                wants_pairs, pairs = False, PairDatabase(Potentials(targets), self.memory)
                while not clock.run(pairs):
                    yield None
                search.consult(pairs)
            search.ceiling = bounds.upper or NO_CEILING
            ended = clock.run(search)
            self._report(search)
            if ended:
                break
            yield None
        if search.solved:
            bounds.offer(self._lurd(search.positions.trail(search.solved)))
        elif self.memory.exhausted or search.ceiling == NO_CEILING:
            return OUT_OF_MEMORY if self.memory.exhausted else Answer(Status.UNSOLVABLE)
        return Answer(Status.SOLVED, bounds.best, bounds.metric)

    def _report(self, search: AStar) -> None:
        self.nodes, self.memory_bytes = search.positions.count, search.memory_bytes
        self._bounds.raise_to(min(search.estimate, search.ceiling))
        if search.nearest and not self._pulling:
            self.best = self._puzzle.position(*search.positions.position(search.nearest))

    def _lurd(self, trail: Sequence[tuple[int, int, int]]) -> str:
        if self._pulling:
            paths: list[Sequence[int]] = [(target, source) for source, target, _ in reversed(trail)]
        else:
            paths = [range(source, 2 * target - player, target - player) for source, target, player in trail]
        layout = self._puzzle.layout
        return self._puzzle.grid.moves(layout.boxes, layout.player, paths)


class UpperBound(Search[Team]):
    """A first solution by `auto`, and then ever shorter ones. Its positions do not count as nodes."""

    def run(self) -> Slices:
        team, bounds = self.team, self.team.bounds
        if bounds.best is None:
            with closing(auto_scheduler(team.puzzle, team.seed, team.clock, self.memory.limit)) as auto:
                while not (answer := auto.advance()):
                    self.memory_bytes = auto.memory_bytes
                    yield None
            if answer.solution:
                bounds.offer(answer.solution)
            if not answer.solution or answer.optimal is bounds.metric:
                return answer
        if bounds.best and len(bounds.best) <= MOST_MOVES:
            yield from self._shorten(Pool(bounds.metric, [bounds.best]))
        return GIVEN_UP

    def _shorten(self, pool: Pool) -> Slices:
        team, bounds, puzzle = self.team, self.team.bounds, self.team.puzzle
        make = partial(RoundWorker, puzzle.level, puzzle.start, puzzle, pool, auto_scheduler)
        worker = make(self.memory.limit, team.seed, team.clock, replanning(bounds))
        worker.round_part = _ROUND_PART
        patience = max(_LEAST_PATIENCE, _PATIENCE_PER_PUSH * count_pushes(pool.best))
        try:
            with closing(worker), closing(rounds(pool, [worker], lambda: patience)) as all_rounds:
                for (slices,) in all_rounds:
                    bounds.offer(pool.best)
                    yield from slices
                    worker.found.append(bounds.best or pool.best)
                    self.memory_bytes = worker.scheduler.memory_bytes
        finally:
            bounds.offer(pool.best)
        return GIVEN_UP


def _counts_pushes(team: Team) -> bool:
    return team.bounds.metric is Metric.PUSHES


def _astar_share(team: Team) -> float:
    """With many boxes, it is the penalties that prove the fewest pushes."""
    return 0.25 if _counts_pushes(team) and len(team.puzzle.boxes) >= _MANY_BOXES else 1


def _is_small(team: Team) -> bool:
    return _counts_pushes(team) and is_small(team)


# Either way can be far the shorter.
BOTH_WAYS: Sequence[Entry[Team]] = (
    Entry("astar", AStarSearch, work=_astar_share, memory=3),
    Entry("astar-backward", partial(AStarSearch, pulling=True), work=_astar_share, memory=3),
)
# The others wait, since A* ends at once on most small levels.
PROOFS: Mapping[Method, Sequence[Entry[Team]]] = {
    Method.AUTO: (
        *BOTH_WAYS,
        Entry("upper-bound", UpperBound, work=4.2, memory=2, wait=4),
        Entry("lower-bound", LowerBound, work=3, memory=3, applies=_counts_pushes, wait=4),
        Entry("small", SmallSearch, work=2, memory=2, applies=_is_small, wait=4),
    ),
    Method.ASTAR: BOTH_WAYS[:1],
    Method.BFS: (Entry("bfs", partial(AStarSearch, guided=False), work=1, memory=1),),
}
_BOUNDED: Sequence[Entry[Team]] = (
    *(replace(entry, work=1, wait=1) for entry in BOTH_WAYS),
    Entry("small", SmallSearch, work=4, memory=3, applies=_is_small),
)


class ProofScheduler(Scheduler[Team]):
    def _decided(self) -> Answer | None:
        bounds = self.team.bounds
        return Answer(Status.SOLVED, bounds.best, bounds.metric) if bounds.closed else None


def proof_threads(
    portfolio: Sequence[Entry[Team]],
    puzzle: Puzzle,
    bounds: ProofBounds,
    threads: int,
    memory_bytes: int,
    seed: int,
) -> list[Scheduler[Team]]:
    """The searches are dealt out, each with its share of the memory."""
    teams = [Team(puzzle, seed, bounds=bounds) for _ in portfolio[:threads]]
    entries = [entry for entry in portfolio if entry.share(teams[0])]
    hands = [entries[thread::threads] for thread in range(min(threads, len(entries)))]
    shares = [sum(entry.memory or 0 for entry in hand) for hand in hands]
    return [
        ProofScheduler(hand, team, int(memory_bytes * share / sum(shares)))
        for hand, team, share in zip(hands, teams, shares, strict=False)
    ]


class BoundedSearch(ProofScheduler):
    """Whether a level has a solution within so many pushes. That takes less search than its fewest do.

    Its solution has the fewest pushes. Unsolvable means that none is within `most_pushes`.
    """

    def __init__(self, puzzle: Puzzle, most_pushes: int, memory_bytes: int) -> None:
        """The level must not be solved already, and must have a layout."""
        self._most_pushes, team = most_pushes, Team(puzzle)
        team.bounds.upper = most_pushes + 1
        super().__init__(_BOUNDED, team, memory_bytes)

    def advance(self) -> Answer | None:
        answer = super().advance()
        if answer is None or not answer.decides:
            return answer
        within = answer.solution is not None and count_pushes(answer.solution) <= self._most_pushes
        return answer if within else Answer(Status.UNSOLVABLE)
