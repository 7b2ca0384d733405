"""Rounds of shortening that look for a better plan, by leaving the policy only some of the pushes."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from itertools import islice

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import SLICE, Entry, Scheduler
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.auto import POLICIES
from engine.sokoban.search.exact.lower_bound import LowerBound
from engine.sokoban.search.team import ProofBounds, Push, Team
from engine.sokoban.shorten.rounds import RoundSearch, RoundWorker

_ATTEMPT_WORK = 25 * SLICE  # every fourth has twice as much, every sixteenth four times, and so on
_LEARNING_ROUNDS = 3  # the work that a lower bound of its own may take
_ANNEALING_WORK = 10_000_000
_HOPELESS = 14  # more pushes than the best solution, which so little annealing will not take off
# Choices of the chance to allow a push: of the best solution; beside one that a group pays for.
_OF_BEST, _NEARBY = (0, 0.8, 0.8), (0, 0.3, 0.3)


class _Restricted(RoundSearch):
    _attempts = 0

    @property
    def _puzzle(self) -> Puzzle:
        assert self.team.puzzle is not None
        return self.team.puzzle

    @abstractmethod
    def _draw_pushes(self) -> set[Push]: ...

    def _find(self, work: int) -> Generator[None, None, str | None]:
        """The first solution of as many attempts as the work allows."""
        clock, solution = self.team.clock, None
        until = clock.work + work
        while solution is None and clock.work < until:
            self._attempts += 1
            doublings = ((self._attempts & -self._attempts).bit_length() - 1) // 2
            solution = yield from self._attempt(self._draw_pushes(), min(work, _ATTEMPT_WORK) << doublings)
        return solution

    def _attempt(self, pushes: set[Push], work: int) -> Generator[None, None, str | None]:
        team = Team(self._puzzle, self.team.random.getrandbits(30), clock=self.team.clock, pushes=pushes)
        answer = yield from self._solve(Scheduler(POLICIES, team, self.memory.limit), work)
        if answer and not answer.solution:
            raise MemoryError  # nothing else ends the policy
        return answer.solution if answer else None


class Thrifty(_Restricted):
    """Looks for a solution that pays little more than the lower bound says it must.

    It allows the pushes with no penalty, those by which the groups of the lower bound get away most cheaply,
    and a random few more. That leaves few moves, and any solution is nearly the shortest.
    """

    def __init__(self, team: RoundWorker, memory_bytes: int, bounds: ProofBounds | None) -> None:
        """Without the `bounds` of a proof, it first works on a lower bound itself."""
        super().__init__(team, memory_bytes)
        self._bounds = bounds

    def _round(self, work: int) -> Iterator[None]:
        if self._bounds is None:
            yield from self._learn(_LEARNING_ROUNDS * work)
        elif self._bounds.cheap_pushes and (solution := (yield from self._find(work))):
            self.team.found.append(solution)
            if count_pushes(solution) <= count_pushes(self.team.pool.best) + _HOPELESS:
                yield from self._anneal(solution, min(work, _ANNEALING_WORK))

    def _learn(self, work: int) -> Iterator[None]:
        self._bounds = ProofBounds(self._puzzle, Metric.PUSHES, self.team.pool.best)
        search = LowerBound(Team(self._puzzle, bounds=self._bounds, clock=self.team.clock), self.memory.limit)
        with closing(search), closing(search.run()) as slices:
            for _ in islice(slices, work // SLICE + 2):
                yield
            if search.sums:
                search.offer_pushes()

    def _draw_pushes(self) -> set[Push]:
        assert self._bounds and self._bounds.cheap_pushes
        puzzle, random, (free, paid) = self._puzzle, self.team.random, self._bounds.cheap_pushes
        of_best, nearby = random.choice(_OF_BEST), random.choice(_NEARBY)
        cells = sorted({cell for push in paid for cell in push})
        beside = [
            push
            for cell in cells
            for step in puzzle.grid.steps
            for push in ((cell, cell + step), (cell + step, cell))
        ]
        return {
            *free,
            *paid,
            *(push for push in sorted(set(puzzle.pushes(self.team.pool.best))) if random.random() < of_best),
            *(push for push in beside if random.random() < nearby),
        }


class Tabu(_Restricted):
    """Bars a push with a penalty that the best solution makes often, so the boxes must take another road."""

    def __init__(self, team: RoundWorker, memory_bytes: int) -> None:
        super().__init__(team, memory_bytes)
        self._costly, self._tried = Counter[Push](), Counter[Push]()

    @cached_property
    def _free(self) -> set[Push]:
        return Potentials(self._puzzle.forward).free_pushes()

    @cached_property
    def _every(self) -> set[Push]:
        grid = self._puzzle.grid
        return {
            (cell, cell + step) for cell, wall in enumerate(grid.walls) if not wall for step in grid.steps
        }

    def _round(self, work: int) -> Iterator[None]:
        made = self._puzzle.pushes(self.team.pool.best)
        self._costly = Counter(push for push in made if push not in self._free)
        if self._costly and (solution := (yield from self._find(work))):
            yield from self._anneal(solution, work)

    def _draw_pushes(self) -> set[Push]:
        weights = [times**2 / (1 + self._tried[push]) for push, times in self._costly.items()]
        barred = self.team.random.choices(list(self._costly), weights)
        self._tried.update(barred)
        return self._every.difference(barred)


def _applies(team: RoundWorker) -> bool:
    return team.pool.metric is Metric.PUSHES and team.puzzle is not None and not team.puzzle.is_large


def replanning(bounds: ProofBounds | None = None) -> Sequence[Entry[RoundWorker]]:
    return (
        Entry("thrifty", partial(Thrifty, bounds=bounds), 0.55, memory=None, applies=_applies),
        Entry("tabu", Tabu, 0.25, memory=None, applies=_applies),
    )
