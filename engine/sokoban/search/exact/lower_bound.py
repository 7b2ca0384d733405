"""A lower bound on the pushes: the cheapest assignment, and the penalties of boxes that hinder each other.

Each penalty belongs to one box, so those of separate groups add up. So do the penalties that boxes pay before
they first enter the area around the goals, found by pushing, and after they last enter it, found by pulling.
No one area or set of potentials is best, so it tries many. What the best solution pays shows which can gain.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import combinations, count, takewhile
from random import Random
from typing import NamedTuple

from engine.sokoban.jobs.scheduler import GIVEN_UP, Clock, Search, Slices
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.state import SearchState
from engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from engine.sokoban.kernels.exact.penalty_search import PenaltySearch
from engine.sokoban.kernels.exact.potentials import Potentials
from engine.sokoban.search.team import Push, Team
from engine.storage.files import MEGABYTE

_FIRST_SLICES, _GROWTH = 1.33, 2.5  # for one group; from round to round
_MARGINS = (0, 1, 2, 4, 6)  # how far the area around the goals reaches
_SUMS_TRIED = (12, 8, 4, 2)  # by round; the last holds from then on
_IF_SETTLED = 0.25  # of its share, while the best sum cannot rise: then it is mostly the solution that is off
_MOST_PENALTY = 200  # while there is no solution to compare with
_MOST_MOVES_COMPARED = 10_000  # since that cannot be interrupted
_PACKINGS = 12  # tries at choosing separate groups

_Group = frozenset[int]


class _Penalties:
    """Of groups of the boxes at one end."""

    def __init__(self, search: PenaltySearch, boxes: Collection[int], width: int, random: Random) -> None:
        self._search, self._boxes, self._width, self._random = search, sorted(boxes), width, random
        self._known: dict[_Group, int] = {}
        self._settled: dict[_Group, list[Push]] = {}  # with the pushes of its cheapest way
        self.chosen: list[tuple[_Group, int]] = []  # separate groups, with what each pays
        self.total = 0
        # By box: what it pays in the best solution. No group can be shown to pay more than that.
        self.most = dict.fromkeys(boxes, _MOST_PENALTY)

    @property
    def settled(self) -> bool:
        """No smaller group pays more than all the boxes together, unless boxes leave the board too soon."""
        return self.total >= sum(self.most.values()) or frozenset(self._boxes) in self._settled

    @property
    def cheapest_ways(self) -> set[Push]:
        return {push for way in self._settled.values() for push in way}

    def measure(self, clock: Clock, slices: int, ceiling: int, memory_bytes: int) -> Iterator[None]:
        """Ever larger groups of neighbours, each for up to so many slices."""
        unsettled: list[_Group] = []
        for group in self._clusters():
            whole = len(group) == len(self._boxes)
            if group in self._settled or (not whole and any(part < group for part in unsettled)):
                continue
            most = sum(self.most[box] for box in group)
            if most <= _paid(self._pack(group)):
                continue
            with closing(Memory(memory_bytes)) as memory:
                self._search.start(sorted(group), min(ceiling, most), memory)
                for _ in range(slices):
                    if clock.run(self._search):
                        self._settled[group] = self._search.pushes()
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
            packings = [
                [(group, self._search.penalty)],
                *(self._pack(frozenset(self._boxes)) for _ in range(_PACKINGS)),
            ]
            self.chosen = max(self.chosen, *packings, key=_paid)
            self.total = _paid(self.chosen)

    def _pack(self, boxes: _Group) -> list[tuple[_Group, int]]:
        """Some separate groups of these boxes, those that pay most for their size first."""
        taken: set[int] = set()
        chosen, power = [], self._random.random()
        for group in sorted(self._known, key=lambda each: -self._known[each] / len(each) ** power):
            if group <= boxes and taken.isdisjoint(group):
                taken |= group
                chosen.append((group, self._known[group]))
        return chosen


def _paid(groups: Iterable[tuple[_Group, int]]) -> int:
    return sum(penalty for _, penalty in groups)


class PenaltySum(NamedTuple):
    """One lower bound."""

    potentials: Potentials
    area: Collection[int]
    parts: tuple[_Penalties, _Penalties]  # paid outside the area, and inside it

    @property
    def total(self) -> int:
        return int(self.potentials.bound) + sum(part.total for part in self.parts)

    @property
    def most(self) -> int:
        """That it can ever come to."""
        paid = (
            part.total if part.settled else min(sum(part.most.values()), part.total + _MOST_PENALTY)
            for part in self.parts
        )
        return int(self.potentials.bound) + sum(paid)

    def compare_with(self, solution: Iterable[Push], steps: Sequence[int]) -> None:
        trips: dict[int, list[Push]] = {}  # by the box's cell
        for source, target in solution:
            trips[target] = trips.pop(source, [])
            trips[target].append((source, target))
        outside, inside = (dict.fromkeys(part.most, 0) for part in self.parts)
        for goal, trip in trips.items():
            for push in takewhile(lambda push: push[0] not in self.area, trip):
                outside[trip[0][0]] += self._penalty(push, steps)
            for push in takewhile(lambda push: push[0] in self.area, reversed(trip)):
                inside[goal] += self._penalty(push, steps)
        self.parts[0].most, self.parts[1].most = outside, inside

    def _penalty(self, push: Push, steps: Sequence[int]) -> int:
        before, after = (self.potentials.for_pushing(cell, steps.index(push[0] - push[1])) for cell in push)
        assert before is not None and after is not None  # since a solution passes there
        return 1 + after - before


class LowerBound(Search[Team]):
    def __init__(self, team: Team, memory_bytes: int, *, plain: bool = False) -> None:
        """If `plain`, a certificate's checker can confirm its `sums`."""
        super().__init__(team, memory_bytes)
        self._puzzle, self._bounds, self._random, self._plain = team.puzzle, team.bounds, Random(0), plain
        self._cache_bytes = min(memory_bytes // 8, 16 * MEGABYTE)
        self._group_bytes = memory_bytes - 2 * self._cache_bytes
        self._searches: list[PenaltySearch] = []
        self.sums: list[PenaltySum] = []

    def run(self) -> Slices:
        yield from self._prepare()
        for number in count():
            slices = round(_FIRST_SLICES * _GROWTH**number)
            self._compare()
            for each in self._worth_trying(number):
                for part in each.parts:
                    base = each.potentials.bound
                    ceiling = min((self._bounds.upper or base + _MOST_PENALTY) - base - 1, _MOST_PENALTY)
                    for _ in part.measure(self.team.clock, slices, max(ceiling, 0), self._group_bytes):
                        self._bounds.raise_to(each.total)
                        self.promise = _IF_SETTLED if self.leader.most <= self.leader.total else 1
                        self.nodes = sum(search.nodes for search in self._searches)
                        yield None
            self.offer_pushes()
            if number >= 2 and not self._worth_trying(number):
                break
            yield None
        return GIVEN_UP

    @property
    def leader(self) -> PenaltySum:
        return max(self.sums, key=lambda each: (each.total, -each.most))

    def offer_pushes(self) -> None:
        free = self.leader.potentials.free_pushes()
        ways = {push for each in self.sums for part in each.parts for push in part.cheapest_ways}
        self._bounds.cheap_pushes = free, ways - free

    def close(self) -> None:
        self._searches.clear()
        self.sums.clear()

    def _compare(self) -> None:
        if (best := self._bounds.best) and len(best) <= _MOST_MOVES_COMPARED:
            pushes = list(self._puzzle.pushes(best))
            for each in self.sums:
                each.compare_with(pushes, self._puzzle.grid.steps)

    def _worth_trying(self, number: int) -> list[PenaltySum]:
        """Of the sums that may still raise the bound, ever fewer: by what they have and what they may get."""
        rising = [each for each in self.sums if each.most > self._bounds.lower]
        rising.sort(key=lambda each: -each.total - each.most)
        return rising[: _SUMS_TRIED[min(number, len(_SUMS_TRIED) - 1)]]

    def _prepare(self) -> Iterator[None]:
        puzzle = self._puzzle
        pushing, pulling = (
            DeadlockDetector(SearchState(puzzle.layout), targets, self._cache_bytes)
            for targets in (puzzle.forward, puzzle.backward)
        )
        yield
        forward, backward = Potentials(puzzle.forward), Potentials(puzzle.backward)
        self._bounds.raise_to(max(forward.bound, backward.bound))
        floor = {cell for cell, wall in enumerate(puzzle.grid.walls) if not wall}
        areas: list[tuple[Potentials, set[int]]] = [(forward, set()), (backward, floor)]
        for margin in _MARGINS:
            area = set(puzzle.goals)
            for _ in range(margin):
                area |= {cell + step for cell in area for step in puzzle.grid.steps} & floor
            areas += [(forward, area), (backward, area)]
        for potentials, area in areas:
            outside = self._penalties(pushing, potentials, area)
            inside = self._penalties(pulling, potentials, floor - area)
            self.sums.append(PenaltySum(potentials, area, (outside, inside)))

    def _penalties(
        self, detector: DeadlockDetector, potentials: Potentials, beyond: Collection[int]
    ) -> _Penalties:
        self._searches.append(PenaltySearch(detector, potentials, beyond, plain=self._plain))
        boxes = self._puzzle.goals if detector.targets.pulling else self._puzzle.boxes
        return _Penalties(
            self._searches[-1], set(boxes).difference(beyond), self._puzzle.grid.width, self._random
        )
