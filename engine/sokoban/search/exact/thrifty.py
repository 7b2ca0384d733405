"""Looks for a solution that pays little more than the lower bound says it must.

The policy is kept to the pushes with no penalty, those by which the groups of the lower bound get away most
cheaply, and a random few more. That leaves it few moves, and any solution is nearly the shortest.
"""

from collections.abc import Generator
from contextlib import closing, suppress
from random import Random

from engine.sokoban.jobs.scheduler import SLICE, Scheduler
from engine.sokoban.search.auto import POLICIES
from engine.sokoban.search.team import Push, Team
from engine.sokoban.shorten.annealing import AnnealingRun, AnnealingSchedule

_SLICES = 25  # of most attempts; every fourth has twice as many, every sixteenth four times, and so on
_ANNEALING_WORK, _HEAT = 10_000_000, 0.3
_HOPELESS = 14  # more pushes than the best solution, which so little annealing will not take off
# Choices of the chance to allow a push: of the best solution; beside one that a group pays for.
_OF_BEST, _NEARBY = (0, 0.8, 0.8), (0, 0.3, 0.3)


class Thrifty:
    def __init__(self, team: Team, memory_bytes: int) -> None:
        self._team, self._memory_bytes, self._random = team, memory_bytes, Random(team.seed)
        self._attempts = 0

    def attempt(self) -> Generator[None, None, None]:
        """The team's bounds must have a solution and cheap pushes, and are offered what it finds."""
        self._attempts += 1
        slices = _SLICES << ((self._attempts & -self._attempts).bit_length() - 1) // 2
        with suppress(MemoryError):
            if solution := (yield from self._solve(self._draw_pushes(), slices)):
                yield from self._anneal(solution)

    def _draw_pushes(self) -> set[Push]:
        puzzle, bounds = self._team.puzzle, self._team.bounds
        assert bounds.cheap_pushes and bounds.best
        (free, paid), of_best, nearby = (
            bounds.cheap_pushes,
            self._random.choice(_OF_BEST),
            self._random.choice(_NEARBY),
        )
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
            *(push for push in sorted(set(puzzle.pushes(bounds.best))) if self._random.random() < of_best),
            *(push for push in beside if self._random.random() < nearby),
        }

    def _solve(self, pushes: set[Push], slices: int) -> Generator[None, None, str | None]:
        team = Team(self._team.puzzle, self._random.getrandbits(30), clock=self._team.clock, pushes=pushes)
        with closing(Scheduler(POLICIES, team, self._memory_bytes)) as scheduler:
            until = team.clock.work + slices * SLICE
            while team.clock.work < until:
                if answer := scheduler.advance():
                    return answer.solution
                yield
        return None

    def _anneal(self, solution: str) -> Generator[None, None, None]:
        puzzle, bounds, clock = self._team.puzzle, self._team.bounds, self._team.clock
        bounds.offer(solution)
        if bounds.metric.score(solution)[0] > (bounds.upper or 0) + _HOPELESS:
            return
        schedule = AnnealingSchedule(work=_ANNEALING_WORK, heat=_HEAT, seed=self._random.getrandbits(60))
        run, charged = AnnealingRun(puzzle.level, puzzle.start, solution, self._memory_bytes, schedule), 0
        while run.advance():
            clock.work, charged = clock.work + run.work - charged, run.work
            yield
        bounds.offer(run.solution())
