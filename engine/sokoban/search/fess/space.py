"""What the feature-space searches of a thread share, and how one of them is set up."""

from collections.abc import Generator, Sequence
from random import Random

from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.deadlock.detector import DeadlockDetector
from engine.sokoban.kernels.fess.beam_search import BeamSearch
from engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from engine.sokoban.kernels.fess.feature_search import FeatureSearch
from engine.sokoban.kernels.fess.features import FeatureEvaluator
from engine.sokoban.kernels.fess.hotspots import Hotspots
from engine.sokoban.kernels.fess.packing_order import PackingOrder
from engine.sokoban.kernels.policy.policy_search import PolicySearch
from engine.sokoban.search.fess import packing
from engine.sokoban.search.fess.settings import FessSettings, Planning
from engine.sokoban.search.team import Lead, Team
from engine.storage.files import MEGABYTE

_FESS = "fess"  # the name on its leads
_HOTSPOT_SLICES = 80
# Work that no kernel counts.
_TARGET_CELL_WORK = 16  # for each target and floor cell, to measure the distances
_UNMARK_WORK = 1  # for each position in the table, when a search retires


class FeatureSpace:
    """One table of positions for both directions. The level is solved when they meet in it."""

    def __init__(self, team: Team) -> None:
        self._puzzle, self._clock, self.random = team.puzzle, team.clock, Random(team.seed)
        self.memory = Memory(0)
        self.ends: list[End] = []  # indexed by whether it pulls
        self.preparation = self._prepare()  # the searches that come first share it
        self._members, self._reported = 0, (0, 0)
        team.leads[_FESS] = self._lead

    def join(self, memory_bytes: int) -> int:
        """A search brings its memory, before the preparation, and gets its number."""
        self.memory.limit += memory_bytes
        self._members += 1
        return self._members - 1

    def growth(self) -> tuple[int, int]:
        """The positions and bytes that are new since the last call."""
        (nodes, used), self._reported = self._reported, (self.table.positions.count, self.memory.used)
        return self._reported[0] - nodes, self._reported[1] - used

    def retire(self, search: FeatureSearch | BeamSearch | PolicySearch) -> None:
        search.retire()
        self._clock.work += _UNMARK_WORK * self.table.positions.count

    def close(self) -> None:
        self.preparation.close()
        self.ends.clear()
        self.memory.close()

    def _prepare(self) -> Generator[None, None, None]:
        puzzle, memory = self._puzzle, self.memory
        # Their size steers the searches. With the default memory, a second thread leaves it as it is.
        cache_bytes = min(memory.limit // 10, 32 * MEGABYTE, len(puzzle.boxes) * 2 * MEGABYTE)
        memory.limit -= 5 * cache_bytes
        self.table = BidirectionalTable(puzzle.layout, memory, cache_bytes // 4)
        for pulling in (False, True):
            targets = puzzle.backward if pulling else puzzle.forward
            yield
            end = End(self.table, puzzle, self._clock, pulling, cache_bytes)
            self.ends.append(end)
            # A search with an aim has targets of its own.
            memory.limit = max(memory.limit - 2 * targets.memory.used - end.hotspots.memory.used, 0)
            for _ in range(_HOTSPOT_SLICES):
                if self._clock.run(end.hotspots):
                    break
                yield

    def _lead(self) -> Lead | None:
        """The ways to a promising position of each direction."""
        choices = [end.open_nodes() + end.best_nodes() for end in self.ends]
        if not choices or not all(choices):
            return None
        positions, lines = self.table.positions, []
        for pulling, node in enumerate(map(self.random.choice, choices)):
            _, player = positions.position(positions.root(node))
            lines.append(self._puzzle.trips(positions.trail(node), player, pulling=bool(pulling)))
        return Lead(*lines)


class End:
    """What the searches in one direction share."""

    def __init__(
        self, table: BidirectionalTable, puzzle: Puzzle, clock: Clock, pulling: bool, cache_bytes: int
    ) -> None:
        self._table, self._puzzle, self._clock, self._cache_bytes = table, puzzle, clock, cache_bytes
        self.targets = puzzle.backward if pulling else puzzle.forward
        boxes, players = puzzle.layout.boxes, [puzzle.layout.player]
        self._last_players = packing.final_regions(puzzle.layout)
        if pulling:
            boxes, players, self._last_players = puzzle.layout.goals, self._last_players, players
        self.roots = [table.add_root(boxes, player, pulling=pulling) for player in players]
        self.detector = DeadlockDetector(table.state, self.targets, cache_bytes)
        self.hotspots = Hotspots(self.targets)
        self.searches: dict[int, FeatureSearch | PolicySearch] = {}
        self._orders: dict[Planning, tuple[int, PackingOrder]] = {}  # with the slices that each was allowed

    def open_nodes(self) -> list[int]:
        return [search.most_open for search in self.searches.values() if search.most_open]

    def best_nodes(self) -> list[int]:
        return [search.best for search in self.searches.values() if search.best]

    def plan(
        self, planning: Planning, slices: int, aim: int = 0
    ) -> Generator[None, None, tuple[Targets, PackingOrder]]:
        """Towards the node `aim`, or else the true targets. It yields after each slice of planning."""
        if aim:
            boxes, player = self._table.positions.position(aim)
            guide = Targets(self._puzzle.layout, pulling=self.targets.pulling, cells=boxes)
            self._clock.work += _TARGET_CELL_WORK * len(boxes) * guide.layout.floor_count
            yield
            order = yield from self._plan(guide, [player], planning, slices)
        else:
            guide = self.targets
            order = yield from self._true_order(planning, slices)
        yield
        return guide, order

    def evaluator(
        self, settings: FessSettings, slices: int, seed: int
    ) -> Generator[None, None, FeatureEvaluator]:
        guide, order = yield from self.plan(settings.planning, slices)
        return FeatureEvaluator(
            self.detector,
            guide,
            order,
            self.hotspots,
            assigning=settings.assigning,
            nearer_first=settings.nearer_first,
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
            uses_novelty=settings.novelty,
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
            guide, back, players, planning, self._clock, slices=slices, memory_bytes=memory_bytes
        )
