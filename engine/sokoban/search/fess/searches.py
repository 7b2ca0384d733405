"""The feature-space searches that a portfolio can name."""

from abc import abstractmethod
from collections.abc import Generator, Iterator
from itertools import count

from engine.sokoban.jobs.puzzle import Move
from engine.sokoban.jobs.scheduler import KEEP_TURN, OUT_OF_MEMORY, Answer, Search, Slices
from engine.sokoban.kernels.fess.beam_search import BeamSearch
from engine.sokoban.kernels.fess.feature_search import FeatureSearch
from engine.sokoban.results import Status
from engine.sokoban.search.fess.settings import (
    BEAM_WEIGHTS,
    FessSettings,
    draw,
    draw_beam_settings,
    draw_hasty_settings,
)
from engine.sokoban.search.fess.space import FeatureSpace
from engine.sokoban.search.team import Team

# Lives and times for planning are in slices. A search that lives for a while plans for about half as long.
_STEADY_PLANNING = 100
_BEAM_PLANNING = 20
_HASTY_LIFE = 20  # and four for every three boxes
_HASTY_GROWTH = 1.08
_HASTY_REWARD = 4  # more life, for each slice that packs more than any before
_FIRST_WIDTH = 30  # of a beam
_WIDTH_GROWTH = 1.1
_MOST_WIDTH = 20_000
_FIRST_PATIENCE = 22  # layers

Steps = Iterator[bool | None]


class SpaceSearch(Search[Team]):
    """Its nodes and bytes are what it has added to the table that they all share."""

    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, 0)
        self._space = team.shared(FeatureSpace)
        self._number, self._random = self._space.join(memory_bytes), self._space.random
        self._shown = 0  # the node in `best`

    def run(self) -> Slices:
        space = self._space
        for _ in space.preparation:
            yield None
        for keeps_turn in self._steps():
            nodes, memory_bytes = space.growth()
            self.nodes, self.memory_bytes = self.nodes + nodes, self.memory_bytes + memory_bytes
            if space.table.met:
                return Answer(Status.SOLVED, self.team.puzzle.lurd(space.table.solution()))
            if space.memory.exhausted:
                return OUT_OF_MEMORY
            self._show_best()
            yield keeps_turn
        return Answer(Status.UNSOLVABLE)

    def moves_to_best(self) -> list[Move]:
        node = self._best_node()
        return self._space.table.positions.trail(node) if node else []

    def close(self) -> None:
        self._space.close()

    @abstractmethod
    def _steps(self) -> Steps:
        """It yields after each slice, and ends only if it has tried every move."""

    def _best_node(self) -> int:
        search = self._space.ends[False].searches.get(self._number) if self._space.ends else None
        return search.best if search else 0

    def _show_best(self) -> None:
        """Only the first one's is shown."""
        if not self._number and (node := self._best_node()) not in (0, self._shown):
            self._shown = node
            self.best = self.team.puzzle.position(*self._space.table.positions.position(node))

    def _start(self, settings: FessSettings, planning: int) -> Generator[None, None, FeatureSearch]:
        end, seed = self._space.ends[settings.pulling], self._random.getrandbits(60)
        evaluator = yield from end.evaluator(settings, planning, seed)
        search = end.search(self._number, settings, evaluator, seed)
        yield None
        return search


class Steady(SpaceSearch):
    """One search for the true targets, from start to finish. So it can prove that there is no solution."""

    def __init__(self, team: Team, memory_bytes: int, settings: FessSettings) -> None:
        super().__init__(team, memory_bytes)
        self._settings = settings

    def _steps(self) -> Steps:
        search = yield from self._start(self._settings, _STEADY_PLANNING)
        while not search.exhausted:
            yield self.team.clock.run(search)


class Hasty(SpaceSearch):
    """Forward searches that favour the groups that have got furthest, for many boxes with far to go."""

    def _steps(self) -> Steps:
        boxes = len(self.team.puzzle.boxes)
        for generation in count():
            life = int((_HASTY_LIFE + 4 * boxes / 3) * _HASTY_GROWTH**generation)
            search = yield from self._start(draw_hasty_settings(self._random, boxes), life // 2)
            while life := life - 1:
                getting_on = self.team.clock.run(search)
                life += _HASTY_REWARD * getting_on
                yield KEEP_TURN if getting_on else None
            self._space.retire(search)


class Beams(SpaceSearch):
    """They seek few regions and moves seldom made, which takes them along chains of boxes.

    Each is wider and more patient than the last.
    """

    def _steps(self) -> Steps:
        width = _FIRST_WIDTH
        for patience in count(_FIRST_PATIENCE):
            settings, seed = draw_beam_settings(self._random), self._random.getrandbits(60)
            end = self._space.ends[settings.pulling]
            evaluator = yield from end.evaluator(settings, _BEAM_PLANNING, seed)
            beam = BeamSearch(
                self._number,
                self._space.table,
                evaluator,
                draw(BEAM_WEIGHTS, self._random),
                width=width,
                patience=patience,
                effort=settings.effort,
                seed=seed,
            )
            beam.start_from(end.roots)
            while not beam.ended:
                self.team.clock.run(beam)
                yield None
            self._space.retire(beam)
            width = min(int(width * _WIDTH_GROWTH), _MOST_WIDTH)
