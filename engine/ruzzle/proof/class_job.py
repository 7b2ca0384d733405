"""What proofs, estimates and checks share: a threshold, and closing classes at it on any workers.

With a short list, boards tie by the million and a bound is far above any of them. `with_near_ties` and
`list_total` are the shortcuts for that.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import compress, islice

from engine.errors import LimitError
from engine.jobs import Ending, Job, Limits, Progress, Result, notices
from engine.jobs.tasks import run_tasks
from engine.ruzzle.board import Board
from engine.ruzzle.optimize.optimizer import Optimizer, climber_bytes
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Classes
from engine.ruzzle.proof.closing import BestBoards, ClassTask, ClosedClass, ProofContext, close_class
from engine.ruzzle.rules import Game, Objective
from engine.storage.files import MEGABYTE

_LEAST_ARENA_BYTES = 2 * MEGABYTE
_FAIR_ARENA_BYTES = 16 * MEGABYTE  # with less for each, fewer threads run: they would mostly halve classes

_SHORT_LIST = 1000  # words; no board comes near the total of more


def _close_task(context: ProofContext, task: ClassTask, cancelled: Callable[[], bool]) -> ClosedClass | None:
    if task.threshold > list_total(context.problem):
        return ClosedClass(BestBoards(task.threshold), 0.0)
    return close_class(context, task, cancelled)


class ClosingJob(Job[Progress, Result]):
    def __init__(self, problem: BoardProblem, scheduler: str | None, limits: Limits | None) -> None:
        super().__init__(limits or Limits())
        self.problem = problem
        if beyond := problem.constraints.beyond_proof:
            raise LimitError(
                f"a proof takes locked tiles, blocked cells and excluded letters, but no {beyond}"
            )
        lexicon = problem.lexicon
        self.limits.require_room(climber_bytes(lexicon) + _LEAST_ARENA_BYTES, f"a proof with {lexicon.name}")
        self._scheduler = scheduler
        self._ending: Ending | None = None
        self._done = 0  # classes closed in this run

    @cached_property
    def _threads(self) -> int:
        return self.limits.threads_that_fit(climber_bytes(self.problem.lexicon) + _FAIR_ARENA_BYTES)

    @cached_property
    def _context(self) -> ProofContext:
        arena_bytes = self.limits.spare_bytes // self._threads - climber_bytes(self.problem.lexicon)
        return ProofContext(self.problem, max(arena_bytes, _LEAST_ARENA_BYTES))

    def _close(
        self, classes: Classes, wanted: Iterable[tuple[int, int]]
    ) -> Iterator[tuple[int, ClosedClass]]:
        """`wanted` is class numbers with their thresholds.

        It ends early, with `_ending` set, on a stop or a limit. `limits.work` counts classes.
        A class that kills a cluster's workers is left out, and the ending is then `memory`.
        """
        # A class beyond the limit must not begin: it could finish along with the last one within it.
        wanted = islice(wanted, None if self.limits.work is None else min(self.limits.work, sys.maxsize))
        tasks = (ClassTask(number, classes.letters(number), threshold) for number, threshold in wanted)
        killers: list[int] = []

        def leave_open(task: ClassTask, what: str) -> None:
            killers.append(task.number)
            notices.warning(
                f"class {task.number} is not closed: {what}; "
                "give the workers more memory, or lower the memory limit"
            )

        for task, closed in run_tasks(
            _close_task,
            self._context,
            tasks,
            threads=self._threads,
            scheduler=self._scheduler,
            must_end=self._must_end,
            paused=lambda: self.paused,
            name=lambda task: f"class {task.number}",
            on_killer=leave_open,
        ):
            if closed:
                self._done += 1
                yield task.number, closed
        if killers:
            self._ending = self._ending or Ending.MEMORY

    def _must_end(self) -> bool:
        self._ending = self._checkpoint(self._done)
        return self._ending is not None


class ClassJob(ClosingJob[Progress, Result]):
    """One that finds its own threshold."""

    def __init__(self, problem: BoardProblem, scheduler: str | None, limits: Limits | None) -> None:
        super().__init__(problem, scheduler, limits)
        boards = min(max(6 * len(problem.space.free) ** 4, 1000), 1_000_000)
        self._optimizer = Optimizer(problem, limits=replace(self.limits, work=boards, threads=1))

    def _first_best(self) -> BestBoards:
        found = self._run_inner(self._optimizer)
        return self._context.best_of(
            found.value, (top.board for top in found.top if top.value == found.value)
        )


def with_near_ties(best: BestBoards, problem: BoardProblem, must_end: Callable[[], bool]) -> BestBoards:
    """Adds the ties that changes of one tile lead to, since a full list of them raises the threshold."""
    space, columns = problem.space, problem.size[1]
    scorer = problem.scorer()
    waiting = sorted(best.boards)
    while waiting and best.threshold == best.value and not must_end():
        tiles = waiting.pop().letters
        near = [tiles[:cell] + letter + tiles[cell + 1 :] for cell in space.free for letter in space.letters]
        values = scorer.score_all(problem.lexicon.encode("".join(near)))
        tied = compress(near, map(best.value.__eq__, values))
        new = frozenset(space.canonical(Board.from_letters(each, columns=columns)) for each in tied)
        waiting += sorted(new - best.boards)
        best = best.join(BestBoards(best.value, new))
    return best


@lru_cache(maxsize=1)
def list_total(problem: BoardProblem) -> float:
    """No board is worth more than all the words that might fit on it, each counted once."""
    if len(problem.lexicon) > _SHORT_LIST:
        return math.inf
    rules, space = problem.rules, problem.space
    letters, cells = {*space.letters, *space.locked.values()}, problem.size[0] * problem.size[1]

    def fits(word: str) -> bool:
        tiles = word.replace("qu", "q") if rules.game is Game.BOGGLE else word
        return len(word) >= rules.shortest and len(tiles) <= cells and letters.issuperset(tiles)

    words = list(filter(fits, problem.lexicon.word_lines().split()))
    if problem.objective is not Objective.POINTS:
        return len(words)
    return sum(rules.length_points(len(word)) + sum(map(rules.tile_value, word)) for word in words)
