"""Searches plans by simulated annealing, in coolings that grow longer, so that it may be stopped at any time.

A plan's merit is the interest of its best start, less a little for its number of positions: small plans
are tried so much faster that the search gets further among them.
"""

import cython
from cython import address
from cython.cimports.engine.native import random_below
from cython.cimports.engine.sokoban.kernels.core.bitset import has
from cython.cimports.engine.sokoban.kernels.design.mutator import Mutator
from cython.cimports.engine.sokoban.kernels.design.pull_search import PullSearch
from cython.cimports.libc.math import log
from cython.cimports.libc.stdint import int64_t

_FIRST_ROOM = cython.declare(cython.uint, 3000)  # positions
_GROWTH = cython.declare(cython.uint, 3)  # a trial may have so many times the current plan's positions
_SLICE_WORK = cython.declare(cython.int, 200_000)  # positions, which take some hundredths of a second
_PLAN_WORK = cython.declare(cython.int, 50)  # what a trial costs besides its positions


class Annealer:
    def __init__(
        self,
        search: PullSearch,
        mutator: Mutator,
        first: dict[str, list[int]] | None,
        *,
        hot: float,
        cold: float,
        thrift: float,
        cycle: int,
    ) -> None:
        """Each cooling starts from `first`, or a random plan. Temperatures are shares of interest."""
        self.search, self.mutator, self.has_first = search, mutator, first is not None
        if first is not None:
            self.first = first
        self.hot, self.cold, self.thrift, self.cycle = hot, cold, thrift, cycle
        self.tried = 0

    def advance(self, plans: int64_t) -> tuple[object, ...] | None:
        """Tries up to so many plans, and ends early with a level that beats all before it.

        That is its interest, whether it is proven, its floor and goals, and then `start_and_pushes`.
        """
        end, work = self.tried + plans, self.work + _SLICE_WORK
        better: cython.bint = False
        with cython.nogil:
            while self.tried < end and self.work < work and not better:
                better = self._try()
        return self._found() if better else None

    def _try(self) -> cython.bint:
        self.tried += 1
        self.work += _PLAN_WORK
        if self.step:
            self.trial = self.current
        else:
            self._begin()
        whole: cython.bint = (
            self.mutator.vary(address(self.trial)) if self.step else self.mutator.trim(address(self.trial))
        )
        heat: cython.double = self.hot + (self.cold - self.hot) * self.step / self.cycle
        self.step += 1
        if self.step == self.cycle:
            self.step, self.cycle = 0, self.cycle + self.cycle // 2
        if not whole:
            return False
        self.search.explore(address(self.trial), max(_GROWTH * self.positions, _FIRST_ROOM))
        self.work += self.search.count
        chance: cython.double = (random_below(address(self.mutator.random), 1 << 30) + 1.0) / (1 << 30)
        if self._merit() >= self.merit + heat * log(chance):
            self.current, self.merit = self.trial, self._merit()
            self.positions = (
                self.search.count if self.search.complete else min(self.positions, self.search.count)
            )
        if self.search.interest <= self.record or self.search.nodes[self.search.best].idle:
            return False
        self.record = self.search.interest
        return True

    def _begin(self) -> cython.void:
        if self.has_first:
            self.trial = self.first
        else:
            self.mutator.draw(address(self.trial))
        self.current, self.merit = self.trial, -1e9
        self.positions = self.search.capacity // _GROWTH if self.has_first else 0

    def _merit(self) -> cython.double:
        return log(self.search.interest + 1.0) - self.thrift * log(self.search.count + 1.0)

    def _found(self) -> tuple:  # type: ignore[type-arg]
        cells = range(64 * self.search.shape.words)
        floor = [cell for cell in cells if has(self.trial.floor, cell)]
        goals = [cell for cell in cells if has(self.trial.goals, cell)]
        return self.record, self.search.proven, floor, goals, *self.search.start_and_pushes()
