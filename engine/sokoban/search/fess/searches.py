"""Feature-space searches from both ends, which take turns and share a table.

Steady searches aim at the true targets. Front-to-front ones live for a while each, and aim at the most open
position that a search from the other end has reached, which is often much easier to get to than the end.
"""

from collections.abc import Generator, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random

from engine.sokoban.jobs.puzzle import Move, Puzzle
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.fess.beam_search import BeamSearch
from engine.sokoban.kernels.fess.bidirectional_table import BidirectionalTable
from engine.sokoban.kernels.fess.feature_search import FeatureSearch
from engine.sokoban.results import Status
from engine.sokoban.search.fess.settings import (
    BEAM_WEIGHTS,
    FessSettings,
    draw,
    draw_beam_settings,
    draw_hasty_settings,
    draw_settings,
)
from engine.sokoban.search.fess.space import SLICE, End
from engine.sokoban.search.leads import Lead, Trip
from engine.sokoban.search.mixes import Mix
from engine.sokoban.search.worker import Answer, Worker
from engine.storage.files import MEGABYTE

_HOTSPOT_SLICES = 60
_STEADY_PLANNING = 150  # slices; a search that lives for a while plans for about as long
_FIRST_LIFE = 15  # slices
_LIFE_GROWTH = 1.15
_LEAD_LIFE = 15  # slices
_HEAD_START = 8  # turns before the hasty searches and the beams, which would only slow an easy level
_HASTY_LIFE = 15  # slices, and one more for each box
_HASTY_GROWTH = 1.08
_FIRST_WIDTH = 30  # of a beam
_WIDTH_GROWTH = 1.1
_MOST_WIDTH = 20_000
_FIRST_PATIENCE = 22  # layers

# It yields after each slice of work: True if it should have the next slice too.
_Runner = Iterator[bool | None]


