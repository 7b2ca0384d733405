"""The job that looks for the best board: one climber a thread, their findings merged on demand."""

import random
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Unpack

from engine.jobs import Ending, Job, Limits
from engine.ruzzle.board import BLOCKED, Board, Square, require_plain, symmetries
from engine.ruzzle.errors import BoardError
from engine.ruzzle.finder import required_paths
from engine.ruzzle.languages import capitals
from engine.ruzzle.optimize.dealer import Dealer
from engine.ruzzle.optimize.reach import range_obstacle, shortfall
from engine.ruzzle.optimize.strategies import DEFAULT_STRATEGY, SETTINGS
from engine.ruzzle.problem import NO_CONSTRAINTS, BoardProblem, Constraints, ProblemOptions, as_problem
from engine.ruzzle.rules import check_choice, played_board
from engine.ruzzle.words.lexicon import Lexicon
from engine.storage.files import MEGABYTE

if TYPE_CHECKING:
    from engine.ruzzle.kernels.optimize.climber import Climber


TOP_BOARDS = 10
_SLICE_SECONDS = 0.015
_UNREACHABLE = 2**62
_TOKEN_BOARDS = 20_000  # tried for a range that is known to be out of reach
_TRIE_NODE_BYTES = 17  # each thread has a copy
_THREAD_BYTES = 2 * MEGABYTE  # its paths, caches and stack


@dataclass(frozen=True)
class RankedBoard:
    board: Board  # in canonical form, so rotations and reflections are one board
    value: int
    hits: int  # restarts that ended on it, each independent of the others


@dataclass(frozen=True, kw_only=True)
class OptimizerProgress:
    board: Board | None = None  # the best so far; None before the first is scored
    value: int = 0
    current: int = 0  # the value of the board that the first thread stands on
    evaluated: int = 0  # boards tried, including those whose value was remembered
    restarts: int = 0  # searches from a fresh start that have ended
    hits: int = 0  # those that ended on the best board
    top: tuple[RankedBoard, ...] = ()  # up to ten, best first
    seconds: float = 0.0

    @property
    def boards_per_second(self) -> float:
        return self.evaluated / self.seconds if self.seconds else 0.0


@dataclass(frozen=True, kw_only=True)
class OptimizerResult(OptimizerProgress):
    board: Board
    ending: Ending  # DONE: the target or the range was reached, or `greedy` ran out of patience
    seed: int
    left_out: str = ""  # letters of the list that were not tried; see `BoardProblem`
    shortfall: str = ""  # if `board` is outside the goal's range, a sentence on why
    required_paths: Mapping[str, tuple[Square, ...]] = field(default_factory=dict, hash=False)  # on `board`


def climber_bytes(lexicon: Lexicon) -> int:
    """What one thread needs to score boards."""
    return _THREAD_BYTES + _TRIE_NODE_BYTES * len(lexicon.sizes)


def starting_from(
    start: Board | None, given: Lexicon | BoardProblem, options: ProblemOptions
) -> tuple[BoardProblem, Board | None]:
    """The problem in the size and shape of the `start` board, and that board as it is played."""
    if start is None:
        return as_problem(given, options), None
    problem = as_problem(given, options | {"size": start.size})
    if BLOCKED in start.letters:
        problem = as_problem(problem, {"constraints": problem.constraints.with_shape_of(start)})
    return problem, played_board(start, problem.lexicon.language, options.get("rules"))


class _Report(NamedTuple):
    current: int = 0
    evaluated: int = 0
    restarts: int = 0
    top: tuple[tuple[bytes, int, int], ...] = ()  # tiles, value, hits


