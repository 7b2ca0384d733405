"""Analyses a position: its marks, its deadlocks, and which box goes to which goal."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from engine.jobs import Ending, Limits
from engine.sokoban.csp import backtracking
from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.ordered import OrderedSearch, Trip
from engine.sokoban.csp.problem import Problem
from engine.sokoban.csp.results import Analysis, Delivery, Outcome
from engine.sokoban.csp.tally import GaveUp, Tally
from engine.sokoban.deadlock.deep import deep_deadlock
from engine.sokoban.deadlock.local import dead_cells, dead_squares, frozen_boxes, local_deadlocks
from engine.sokoban.grid import Square
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.level import Level, Position

MAX_BOXES = 20_000  # the table of costs takes two bytes for each box and goal
_ROUTE_SQUARE_BYTES, _DEAD_SQUARE_BYTES = 136, 350  # as Python objects
_ORDINARY_BOXES = 128
_ORDINARY_WORK = 30_000  # boxes times floor squares
_ASSIGNMENT_BUDGET = {Model.SOUND: 50_000, Model.STATIC: 50_000, Model.ORDERED: 5_000}


class Analyzer(LevelJob[Analysis | None, Analysis]):
    """Its progress is the analysis so far: the marks come first. `limits.work` counts assignments."""

    def __init__(
        self,
        level: Level,
        *,
        position: Position | None = None,
        model: Model | str = Model.SOUND,
        techniques: Techniques | None = None,
        limits: Limits | None = None,
    ) -> None:
        super().__init__(level, limits or Limits())
        self._model = Model.named(model)
        self._position = position or level.start
        level.require_fitting(self._position)
        self._techniques = techniques or Techniques()
        self._tally = Tally(self.limits.work or _ASSIGNMENT_BUDGET[self._model], self._must_end)
        self._found: Analysis | None = None
        self._ending: Ending | None = None

    @property
    def progress(self) -> Analysis | None:
        return self._found

    def _work(self) -> Analysis:
        try:
            return self._analyse(proving=self._level.box_count <= MAX_BOXES, searching=True)
        except MemoryError:
            found = self._found or Analysis(model=self._model, search_finished=False)
            self._found = replace(found, seconds=self.seconds, ending=Ending.MEMORY)
            return self._found

    def _must_end(self) -> bool:
        self._ending = self._checkpoint()
        return self._ending is not None

    def _analyse(self, *, proving: bool, searching: bool) -> Analysis:
        level, position = self._level, self._position
        frozen = frozen_boxes(level, position)
        self._budget.spend(len(dead_cells(level)) * _DEAD_SQUARE_BYTES)
        self._found = found = Analysis(
            model=self._model,
            dead_squares=dead_squares(level),
            frozen=frozen,
            deadlocks=tuple(local_deadlocks(level, position, frozen)),
            problems=level.problems,
            outcome=Outcome.INVALID if level.problems else Outcome.UNDECIDED,
            search_finished=False,
        )
        if proving and not level.problems:
            with suppress(GaveUp):
                sound = Problem(level, position, self._must_end)
                self._found = found = self._with_proofs(found, sound)
                if not found.deadlocks and (deadlock := deep_deadlock(level, position, frozen)):
                    self._found = found = replace(found, deadlocks=(deadlock,))
                if self._model is not Model.ORDERED:
                    found = self._assign(found, sound, searching)
                elif searching:
                    found = self._deliver(found, sound)
        ending = self._ending or Ending.DONE
        self._found = replace(found, counts=self._tally.counts, seconds=self.seconds, ending=ending)
        return self._found

    def _with_proofs(self, found: Analysis, sound: Problem) -> Analysis:
        """Add what holds whatever the model: the lower bound, or the reason that there is none."""
        if sound.conflict is None:
            costs = sound.costs
            total = sum(costs.pushes(box, costs.goal_of(box)) for box in range(len(sound.boxes)))
            return replace(found, lower_bound=total)
        if not sound.conflict.goals and any(each.boxes == sound.conflict.boxes for each in found.deadlocks):
            return found
        return replace(found, deadlocks=(*found.deadlocks, sound.conflict))

    def _assign(self, found: Analysis, problem: Problem, searching: bool) -> Analysis:
        """The search gives the counts. Of the assignments that exist, the cheapest is the one shown."""
        if self._model is Model.STATIC:
            problem = Problem(self._level, self._position, self._must_end, static=True)
        boxes = range(len(problem.boxes))
        if searching and len(boxes) <= backtracking.MAX_BOXES:
            with suppress(GaveUp):
                choices = [problem.costs.nearest_first(box) for box in boxes]
                backtracking.Backtracking(choices, self._techniques, self._tally).run()
                found = replace(found, search_finished=True)
        if problem.conflict:
            return replace(found, outcome=Outcome.NONE)
        routes = ((box, problem.route(box, problem.costs.goal_of(box))) for box in boxes)
        assignment = sorted(self._deliveries(problem, routes), key=lambda delivery: delivery.number)
        return replace(found, outcome=Outcome.ASSIGNED, assignment=tuple(assignment))

    def _deliver(self, found: Analysis, problem: Problem) -> Analysis:
        if problem.conflict is None and len(problem.boxes) > backtracking.MAX_BOXES:
            return found
        trips = None if problem.conflict else OrderedSearch(problem, self._techniques, self._tally).run()
        if trips is None:
            return replace(found, outcome=Outcome.NONE, search_finished=True)
        grid = problem.grid
        return replace(
            found,
            outcome=Outcome.ASSIGNED,
            assignment=self._deliveries(problem, ((trip.box, grid.squares(trip.path)) for trip in trips)),
            moves=grid.moves(problem.box_cells, problem.player, self._pushes(trips)),
            search_finished=True,
        )

    def _pushes(self, trips: Iterable[Trip]) -> Iterator[tuple[int, int]]:
        """One at a time, since on a large level each walk between them is slow to find."""
        for trip in trips:
            for push in pairwise(trip.path):
                self._tally.check()
                yield push

    def _deliveries(
        self, problem: Problem, routes: Iterable[tuple[int, tuple[Square, ...]]]
    ) -> tuple[Delivery, ...]:
        numbers = {box: number for number, box in enumerate(sorted(self._position.boxes))}
        deliveries = [Delivery(numbers[box], (box,), 1, (box,)) for box in sorted(problem.settled)]
        for box, route in routes:
            self._budget.spend(len(route) * _ROUTE_SQUARE_BYTES)
            deliveries.append(Delivery(numbers[route[0]], route, problem.domains[box], problem.goals))
        return tuple(deliveries)


def is_ordinary(level: Level) -> bool:
    """Whether the level is small enough for a `glance` to give more than the marks."""
    return level.box_count <= _ORDINARY_BOXES and level.box_count * len(level.floor) <= _ORDINARY_WORK


def glance(level: Level, *, position: Position | None = None, model: Model | str = Model.SOUND) -> Analysis:
    """What can be known within a frame: the marks and, on an ordinary level, all but the search."""
    analyzer = Analyzer(level, position=position, model=model)
    return analyzer._analyse(proving=is_ordinary(level), searching=False)


def analyze(
    level: Level,
    *,
    position: Position | None = None,
    model: Model | str = Model.SOUND,
    techniques: Techniques | None = None,
) -> Analysis:
    return Analyzer(level, position=position, model=model, techniques=techniques).run()