class PortfolioWorker(Worker):
    def __init__(self, puzzle: Puzzle, mix: Mix, seed: int, memory_bytes: int) -> None:
        self._puzzle = puzzle
        self._mix = mix
        self._random = Random(seed)
        self._cache_bytes = min(memory_bytes // 16, 32 * MEGABYTE, puzzle.layout.box_count * 2 * MEGABYTE)
        self._memory = Memory(memory_bytes - 5 * self._cache_bytes)
        self._ends: list[End] = []  # indexed by whether it pulls
        self._complete: list[FeatureSearch] = []  # only these can prove that there is no solution
        self._shown = 0  # the node in `best`
        self._turns = self._take_turns()

    def advance(self) -> Answer | None:
        return next(self._turns)

    def moves_to_best(self) -> list[Move]:
        """From the first forward search that has got anywhere."""
        searches = sorted(self._ends[False].searches.items()) if self._ends else []
        trails = (self._table.positions.trail(search.best) for _, search in searches if search.best)
        return next(filter(None, trails), [])

    def lead(self) -> Lead | None:
        """The ways to a promising position of each direction."""
        choices = [end.open_nodes() + end.best_nodes() for end in self._ends]
        if not choices or not all(choices):
            return None
        positions, lines = self._table.positions, []
        for pulling, node in enumerate(map(self._random.choice, choices)):
            _, player = positions.position(positions.root(node))
            lines.append(self._puzzle.trips(positions.trail(node), player, pulling=bool(pulling)))
        return Lead(*lines)

    def close(self) -> None:
        self._turns.close()
        self._ends.clear()
        self._memory.close()

    def _take_turns(self) -> Generator[Answer | None, None, None]:
        yield from self._prepare()
        numbers, mix = count(), self._mix
        runners = [self._run_steady(next(numbers), settings, share) for settings, share in mix.steady]
        for run, share in (
            (partial(self._run_front_to_front, pulling=False), mix.front_to_front),
            (partial(self._run_front_to_front, pulling=True), mix.front_to_front),
            (self._run_restarts, mix.restarts),
            (self._run_leads, mix.leads),
            (self._run_hasty, mix.hasty),
            (self._run_beams, mix.beams),
        ):
            if share:
                runners.append(run(next(numbers), share=share))
        self.phase = "searching"
        while True:
            for runner in runners:
                while next(runner):  # a search that is getting on keeps the turn
                    yield self._report()
                yield self._report()

    def _prepare(self) -> Iterator[None]:
        puzzle = self._puzzle
        self._table = BidirectionalTable(puzzle.layout, self._memory, self._cache_bytes // 4)
        for pulling in (False, True):
            targets = puzzle.backward if pulling else puzzle.forward
            yield None
            end = End(self._table, puzzle, pulling, self._cache_bytes)
            self._ends.append(end)
            # A front-to-front search has targets of its own.
            tables = 2 * targets.memory.used + end.hotspots.memory.used
            self._memory.limit = max(self._memory.limit - tables, 0)
            for _ in range(_HOTSPOT_SLICES):
                if end.hotspots.advance(SLICE):
                    break
                yield None

    def _run_steady(self, number: int, settings: FessSettings, share: float) -> _Runner:
        search = yield from self._start(number, settings, _STEADY_PLANNING)
        self._complete.append(search)
        while True:
            yield search.advance(int(share * SLICE))

    def _run_front_to_front(self, number: int, pulling: bool, share: float) -> _Runner:
        for life in _lives():
            while not (opposite := self._ends[not pulling].open_nodes()):
                yield None
            aim, head_start = self._random.choice(opposite), self._ends[pulling].open_nodes()
            search = yield from self._start(number, draw_settings(self._random, pulling=pulling), life, aim)
            search.start_from(head_start)
            yield from self._live(search, life, share)

    def _run_leads(self, number: int, share: float) -> _Runner:
        """Front-to-front searches between the ends of another search's lines."""
        while True:
            while not (lead := self.take_lead()):
                yield None
            nodes = list(map(self._follow, self._ends, lead))
            yield None
            pulling = self._random.random() < 0.5
            settings = draw_settings(self._random, pulling=pulling)
            search = yield from self._start(number, settings, _LEAD_LIFE // 2, nodes[not pulling])
            search.start_from([nodes[pulling]])
            yield from self._live(search, _LEAD_LIFE, share)

    def _follow(self, end: End, trips: Sequence[Trip]) -> int:
        """Store a line, and give a node mostly near its end. It may have gone wrong before it got stuck."""
        if not trips:
            return self._random.choice(end.roots)
        self._table.follow(end.detector, trips, FessSettings.effort)
        kept = len(trips) - int(len(trips) * self._random.random() ** 4)
        return self._table.follow(end.detector, trips[:kept], FessSettings.effort)

    def _run_restarts(self, number: int, share: float) -> _Runner:
        """Fresh starts, for when the steady searches have committed to a mistake."""
        for life in _lives():
            settings = draw_settings(self._random, pulling=self._random.random() < 0.3)
            search = yield from self._start(number, settings, 3 * life)
            yield from self._live(search, 3 * life, share)

    def _run_hasty(self, number: int, share: float) -> _Runner:
        yield from [None] * _HEAD_START
        boxes = self._puzzle.layout.box_count
        for life in _lives(_HASTY_LIFE + boxes, _HASTY_GROWTH):
            search = yield from self._start(number, draw_hasty_settings(self._random, boxes), life)
            yield from self._live(search, round(life / share), share)

    def _run_beams(self, number: int, share: float) -> _Runner:
        """Each is wider and more patient than the last."""
        yield from [None] * _HEAD_START
        width = _FIRST_WIDTH
        for patience in count(_FIRST_PATIENCE):
            settings, seed = draw_beam_settings(self._random), self._random.getrandbits(60)
            end = self._ends[settings.pulling]
            evaluator = yield from end.evaluator(settings, 2 * _FIRST_LIFE, seed)
            weights = draw(BEAM_WEIGHTS, self._random)
            beam = BeamSearch(
                number,
                self._table,
                evaluator,
                weights,
                width=width,
                patience=patience,
                effort=settings.effort,
                seed=seed,
            )
            beam.start_from(end.roots)
            while not beam.ended:
                beam.advance(int(share * SLICE))
                yield False
            beam.retire()
            width = min(int(width * _WIDTH_GROWTH), _MOST_WIDTH)

    def _start(
        self, number: int, settings: FessSettings, planning: int, aim: int = 0
    ) -> Generator[None, None, FeatureSearch]:
        end, seed = self._ends[settings.pulling], self._random.getrandbits(60)
        evaluator = yield from end.evaluator(settings, planning, seed, aim)
        for either in self._ends:
            either.searches.pop(number, None)
        search = end.search(number, settings, evaluator, seed)
        yield None
        return search

    def _live(self, search: FeatureSearch, slices: int, share: float) -> _Runner:
        for _ in range(slices):
            while search.advance(int(share * SLICE)):
                yield True
            yield False
        search.retire()

    def _report(self) -> Answer | None:
        positions = self._table.positions
        self.nodes, self.memory_bytes = positions.count, self._memory.used
        if self._table.met:
            return Answer(Status.SOLVED, self._puzzle.lurd(self._table.solution()))
        if self._memory.exhausted:
            return Answer(Status.MEMORY)
        if any(search.exhausted for search in self._complete):
            return Answer(Status.UNSOLVABLE)
        leader = self._ends[False].searches.get(0)
        if leader and leader.best not in (0, self._shown):
            self._shown, self.best = leader.best, self._puzzle.position(*positions.position(leader.best))
        return None


def _lives(first: float = _FIRST_LIFE, growth: float = _LIFE_GROWTH) -> Iterator[int]:
    return (int(first * growth**generation) for generation in count())
