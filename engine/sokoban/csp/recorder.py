"""A tally that also keeps each step of the search, told in a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from engine.sokoban.csp.bits import members
from engine.sokoban.csp.options import Model, Techniques
from engine.sokoban.csp.problem import Problem
from engine.sokoban.csp.steps import SearchStep, SearchTrace, StepKind
from engine.sokoban.csp.tally import Failure, Filter, GaveUp, Tally
from engine.sokoban.grid import Square
from engine.sokoban.level import Position
from engine.text import plural

_MOST_NAMED = 4
_PRUNINGS = {
    Filter.FORWARD: "Forward checking: {box} loses {goals}, which {source} has taken.",
    Filter.ARC: "AC-3: {source} has only {goals} left, so {box} loses it.",
    Filter.MATCHING: "All-different: {box} loses {goals}, or the other boxes could not all have a goal.",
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


class Recorder(Tally):
    def __init__(
        self,
        problem: Problem,
        position: Position,
        model: Model,
        techniques: Techniques,
        most_steps: int,
        must_end: Callable[[], object],
    ) -> None:
        super().__init__(most_steps, must_end)
        self._problem = problem
        self._ordered = model is Model.ORDERED
        self._mrv = techniques.mrv
        self._most_steps = most_steps
        numbers = {box: number for number, box in enumerate(sorted(position.boxes))}
        self._numbers = tuple(numbers[box] for box in problem.boxes)
        self._names = tuple(map(_goal_name, range(len(problem.goals))))
        self._before: list[SearchStep] = []  # how things stood before each assignment still in force
        self._steps = [
            SearchStep(
                kind=StepKind.START,
                text="Each box (a number) needs its own goal (a letter). Its domain is those it can reach.",
                domains=tuple(tuple(members(goals)) for goals in problem.domains),
                squares=tuple(problem.boxes),
                player=position.player,
            )
        ]

    def close(self, text: str) -> SearchTrace:
        end = replace(self._steps[-1], kind=StepKind.END, text=text, box=None, goals=(), route=())
        return SearchTrace(
            steps=(*self._steps, end),
            numbers=self._numbers,
            goals=tuple(self._problem.goals),
            goal_names=self._names,
        )

    def choose(self, box: int, ways: int) -> None:
        if self._ordered:
            text = (
                f"Turn to {self._box(box)}: it has {plural(ways, 'way') if ways else 'no way'} to a goal now."
            )
        else:
            why = "no waiting box has fewer goals" if self._mrv else "it is next in order"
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
            "Giving {goal} to {box} was not the cause, so no other try here can help. Jump further back.",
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
        if len(self._steps) >= self._most_steps:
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


def _goal_name(goal: int) -> str:
    """A to Z, then AA."""
    first, last = divmod(goal, len(ascii_uppercase))
    return (_goal_name(first - 1) if first else "") + ascii_uppercase[last]