class Optimizer(Job[OptimizerProgress, OptimizerResult]):
    """Runs until a limit, the target, the range or `stop`. It climbs first from `start`, in its shape."""

    _repairs = 40  # tries at laying tight required words: more would refuse fewer, but later
    shared_start = False  # whether another job begins alike, so that the first restart is no hit

    def __init__(
        self,
        lexicon: Lexicon | BoardProblem,
        *,
        strategy: str = DEFAULT_STRATEGY,
        start: Board | None = None,
        target: int | None = None,
        limits: Limits | None = None,
        **options: Unpack[ProblemOptions],
    ) -> None:
        super().__init__(limits or Limits())
        problem, start = starting_from(start, lexicon, options)
        self.problem, words = problem, problem.lexicon
        check_choice("strategy", strategy, SETTINGS)
        require_plain(start.letters if start else "")
        if start and (foreign := set(start.letters) - set(words.alphabet + words.left_out + BLOCKED)):
            letter = capitals(min(foreign), problem.rules.language)
            raise BoardError(f"no word in {words.name} has the letter {letter}")
        self._settings = SETTINGS[strategy]
        self._target = _UNREACHABLE if target is None else min(max(target, 0), _UNREACHABLE)
        if problem.constraints.between:
            if target is not None:
                raise BoardError("a search takes a target or a range, not both")
            self._target = 1  # the merit of any board in the range
        self._seed = random.randrange(2**32) if self.limits.seed is None else self.limits.seed
        space = problem.space
        random_source = random.Random(self._seed)
        self._dealer = Dealer(problem, self._settings, self._repairs)
        self.obstacle = range_obstacle(problem)
        self._most_boards = min(
            self.limits.work or _UNREACHABLE, _TOKEN_BOARDS if self.obstacle else _UNREACHABLE
        )
        self._start = b""
        if start:  # brought into line with the locks and exclusions
            tiles = (
                letter
                if space.allows(cell, letter)
                else space.locked.get(cell) or random_source.choice(space.letters)
                for cell, letter in enumerate(start.letters)
            )
            self._start = problem.lexicon.encode("".join(tiles))
        fitting = self.limits.threads_that_fit(climber_bytes(problem.lexicon))
        threads = min(fitting, self._most_boards)
        self._reports = [_Report()] * threads
        self._ending = Ending.DONE
        self._reached = False

    @property
    def progress(self) -> OptimizerProgress:
        reports, decode = list(self._reports), self.problem.space.decode
        found = (RankedBoard(decode(tiles), *rest) for each in reports for tiles, *rest in each.top)
        return combined(reports, found, reports[0].current, self.seconds, self.problem.constraints)

    def _work(self) -> OptimizerResult:
        self._in_parallel([partial(self._climb, thread) for thread in range(len(self._reports))])
        ending = Ending.DONE if self._reached else self._ending
        found, problem = self.progress, self.problem
        paths = required_paths(problem.constraints.required, found.top[0].board, problem.rules)
        return OptimizerResult(
            **vars(found),
            ending=ending,
            seed=self._seed,
            required_paths=paths,
            left_out=problem.left_out,
            shortfall=shortfall(problem, found.value),
        )

    def _make_climber(self, thread: int) -> "Climber":
        from engine.ruzzle.kernels.optimize.climber import Climber
        from engine.ruzzle.kernels.optimize.top_ten import TopTen

        settings, space = self._settings, self.problem.space
        seed = random.Random(f"{self._seed}/{thread}").getrandbits(64)
        free, cells = len(space.free), space.size[0] * space.size[1]
        return Climber(
            self.problem.scorer(),
            self._dealer.kernels(seed),
            TopTen(symmetries(space.size), list(space.locked), self.problem.constraints.between),
            start=self._start,
            fallback=self._dealer.fallback,
            shared_start=self.shared_start or (thread > 0 and bool(self._start)),
            changes=settings.changes,
            patience=settings.patience + settings.patience_per_tile * free,
            restarts=settings.restarts,
            cooling_steps=int(settings.cooling * free * free),
            hot=settings.hot / cells,
            cold=settings.cold / cells,
            persistence=settings.persistence,
        )

    def _climb(self, thread: int) -> None:
        climber = self._make_climber(thread)
        # Each thread has its own share of a board limit, so that the total is exact.
        threads = len(self._reports)
        share = (self._most_boards + thread) // threads
        boards = 16
        while True:
            began = time.perf_counter()
            going = climber.advance(min(boards, share - self._reports[thread].evaluated), self._target)
            pace = _SLICE_SECONDS / max(time.perf_counter() - began, 1e-6)
            boards = max(1, int(boards * min(pace, 2)))
            report = self._reports[thread] = _Report(*climber.report())
            if self.problem.constraints.merit(report.top[0][1]) >= self._target:
                self._reached = True
            if self._reached or not going:
                break
            if ending := Ending.WORK if report.evaluated >= share else self._checkpoint():
                self._ending = ending
                break
        climber.finish()
        self._reports[thread] = _Report(*climber.report())


def rank_boards(
    boards: Iterable[RankedBoard], constraints: Constraints = NO_CONSTRAINTS
) -> tuple[RankedBoard, ...]:
    """The top ten, with the hits of a repeated board added up. With a range, the nearest come first."""
    hits: Counter[tuple[int, Board]] = Counter()
    for ranked in boards:
        hits[-ranked.value, ranked.board] += ranked.hits
    top = sorted(hits, key=lambda key: (-constraints.merit(-key[0]), key))[:TOP_BOARDS]
    return tuple(RankedBoard(board, -value, hits[value, board]) for value, board in top)


def combined(
    parts: Sequence[_Report | OptimizerProgress],
    found: Iterable[RankedBoard],
    current: int,
    seconds: float,
    constraints: Constraints,
) -> OptimizerProgress:
    """The figures of several threads or strategies together."""
    top = rank_boards(found, constraints)
    return OptimizerProgress(
        board=top[0].board if top else None,
        value=top[0].value if top else 0,
        current=current,
        evaluated=sum(part.evaluated for part in parts),
        restarts=sum(part.restarts for part in parts),
        hits=top[0].hits if top else 0,
        top=top,
        seconds=seconds,
    )
