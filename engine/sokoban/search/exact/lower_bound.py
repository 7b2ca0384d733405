"""A lower bound on the pushes: the cheapest assignment, and the penalties of boxes that hinder each other.

Each penalty belongs to one box, so those of separate groups add up. So do the penalties that boxes pay before
they first enter the area around the goals, found by pushing, and after they last enter it, found by pulling.
"""

from collections.abc import Collection, Generator, Iterator
from itertools import combinations, count
from random import Random

from engine.sokoban.jobs.scheduler import GIVEN_UP, Clock, Search, Slices
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.state import SearchState
from engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from engine.sokoban.kernels.exact.penalty_search import PenaltySearch
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.search.team import Team
from engine.storage.files import MEGABYTE

_FIRST_SLICES, _GROWTH = 1.33, 2.5  # for one group; from round to round
_MARGINS = (0, 2)  # how far the area around the goals reaches
_MOST_PENALTY = 200  # while there is no solution to compare with
_PACKINGS = 12  # tries at choosing separate groups

_Group = frozenset[int]


class _Penalties:
    """Of groups of the boxes at one end."""

    def __init__(self, search: PenaltySearch, boxes: Collection[int], width: int, random: Random) -> None:
        self._search, self._boxes, self._width, self._random = search, sorted(boxes), width, random
        self._known: dict[_Group, int] = {}
        self._settled: set[_Group] = set()
        self.total = 0

    @property
    def settled(self) -> bool:
        """No smaller group pays more than all the boxes together, unless boxes leave the board too soon."""
        return not self._boxes or frozenset(self._boxes) in self._settled

    def measure(self, clock: Clock, slices: int, ceiling: int, memory_bytes: int) -> Iterator[None]:
        """Ever larger groups of neighbours, each for up to so many slices."""
        unsettled: list[_Group] = []
        for group in self._clusters():
            whole = len(group) == len(self._boxes)
            if group in self._settled or (not whole and any(part < group for part in unsettled)):
                continue
            self._search.start(sorted(group), ceiling, Memory(memory_bytes))
            for _ in range(slices):
                if clock.run(self._search):
                    self._settled.add(group)
                    break
                self._note(group)
                yield
            else:
                unsettled.append(group)
            self._note(group)
            yield

    def _clusters(self) -> Iterator[_Group]:
        """By single linkage, with noise."""

        def apart(pair: tuple[int, int]) -> float:
            (row, column), (other_row, other_column) = (divmod(cell, self._width) for cell in pair)
            return abs(row - other_row) + abs(column - other_column) + 2 * self._random.random()

        group_of = {box: frozenset([box]) for box in self._boxes}
        for one, other in sorted(combinations(self._boxes, 2), key=apart):
            if other not in group_of[one]:
                group = group_of[one] | group_of[other]
                group_of.update(dict.fromkeys(group, group))
                yield group
        if len(self._boxes) == 1:
            yield frozenset(self._boxes)

    def _note(self, group: _Group) -> None:
        if self._search.penalty > self._known.get(group, 0):
            self._known[group] = self._search.penalty
            self.total = max(self.total, self._search.penalty, *(self._pack() for _ in range(_PACKINGS)))

    def _pack(self) -> int:
        """The sum for some separate groups, those that pay most for their size first."""
        taken: set[int] = set()
        total, power = 0, self._random.random()
        for group in sorted(self._known, key=lambda each: -self._known[each] / len(each) ** power):
            if taken.isdisjoint(group):
                taken |= group
                total += self._known[group]
        return total


class LowerBound(Search[Team]):
    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, memory_bytes)
        self._puzzle, self._bounds, self._random = team.puzzle, team.bounds, Random(0)
        self._cache_bytes = min(memory_bytes // 8, 16 * MEGABYTE)
        self._group_bytes = (memory_bytes - 2 * self._cache_bytes) // (2 + 2 * len(_MARGINS))
        self._searches: list[PenaltySearch] = []

    def run(self) -> Slices:
        sums = yield from self._sums()
        for number in count():
            slices = round(_FIRST_SLICES * _GROWTH**number)
            for base, parts in self._worth_trying(sums, number):
                for part in parts:
                    ceiling = min((self._bounds.upper or base + _MOST_PENALTY) - base - 1, _MOST_PENALTY)
                    for _ in part.measure(self.team.clock, slices, max(ceiling, 0), self._group_bytes):
                        self._bounds.raise_to(base + sum(each.total for each in parts))
                        self.nodes = sum(search.nodes for search in self._searches)
                        yield None
            if number >= 2 and all(part.settled for _, parts in sums for part in parts):
                break
            yield None
        return GIVEN_UP

    def close(self) -> None:
        self._searches.clear()

    def _worth_trying(
        self, sums: list[tuple[int, list[_Penalties]]], number: int
    ) -> list[tuple[int, list[_Penalties]]]:
        """After the first rounds, only the better half of the sums that may still rise."""
        if number < 3:
            return sums
        rising = [(base, parts) for base, parts in sums if not all(part.settled for part in parts)]
        return sorted(rising, key=lambda each: -each[0] - sum(part.total for part in each[1]))[
            : len(sums) // 2
        ]

    def _sums(self) -> Generator[None, None, list[tuple[int, list[_Penalties]]]]:
        """Each a bound, and the penalties that may be added to it."""
        puzzle = self._puzzle
        pushing, pulling = (
            DeadlockDetector(SearchState(puzzle.layout), targets, self._cache_bytes)
            for targets in (puzzle.forward, puzzle.backward)
        )
        yield
        forward, backward = Potentials(puzzle.forward), Potentials(puzzle.backward)
        self._bounds.raise_to(max(forward.bound, backward.bound))
        sums = [
            (forward.bound, [self._penalties(pushing, forward, ())]),
            (backward.bound, [self._penalties(pulling, backward, ())]),
        ]
        floor = {cell for cell, wall in enumerate(puzzle.grid.walls) if not wall}
        for margin in _MARGINS:
            area = set(puzzle.goals)
            for _ in range(margin):
                area |= {cell + step for cell in area for step in puzzle.grid.steps} & floor
            parts = [self._penalties(pushing, forward, area), self._penalties(pulling, forward, floor - area)]
            sums.append((forward.bound, parts))
        return sums

    def _penalties(
        self, detector: DeadlockDetector, potentials: Potentials, beyond: Collection[int]
    ) -> _Penalties:
        self._searches.append(PenaltySearch(detector, potentials, beyond))
        boxes = self._puzzle.goals if detector.targets.pulling else self._puzzle.boxes
        return _Penalties(
            self._searches[-1], set(boxes).difference(beyond), self._puzzle.grid.width, self._random
        )
