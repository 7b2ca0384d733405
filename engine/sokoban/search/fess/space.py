"""What the feature-space searches in one direction share, and how one of them is set up."""

from collections.abc import Generator, Sequence

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from engine.sokoban.kernels.fess.feature_search import FeatureSearch
from engine.sokoban.kernels.fess.features import FeatureEvaluator
from engine.sokoban.kernels.fess.hotspots import Hotspots
from engine.sokoban.kernels.fess.packing_order import PackingOrder
from engine.sokoban.search.fess import packing
from engine.sokoban.search.fess.settings import FessSettings, NoveltyUse, Planning
from engine.storage.files import MEGABYTE

SLICE = 400_000  # units of work; a few milliseconds


class End:
    def __init__(self, table: BidirectionalTable, puzzle: Puzzle, pulling: bool, cache_bytes: int) -> None:
        self._table, self._puzzle, self._cache_bytes = table, puzzle, cache_bytes
        self.targets = puzzle.backward if pulling else puzzle.forward
        boxes, players = puzzle.layout.boxes, [puzzle.layout.player]
        self._last_players = packing.final_regions(puzzle.layout)
        if pulling:
            boxes, players, self._last_players = puzzle.layout.goals, self._last_players, players
        self.roots = [table.add_root(boxes, player, pulling=pulling) for player in players]
        self.detector = DeadlockDetector(table.state, self.targets, cache_bytes)
        self.hotspots = Hotspots(self.targets)
        self.searches: dict[int, FeatureSearch] = {}
        self._orders: dict[Planning, tuple[int, PackingOrder]] = {}  # with the slices that each was allowed

    def open_nodes(self) -> list[int]:
        return [search.most_open for search in self.searches.values() if search.most_open]

    def best_nodes(self) -> list[int]:
        return [search.best for search in self.searches.values() if search.best]

    def evaluator(
        self, settings: FessSettings, slices: int, seed: int, aim: int = 0
    ) -> Generator[None, None, FeatureEvaluator]:
        """Towards the node `aim`, or else the true targets. It yields after each slice of planning."""
        if aim:
            boxes, player = self._table.positions.position(aim)
            guide = Targets(self._puzzle.layout, pulling=self.targets.pulling, cells=boxes)
            yield
            order = yield from self._plan(guide, [player], settings.planning, slices)
        else:
            guide = self.targets
            order = yield from self._true_order(settings.planning, slices)
        yield
        return FeatureEvaluator(
            self.detector,
            guide,
            order,
            self.hotspots,
            assigning=settings.assigning,
            nearer_first=settings.nearer_first,
            may_unpack=settings.may_unpack,
            plan_weight=settings.plan_weight,
            most_boxes=settings.most_boxes,
            noise=settings.noise,
            seed=seed,
        )

    def search(
        self, number: int, settings: FessSettings, evaluator: FeatureEvaluator, seed: int
    ) -> FeatureSearch:
        search = self.searches[number] = FeatureSearch(
            number,
            self._table,
            evaluator,
            self._cache_bytes // 6,
            effort=settings.effort,
            groups_by_doorways=settings.groups_by_doorways,
            uses_novelty=settings.novelty is not NoveltyUse.NONE,
            novelty_first=settings.novelty is NoveltyUse.FIRST,
            haste=settings.haste,
            dive=settings.dive,
            seed=seed,
        )
        search.start_from(self.roots)
        return search

    def _true_order(self, planning: Planning, slices: int) -> Generator[None, None, PackingOrder]:
        """Planned again only when there is more than twice the time for it."""
        if planning not in self._orders or 2 * self._orders[planning][0] < slices:
            order = yield from self._plan(self.targets, self._last_players, planning, slices)
            self._orders[planning] = slices, order
        return self._orders[planning][1]

    def _plan(
        self, guide: Targets, players: Sequence[int], planning: Planning, slices: int
    ) -> Generator[None, None, PackingOrder]:
        back = self._puzzle.forward if self.targets.pulling else self._puzzle.backward
        memory_bytes = self._cache_bytes // 2 + MEGABYTE
        return packing.find_order(
            guide, back, players, planning, slices=[SLICE // 2] * slices, memory_bytes=memory_bytes
        )
