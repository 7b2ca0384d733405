"""Runs the constraint search to be watched, and again with each technique switched, to be compared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import partial
from typing import Any

from engine.errors import LimitError
from engine.jobs import Limits
from engine.sokoban.csp.all_different import members
from engine.sokoban.csp.analysis import is_ordinary
from engine.sokoban.csp.backtracking import MAX_BOXES, Backtracking
from engine.sokoban.csp.lively import Probe, liveliest
from engine.sokoban.csp.names import goal_names
from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.ordered import OrderedSearch
from engine.sokoban.csp.problem import Problem
from engine.sokoban.csp.results import NO_ASSIGNMENT
from engine.sokoban.csp.tally import Failure, Filter, GaveUp, SearchCounts, Tally
from engine.sokoban.grid import Square
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.level import Level, Position
from engine.text import plural

MOST_STEPS = 5_000
_MOST_ASSIGNMENTS = 5_000  # for each search that is only counted
_MOST_ROUTINGS = 20_000  # the same in the ordered model, where an assignment routes every box
_MOST_PROBED = 200  # assignments, for each of the settings that `lively` tries
_RULES = {
    Model.SOUND: "Its domain is those it can reach.",
    Model.STATIC: "The other boxes stay in its way.",
    Model.ORDERED: "It goes there in one trip, and stays.",
}
_FOUND = {
    Model.SOUND: "Every box has a goal of its own. That alone does not show that the level can be won.",
    Model.STATIC: "Every box has a goal of its own, reached around the other boxes.",
    Model.ORDERED: "Every box is delivered: this order solves the level.",
}
_MOST_NAMED = 4
_PRUNINGS = {
    Filter.FORWARD: "Forward checking: {box} loses {goals}, which {source} has taken.",
    Filter.ARC: "AC-3: {source} has only {goals} left, so {box} loses it.",
    Filter.MATCHING: "All-different: {box} loses {goals}, which the other boxes need.",
    Filter.DELIVERY: "Forward checking: with {source} delivered, {box} can no longer reach {goals}.",
}
_FAILURES = {
    Failure.EMPTY: "No goal is left for {box}.",
    Failure.TAKEN: "That goal already belongs to {box}.",
    Failure.NO_MATCHING: "All-different: the waiting boxes cannot each have a goal of their own.",
    Failure.NO_GOAL_WORKS: "There is no goal left to try for {box}.",
    Failure.NO_TRIP_WORKS: "No delivery is left to try from here.",
    Failure.SEEN: "These deliveries, in another order, have failed already.",
}


class StepKind(StrEnum):
    START = "start"
    CHOOSE = "choose"
    ASSIGN = "assign"
    PRUNE = "prune"
    WIPE_OUT = "wipe-out"  # a domain is empty
    DEAD_END = "dead end"  # any other failure
    BACKTRACK = "backtrack"
    BACKJUMP = "backjump"
    END = "end"


@dataclass(frozen=True, kw_only=True)
class SearchStep:
    """One thing that the search did, and how things stood after it."""

    kind: StepKind
    text: str
    box: int | None = None
    goals: tuple[int, ...] = ()  # those given, pruned or taken back
    route: tuple[Square, ...] = ()
    domains: tuple[tuple[int, ...], ...] = ()
    assigned: tuple[tuple[int, int], ...] = ()  # box and goal, oldest first
    squares: tuple[Square, ...] = ()  # of the boxes, which move only in the ordered model
    player: Square | None = None
    counts: SearchCounts = field(default_factory=SearchCounts)


@dataclass(frozen=True)
class Effort:
    counts: SearchCounts
    finished: bool


@dataclass(frozen=True, kw_only=True)
class SearchTrace:
    steps: tuple[SearchStep, ...]
    numbers: tuple[int, ...] = ()  # of the boxes, as in a `Delivery`
    goals: tuple[Square, ...] = ()
    goal_names: tuple[str, ...] = ()
    efforts: Mapping[Techniques, Effort] = field(default_factory=dict)  # as chosen, and with each switched
    model: Model = Model.SOUND
    techniques: Techniques = field(default_factory=Techniques)


class SearchTracer(LevelJob[SearchTrace | None, SearchTrace]):
    """Its progress is the trace so far: steps first, then the efforts. `limits.work` counts steps.

    If `lively`, it may change the model and the techniques, so as to meet prunings, wipe-outs and backjumps.
    """

    def __init__(
        self,
        level: Level,
        *,
        position: Position | None = None,
        model: Model | str = Model.SOUND,
        techniques: Techniques | None = None,
        limits: Limits | None = None,
        lively: bool = False,
    ) -> None:
        super().__init__(level, limits or Limits())
        self._model = Model.named(model)
        level.require_playable()
        if level.box_count > MAX_BOXES:
            raise LimitError(f"the constraint search takes up to {MAX_BOXES} boxes, not {level.box_count:,}")
        self._position = position or level.start
        level.require_fitting(self._position)
        self._techniques = techniques or Techniques()
        self._lively = lively
        self._problems: dict[bool, Problem] = {}
        self._trace: SearchTrace | None = None

    @property
    def progress(self) -> SearchTrace | None:
        return self._trace

    def _work(self) -> SearchTrace:
        chosen, model = self._techniques, self._model
        most_steps = self.limits.work or MOST_STEPS
        try:
            if self._lively:
                model, chosen = self._liveliest(most_steps)
            problem = self._problem(model)
        except (GaveUp, MemoryError) as error:
            cause = "Stopped" if isinstance(error, GaveUp) else "Out of memory"
            text = f"{cause} before the search began."
            return SearchTrace(
                steps=(SearchStep(kind=StepKind.END, text=text),), model=model, techniques=chosen
            )
        recorder = Recorder(problem, self._level, self._position, model, chosen, most_steps, self._checkpoint)
        if problem.conflict and model is Model.ORDERED:
            return recorder.close(f"There is nothing to search. {problem.conflict.reason}")
        try:
            ending = (_FOUND if self._search(model, chosen, recorder) else NO_ASSIGNMENT)[model]
        except (GaveUp, MemoryError):
            ending = "The recording stops here, with the search still undecided."
        self._trace = trace = recorder.close(ending)
        switched = (chosen.switched(each.name) for each in fields(chosen))
        for techniques in (chosen, *switched):
            efforts = {**trace.efforts, techniques: self._effort(model, techniques)}
            self._trace = trace = replace(trace, efforts=efforts)
        return trace

    def _problem(self, model: Model) -> Problem:
        static = model is Model.STATIC
        if static not in self._problems:
            self._problems[static] = Problem(self._level, self._position, self._checkpoint, static=static)
        return self._problems[static]

    def _liveliest(self, most_steps: int) -> tuple[Model, Techniques]:
        given = self._model, self._techniques
        # The ordered model finds every box's routes at each assignment, and records nothing once lost.
        ordered = is_ordinary(self._level) and not self._problem(Model.SOUND).conflict
        models = (Model.SOUND, Model.ORDERED) if ordered else (Model.SOUND,)
        # An assignment may prune every box, and what a probe meets has to fit in the recording.
        budget = min(_MOST_PROBED, most_steps // (self._level.box_count + 4))
        return liveliest(given, models, self._search, partial(Probe, budget, self._checkpoint))

    def _effort(self, model: Model, techniques: Techniques) -> Effort:
        most = _MOST_ROUTINGS // self._level.box_count if model is Model.ORDERED else _MOST_ASSIGNMENTS
        tally = Tally(min(most, _MOST_ASSIGNMENTS), self._checkpoint)
        try:
            self._search(model, techniques, tally)
        except (GaveUp, MemoryError):
            return Effort(tally.counts, finished=False)
        return Effort(tally.counts, finished=True)

    def _search(self, model: Model, techniques: Techniques, tally: Tally) -> bool:
        problem = self._problem(model)
        if model is Model.ORDERED:
            return OrderedSearch(problem, techniques, tally).run() is not None
        choices = [problem.costs.nearest_first(box) for box in range(len(problem.boxes))]
        return Backtracking(choices, techniques, tally).run() is not None


class Recorder(Tally):
    def __init__(
        self,
        problem: Problem,
        level: Level,
        position: Position,
        model: Model,
        techniques: Techniques,
        most_steps: int,
        must_end: Callable[[], object],
    ) -> None:
        super().__init__(most_steps, must_end)
        self._problem = problem
        self._model, self._techniques = model, techniques
        numbers = {box: number for number, box in enumerate(sorted(position.boxes))}
        self._numbers = tuple(numbers[box] for box in problem.boxes)
        names = goal_names(level)
        self._names = tuple(names[goal] for goal in problem.goals)
        self._before: list[SearchStep] = []  # how things stood before each assignment still in force
        self._steps = [
            SearchStep(
                kind=StepKind.START,
                text=f"Each box (a number) needs its own goal (a letter). {_RULES[model]}",
                domains=tuple(tuple(members(goals)) for goals in problem.domains),
                squares=tuple(problem.boxes),
                player=position.player,
            )
        ]

    def close(self, text: str) -> SearchTrace:
        end = replace(self._steps[-1], kind=StepKind.END, text=text, box=None, goals=(), route=())
        goals = tuple(self._problem.goals)
        return SearchTrace(
            steps=(*self._steps, end),
            numbers=self._numbers,
            goals=goals,
            goal_names=self._names,
            model=self._model,
            techniques=self._techniques,
        )

    def choose(self, box: int, ways: int) -> None:
        if self._model is Model.ORDERED:
            count = plural(ways, "way") if ways else "no way"
            text = f"Turn to {self._box(box)}: it has {count} to a goal now."
        else:
            why = "no waiting box has fewer goals" if self._techniques.mrv else "it is next in order"
            text = f"Choose {self._box(box)}: {why}. It has {plural(ways, 'goal')} to try."
        self._add(StepKind.CHOOSE, text, box)

    def assign(self, box: int, goal: int, path: Sequence[int] = ()) -> None:
        super().assign(box, goal)
        now = self._steps[-1]
        route = self._problem.grid.squares(path) if path else self._problem.route(box, goal)
        self._before.append(now)
        pushes = plural(len(route) - 1, "push")
        if path:
            text = f"Deliver {self._box(box)} to {self._goals([goal])} in {pushes}. It stays there."
            squares = (*now.squares[:box], route[-1], *now.squares[box + 1 :])
            now = replace(now, squares=squares, player=route[-2] if len(route) > 1 else now.player)
        else:
            text = f"Give {self._box(box)} {self._goals([goal])}, {pushes} away."
        self._add(StepKind.ASSIGN, text, box, (goal,), now, route, assigned=(*now.assigned, (box, goal)))

    def prune(self, box: int, goals: int, by: Filter, source: int) -> None:
        super().prune(box, goals, by, source)
        lost, domains = tuple(members(goals)), self._steps[-1].domains
        left = tuple(goal for goal in domains[box] if not goals >> goal & 1)
        text = _PRUNINGS[by].format(box=self._box(box), goals=self._goals(lost), source=self._box(source))
        self._add(StepKind.PRUNE, text, box, lost, domains=(*domains[:box], left, *domains[box + 1 :]))

    def fail(self, failure: Failure, box: int = -1) -> None:
        kind = StepKind.WIPE_OUT if failure is Failure.EMPTY else StepKind.DEAD_END
        self._add(kind, _FAILURES[failure].format(box=self._box(box)), None if box < 0 else box)

    def backtrack(self, box: int) -> None:
        super().backtrack(box)
        self._take_back(StepKind.BACKTRACK, "Take {goal} back from {box}, and undo what followed from it.")

    def backjump(self, box: int) -> None:
        super().backjump(box)
        self._take_back(
            StepKind.BACKJUMP,
            "Giving {goal} to {box} was not the cause, so jump past its other tries.",
        )

    def _take_back(self, kind: StepKind, text: str) -> None:
        box, goal = self._steps[-1].assigned[-1]
        text = text.format(box=self._box(box), goal=self._goals([goal]))
        self._add(kind, text, box, (goal,), self._before.pop())

    def _add(
        self,
        kind: StepKind,
        text: str,
        box: int | None,
        goals: tuple[int, ...] = (),
        base: SearchStep | None = None,
        route: Sequence[Square] = (),
        **changes: Any,
    ) -> None:
        if len(self._steps) >= self._budget:
            raise GaveUp
        step = replace(base or self._steps[-1], kind=kind, text=text, box=box, goals=goals, **changes)
        self._steps.append(replace(step, route=tuple(route), counts=self.counts))

    def _box(self, box: int) -> str:
        return f"box {self._numbers[box]}"

    def _goals(self, goals: Sequence[int]) -> str:
        if len(goals) > _MOST_NAMED:
            return plural(len(goals), "goal")
        *others, last = (self._names[goal] for goal in goals)
        return f"goals {', '.join(others)} and {last}" if others else f"goal {last}"
