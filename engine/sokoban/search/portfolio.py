"""`auto`: several feature-space searches, from both ends, that take turns on each thread."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from engine.files import MEGABYTE
from engine.sokoban.kernels.features import Appraiser
from engine.sokoban.kernels.fess import FeatureSearch, plant_root
from engine.sokoban.kernels.hotspots import Hotspots
from engine.sokoban.kernels.judge import Judge
from engine.sokoban.kernels.memory import Memory
from engine.sokoban.kernels.plan import Plan
from engine.sokoban.kernels.planner import Planner
from engine.sokoban.kernels.positions import Positions
from engine.sokoban.kernels.state import State
from engine.sokoban.kernels.targets import Targets
from engine.sokoban.search import packing
from engine.sokoban.search.lane import Finding, Lane
from engine.sokoban.search.puzzle import Move, Puzzle
from engine.sokoban.search.results import Status

_SLICE = 400_000  # units of work; a few milliseconds
_PLANNING_SLICES = 60
_HOTSPOT_SLICES = 60


@dataclass(frozen=True)
class Recipe:
    pulling: bool = False
    sinks: str = "basin"
    one_by_one: bool = False
    matching: bool = False
    advisors: int = 127
    grouping: int = 0
    order: int = 0
    effort: int = 100
    novel: int = 0
    share: float = 1


RECIPES = [Recipe()]


class PortfolioLane(Lane):
    def __init__(self, puzzle: Puzzle, recipes: Sequence[Recipe], memory_bytes: int) -> None:
        self._puzzle = puzzle
        self._recipes = recipes
        self._cache_bytes = min(memory_bytes // 16, 32 * MEGABYTE)
        self._memory = Memory(memory_bytes - 2 * self._cache_bytes)
        self._turns = self._take_turns()
        self.searches: list[FeatureSearch] = []
        self.notes: list[object] = []

    def advance(self) -> Finding | None:
        return next(self._turns)

    def close(self) -> None:
        self._turns.close()
        self._memory.close()

    def _take_turns(self) -> Generator[Finding | None, None, None]:
        layout = self._puzzle.layout
        self._positions, self._state = Positions(layout, self._memory), State(layout)
        self._roots = {
            False: self._plant(layout.boxes, [layout.player], pulling=False),
            True: self._plant(layout.goals, packing.final_regions(layout), pulling=True),
        }
        self._judges: dict[bool, tuple[Judge, Hotspots]] = {}
        self._histories: dict[object, list[tuple[list[int], list[int]]]] = {}
        runners = [self._run(number, recipe) for number, recipe in enumerate(self._recipes)]
        while True:
            for runner in runners:
                yield next(runner)

    def _plant(self, boxes: Sequence[int], players: Sequence[int], *, pulling: bool) -> list[int]:
        roots = []
        for player in players:
            self._state.set_up(boxes, player)
            roots.append(plant_root(self._positions, self._state, pulling=pulling))
        return roots

    def _run(self, number: int, recipe: Recipe) -> Iterator[Finding | None]:
        targets = self._puzzle.backward if recipe.pulling else self._puzzle.forward
        if recipe.pulling not in self._judges:
            self._judges[recipe.pulling] = Judge(self._state, targets, self._cache_bytes), Hotspots(targets)
        judge, hotspots = self._judges[recipe.pulling]
        for _ in range(_HOTSPOT_SLICES):
            if hotspots.advance(_SLICE):
                break
            yield None
        stages = yield from self._plan(targets, recipe)
        appraiser = Appraiser(judge, Plan(targets, stages or packing.unordered(targets)), hotspots)
        appraiser.matching, appraiser.order = recipe.matching, recipe.order
        search = FeatureSearch(number, self._positions, appraiser, self._roots[recipe.pulling])
        search.advisors, search.effort, search.grouping = recipe.advisors, recipe.effort, recipe.grouping
        search.novel = recipe.novel
        self.searches.append(search)
        self.phase = "searching"
        while True:
            search.advance(int(_SLICE * recipe.share))
            self.nodes, self.memory_bytes = self._positions.count, self._memory.used
            if search.best and number == 0:
                self.best = self._puzzle.position(*self._positions.position(search.best))
            self.winner = number
            yield self._finding(search, pulling=recipe.pulling)

    def _plan(self, targets: Targets, recipe: Recipe) -> Generator[None, None, list[packing.Stage]]:
        if not recipe.sinks:
            return []
        sinks = packing.main_basin(targets) if recipe.sinks == "basin" else packing.every_source(targets)
        back = self._puzzle.forward if recipe.pulling else self._puzzle.backward
        planner = Planner(back, sinks, Memory(4 * self._cache_bytes + MEGABYTE))
        layout = self._puzzle.layout
        for player in [layout.player] if recipe.pulling else packing.final_regions(layout):
            planner.start_from(player)
        for _ in range(_PLANNING_SLICES):
            if planner.advance(_SLICE):
                break
            yield None
        history = planner.history()
        self.notes.append((planner.boxes_left, sum(not leaving for _, leaving in history) - 1))
        return packing.stages(history, one_by_one=recipe.one_by_one)

    def _finding(self, search: FeatureSearch, *, pulling: bool) -> Finding | None:
        if search.met:
            own, other = (
                [*self._positions.trail(search.last), search.bridge_move()],
                self._positions.trail(search.met),
            )
            pushes, pulls = (other, own) if pulling else (own, other)
            return Finding(Status.SOLVED, self._puzzle.lurd([*pushes, *self._undone(pulls, search, pulling)]))
        if self._memory.exhausted:
            return Finding(Status.MEMORY)
        return Finding(Status.UNSOLVABLE) if search.exhausted else None

    def _undone(self, pulls: Sequence[Move], search: FeatureSearch, pulling: bool) -> list[Move]:
        """Pushes that undo the pulls, last first. Each leaves the player where its pull found the player."""
        root = self._positions.root(search.last if pulling else search.met)
        players = [self._positions.position(root)[1], *(player for _, _, player in pulls)]
        return [
            (target, source, player) for (source, target, _), player in zip(pulls, players, strict=False)
        ][::-1]


def portfolio_lanes(puzzle: Puzzle, threads: int, memory_bytes: int) -> list[Lane]:
    return [PortfolioLane(puzzle, RECIPES, memory_bytes)]
