"""The simplifier job. Each change is proven on the level that the earlier ones left, so all hold together."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from engine.jobs import Ending, Limits
from engine.sokoban.design.changes import (
    BLANK,
    WALL,
    Change,
    applies,
    changed,
    changes,
    pushes_of,
    rewalked,
    tidied,
)
from engine.sokoban.grid import Square
from engine.sokoban.jobs.given import plain_solution
from engine.sokoban.jobs.level_job import LevelJob
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Answer
from engine.sokoban.kernels.core.layout import MAX_CELLS
from engine.sokoban.level import Level
from engine.sokoban.play.moves import Push
from engine.sokoban.play.symmetry import cropped
from engine.sokoban.results import DEFAULT_SECONDS, Metric, Status
from engine.sokoban.rules import count_pushes
from engine.sokoban.search.proof import BoundedSearch
from engine.sokoban.search.solver import Solver

# Slices of search for one change. A hard one waits for the others, and then starts again with more.
_FIRST_SLICES = 1000
_GROWTH = 4


@dataclass(frozen=True, kw_only=True)
class SimplifyProgress:
    pushes: int | None  # the fewest, once proven
    tried: int  # changes
    made: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Simplification:
    level: Level  # on the same squares as the one given
    solution: str | None  # of `level`, replayed by the rules
    proven: bool  # that the solution has the fewest pushes, before and after
    walls: frozenset[Square]  # these three have gone
    boxes: frozenset[Square]  # each with the goal under it
    floor: frozenset[Square]
    ending: Ending  # DONE if nothing more can go
    problem: str | None  # why only what is out of the player's reach could go
    seconds: float
    nodes: int

    @cached_property
    def trimmed(self) -> Level:
        """Without the empty rows and columns around it."""
        level = self.level
        return Level(cropped(level.rows), title=level.title, author=level.author, notes=level.notes)

    @property
    def changed(self) -> bool:
        return bool(self.walls or self.boxes or self.floor)

    @property
    def pushes(self) -> int | None:
        return None if self.solution is None else count_pushes(self.solution)

    @property
    def moves(self) -> int | None:
        return None if self.solution is None else len(self.solution)


class _Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


class Simplifier(LevelJob[SimplifyProgress, Simplification]):
    """Takes out the walls, boxes and floor that can go without changing the fewest pushes.

    A `solution` spares it some search; it raises MovesError if that is none. Squares in `keep` never change.
    Without `limits` it takes up to 60 seconds.
    """

    def __init__(
        self,
        level: Level,
        *,
        solution: str | None = None,
        keep: Iterable[Square] = (),
        limits: Limits | None = None,
    ) -> None:
        super().__init__(level, limits or Limits(seconds=DEFAULT_SECONDS))
        level.require_playable()
        self._given = level
        self._keep = frozenset(keep)
        self._solution = None if solution is None else plain_solution(level, solution, None)
        self._fewest: int | None = None
        self._pushes: list[Push] = []
        self._problem: str | None = None
        self._refuted: set[Change] = set()
        self._too_large: set[Change] = set()  # for the memory
        self._shortcuts: dict[Change, list[Push]] = {}  # the shorter solution that each once allowed
        self._nodes = self._tried = self._made = 0

    @property
    def progress(self) -> SimplifyProgress:
        return SimplifyProgress(pushes=self._fewest, tried=self._tried, made=self._made, seconds=self.seconds)

    def _work(self) -> Simplification:
        try:
            if len(self._level.grid.walls) <= MAX_CELLS:  # tidying has no slices, and a larger one is refused
                self._level = tidied(self._level, self._keep)
            self._prove_fewest()
            ending = self._simplify() if self._fewest else Ending.DONE
        except _Ended as ended:
            ending = ended.ending
        except MemoryError:
            ending = Ending.MEMORY
        given, level = self._given, self._level
        boxes, walls, floor = given.start.boxes - level.start.boxes, frozenset[Square](), frozenset[Square]()
        if level is not given:
            walls = given.walls - level.walls
            floor = ((given.floor - level.floor) | (level.walls - given.walls)) - boxes
        return Simplification(
            level=level,
            solution=self._solution and plain_solution(level, self._solution, None),
            proven=self._fewest is not None,
            walls=walls,
            boxes=boxes,
            floor=floor,
            ending=ending,
            problem=self._problem,
            seconds=self.seconds,
            nodes=self._nodes,
        )

    def _prove_fewest(self) -> None:
        self._problem = "Its fewest pushes are not proven."
        solver = Solver(
            self._level,
            optimal=Metric.PUSHES,
            known=self._solution,
            shorten=False,
            limits=self._limits_left(),
        )
        result = self._run_inner(solver)
        self._nodes += result.nodes
        if result.solution is not None:
            self._adopt(self._level, result.solution)
            self._fewest = result.pushes
            self._problem = None if self._fewest else "It starts solved."
        elif result.status is Status.UNSOLVABLE:
            self._problem = "It has no solution."
        else:
            self._solution = result.best_solution or self._solution
            if result.status is Status.INVALID:
                self._problem = f"It is too large: {result.problem}."
            out_of_time = Ending.TIME if result.status is Status.TIMEOUT else Ending.MEMORY
            raise _Ended(self._checkpoint(self._nodes) or out_of_time)

    def _simplify(self) -> Ending:
        """The fills that need no search come first, since they make every search smaller."""
        slices = _FIRST_SLICES
        while True:
            if self._sweep(WALL, 0) or self._sweep(BLANK, slices) or self._sweep(WALL, slices):
                continue
            if not (self._undecided(WALL) or self._undecided(BLANK)):
                return Ending.MEMORY if self._too_large else Ending.DONE
            slices *= _GROWTH

    def _undecided(self, symbol: str) -> list[Change]:
        settled = self._refuted | self._too_large
        return [change for change in changes(self._level, self._keep, symbol) if change not in settled]

    def _sweep(self, symbol: str, slices: int) -> bool:
        """Whether any change was made."""
        made = self._made
        for change in self._undecided(symbol):
            if applies(self._level, change):
                self._spend(1)
                self._tried += 1
                self._try(change, slices)
        return self._made > made

    def _try(self, change: Change, slices: int) -> None:
        level = changed(self._level, change, self._keep)
        if level is None or (change in self._shortcuts and rewalked(level, self._shortcuts[change])):
            self._refuted.add(change)
            return
        fewest, solution = len(self._pushes), rewalked(level, self._pushes)
        if not (solution and change.fills):
            # All solutions have pushes of one parity, so a shorter one is shorter by two.
            answer = self._search(level, fewest - 2 if solution else fewest, slices)
            if answer is None:
                return
            if answer.status is Status.MEMORY:
                self._too_large.add(change)
                return
            solution = answer.solution or solution
        if solution and count_pushes(solution) == fewest:
            self._make(change, level, solution)
            return
        self._refuted.add(change)
        if solution:
            self._shortcuts[change] = pushes_of(level, solution)

    def _make(self, change: Change, level: Level, solution: str) -> None:
        self._adopt(tidied(level, self._keep), solution)
        self._made += 1
        # A fill that lengthened the solution still does so after another fill.
        self._refuted = {each for each in self._refuted if each.fills and change.fills}
        self._too_large.clear()

    def _adopt(self, level: Level, solution: str) -> None:
        self._level, self._solution, self._pushes = level, solution, pushes_of(level, solution)

    def _search(self, level: Level, most_pushes: int, slices: int) -> Answer | None:
        """None if it takes more slices."""
        if not slices:
            return None
        puzzle = Puzzle(level, level.start)
        if puzzle.shut_off or most_pushes < 1:
            return Answer(Status.UNSOLVABLE)
        if puzzle.is_large:
            return Answer(Status.MEMORY)
        with closing(BoundedSearch(puzzle, most_pushes, self._memory_bytes)) as search:
            for _ in range(slices):
                nodes, answer = search.nodes, search.advance()
                self._spend(search.nodes - nodes)
                if answer:
                    return answer
        return None

    def _spend(self, nodes: int) -> None:
        self._nodes += nodes
        if ending := self._checkpoint(self._nodes):
            raise _Ended(ending)
