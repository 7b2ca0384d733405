"""`auto`: feature-space searches from both ends, which take turns on each thread.

Steady searches aim at the true targets. Chasers live for a while each, and aim at the most open position
that a search from the other end has reached, which is often much easier to get to than the end itself.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import count
from random import Random

from engine.files import MEGABYTE
from engine.sokoban.kernels.features import Appraiser
from engine.sokoban.kernels.fess import FeatureSearch
from engine.sokoban.kernels.hotspots import Hotspots
from engine.sokoban.kernels.judge import Judge
from engine.sokoban.kernels.meeting import Meeting
from engine.sokoban.kernels.memory import Memory
from engine.sokoban.kernels.plan import Plan
from engine.sokoban.kernels.targets import Targets
from engine.sokoban.search import packing, recipes
from engine.sokoban.search.lane import Finding, Lane
from engine.sokoban.search.puzzle import Puzzle
from engine.sokoban.search.recipes import Recipe
from engine.sokoban.search.results import Status

_SLICE = 400_000  # units of work; a few milliseconds
_HOTSPOT_SLICES = 60
_STEADY_PLANNING = 150  # slices; a search that lives for a while plans for about as long
_FIRST_LIFE = 15  # slices
_LIFE_GROWTH = 1.15
_WANDERER_SHARE = 0.4
_LEAST_LANE_BYTES = 24 * MEGABYTE

# It yields after each slice of work: True if it should have the next slice too.
_Runner = Iterator[bool | None]


class _End:
    """What the searches in one direction share."""

    def __init__(self, meeting: Meeting, targets: Targets, players: Sequence[int], cache_bytes: int) -> None:
        layout = targets.layout
        self.targets = targets
        self.players = players
        boxes = layout.goals if targets.pulling else layout.boxes
        self.roots = [meeting.plant(boxes, player, pulling=targets.pulling) for player in players]
        self.judge = Judge(meeting.state, targets, cache_bytes)
        self.hotspots = Hotspots(targets)
        self.searches: dict[int, FeatureSearch] = {}

    def open_nodes(self) -> list[int]:
        return [search.openest for search in self.searches.values() if search.openest]


class PortfolioLane(Lane):
    def __init__(
        self, puzzle: Puzzle, steady: Sequence[tuple[Recipe, float]], seed: int, memory_bytes: int
    ) -> None:
        self._puzzle = puzzle
        self._steady = steady
        self._random = Random(seed)
        self._cache_bytes = min(memory_bytes // 16, 32 * MEGABYTE, puzzle.layout.box_count * 2 * MEGABYTE)
        self._memory = Memory(memory_bytes - 5 * self._cache_bytes)
        self._ends: list[_End] = []  # indexed by whether it pulls
        self._complete: list[FeatureSearch] = []  # only these can prove that there is no solution
        self._shown = 0  # the node in `best`
        self._turns = self._take_turns()

    def advance(self) -> Finding | None:
        return next(self._turns)

    def close(self) -> None:
        self._turns.close()
        self._ends.clear()
        self._memory.close()

    def _take_turns(self) -> Generator[Finding | None, None, None]:
        yield from self._prepare()
        numbers = count()
        runners = [self._run_steady(next(numbers), recipe, share) for recipe, share in self._steady]
        runners += [self._run_chasers(next(numbers), pulling) for pulling in (False, True)]
        runners.append(self._run_wanderers(next(numbers)))
        self.phase = "searching"
        while True:
            for runner in runners:
                while next(runner):  # a search that is getting on keeps the turn
                    yield self._report()
                yield self._report()

    def _prepare(self) -> Iterator[None]:
        puzzle, layout = self._puzzle, self._puzzle.layout
        self._meeting = Meeting(layout, self._memory, self._cache_bytes // 4)
        for pulling in (False, True):
            targets = puzzle.backward if pulling else puzzle.forward
            yield None
            players = packing.final_regions(layout) if pulling else [layout.player]
            end = _End(self._meeting, targets, players, self._cache_bytes)
            self._ends.append(end)
            # A chaser has targets of its own.
            tables = 2 * targets.memory.used + end.hotspots.memory.used
            self._memory.limit = max(self._memory.limit - tables, 0)
            for _ in range(_HOTSPOT_SLICES):
                if end.hotspots.advance(_SLICE):
                    break
                yield None

    def _run_steady(self, number: int, recipe: Recipe, share: float) -> _Runner:
        end = self._ends[recipe.pulling]
        search = yield from self._start(
            number, recipe, end.targets, self._ends[not recipe.pulling].players, _STEADY_PLANNING
        )
        self._complete.append(search)
        while True:
            yield search.advance(int(share * _SLICE))

    def _run_chasers(self, number: int, pulling: bool) -> _Runner:
        for life in _lives():
            while not (quarry := self._ends[not pulling].open_nodes()):
                yield None
            boxes, player = self._meeting.positions.position(self._random.choice(quarry))
            guide = Targets(self._puzzle.layout, pulling=pulling, cells=boxes)
            yield None
            head_start = self._ends[pulling].open_nodes()
            search = yield from self._start(
                number, recipes.draw(self._random, pulling=pulling), guide, [player], life
            )
            search.start_from(head_start)
            yield from self._live(search, life, _SLICE)

    def _run_wanderers(self, number: int) -> _Runner:
        """Fresh starts, for when the steady searches have committed to a mistake."""
        for life in _lives():
            pulling = self._random.random() < 0.3
            recipe, end = recipes.draw(self._random, pulling=pulling), self._ends[pulling]
            search = yield from self._start(
                number, recipe, end.targets, self._ends[not pulling].players, 3 * life
            )
            yield from self._live(search, 3 * life, int(_WANDERER_SHARE * _SLICE))

    def _start(
        self, number: int, recipe: Recipe, guide: Targets, last_players: Sequence[int], planning: int
    ) -> Generator[None, None, FeatureSearch]:
        end, back = self._ends[recipe.pulling], self._ends[not recipe.pulling].targets
        slices = [_SLICE // 2] * planning
        stages = yield from packing.find_order(
            guide, back, last_players, recipe, slices=slices, memory_bytes=self._cache_bytes // 2 + MEGABYTE
        )
        yield None
        appraiser = Appraiser(end.judge, guide, Plan(guide, stages), end.hotspots, recipe)
        search = FeatureSearch(number, self._meeting, appraiser, recipe, self._cache_bytes // 6)
        search.start_from(end.roots)
        for either in self._ends:
            either.searches.pop(number, None)
        end.searches[number] = search
        yield None
        return search

    def _live(self, search: FeatureSearch, slices: int, work: int) -> _Runner:
        for _ in range(slices):
            while search.advance(work):
                yield True
            yield False
        search.retire()

    def _report(self) -> Finding | None:
        positions = self._meeting.positions
        self.nodes, self.memory_bytes = positions.count, self._memory.used
        if self._meeting.met:
            return Finding(Status.SOLVED, self._puzzle.lurd(self._meeting.solution()))
        if self._memory.exhausted:
            return Finding(Status.MEMORY)
        if any(search.exhausted for search in self._complete):
            return Finding(Status.UNSOLVABLE)
        leader = self._ends[False].searches.get(0)
        if leader and leader.best not in (0, self._shown):
            self._shown, self.best = leader.best, self._puzzle.position(*positions.position(leader.best))
        return None


def _lives() -> Iterator[int]:
    return (int(_FIRST_LIFE * _LIFE_GROWTH**generation) for generation in count())


def portfolio_lanes(puzzle: Puzzle, threads: int, memory_bytes: int, seed: int) -> list[Lane]:
    """The first two lanes share out the steady searches; further lanes draw theirs."""
    tables = 48 * puzzle.layout.size * puzzle.layout.box_count
    threads = max(min(threads, memory_bytes // (_LEAST_LANE_BYTES + tables)), 1)
    if threads == 1:
        return [PortfolioLane(puzzle, recipes.STEADY, seed, memory_bytes)]
    random = Random(seed)
    shares: list[Sequence[tuple[Recipe, float]]] = [recipes.STEADY[0::3], recipes.STEADY[1:3]]
    shares += [
        tuple((recipes.draw(random, pulling=each), 0.5) for each in (False, True)) for _ in range(threads - 2)
    ]
    return [
        PortfolioLane(puzzle, share, seed + lane, memory_bytes // threads)
        for lane, share in enumerate(shares)
    ]
