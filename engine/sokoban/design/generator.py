"""The job that generates levels: one annealer a thread, and the best of their levels tidied."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from engine.errors import LimitError
from engine.jobs import Ending, Job, Limits
from engine.sokoban.design.brief import Brief, Candidate
from engine.sokoban.design.generated import GeneratedLevel, GenerateProgress, GenerateResult, replayed
from engine.sokoban.design.simplifier import Simplifier
from engine.sokoban.grid import Square
from engine.sokoban.kernels.design.annealer import Annealer
from engine.sokoban.kernels.design.mutator import Mutator
from engine.sokoban.kernels.design.pull_search import PullSearch
from engine.sokoban.level import Level, LevelError
from engine.sokoban.play.symmetry import SYMMETRIES
from engine.sokoban.play.twins import twin_key
from engine.storage.files import MEGABYTE

_HOT, _COLD = 0.03, 0.012  # the share of interest that a step may well lose
_FIRST_COOLING = 4000  # plans
# With more, the plans stay too cramped to hold a long solution; with less, too few are tried.
_THRIFT_PER_BOX = 0.014
_MOST_THRIFT = 0.1
# About half a million positions of a small level; a plan with more is too slow to try.
_THREAD_BYTES = 32 * MEGABYTE
_SEARCH_MARGIN = 0.03  # of the time, which is usually enough for tidying
_TIDYING_SHARE = 0.1  # of the time, at most
_TIDYING_SECONDS = 1.0  # however short the time
_TIDYING_WORK = 3_000_000  # positions
_UNPROVEN_WORK = 100_000  # its proof has been too much once already
_STOPPING_SECONDS = 0.3
_LONGEST = 30_000  # pushes
_ENDLESS = 2**62
_LIKENESS_PUSHES = 20  # from so many, two levels do not share their pushes by chance


class Generator(Job[GenerateProgress, GenerateResult]):
    """The limits on time and work are for each level. With neither, it runs until `stop`."""

    def __init__(
        self,
        size: tuple[int, int] = (8, 8),
        boxes: int = 3,
        *,
        count: int = 1,
        start: Level | None = None,
        locked: Iterable[Square] = (),
        most_pushes: int | None = None,
        avoid: Iterable[Level] = (),
        on_level: Callable[[GeneratedLevel], object] | None = None,
        limits: Limits | None = None,
    ) -> None:
        """`size` counts the outer walls. A `start` sets the size and boxes, and keeps what is `locked`."""
        super().__init__(limits or Limits())
        locked = frozenset(locked)
        if locked and not start:
            raise LevelError("only a level to start from has squares to lock")
        self._brief = Brief.for_level(start, locked) if start else Brief.for_size(size, boxes)
        if count < 1:
            raise LimitError(f"the count of levels must be above zero, not {count}")
        if most_pushes is not None and most_pushes < self._brief.boxes:
            raise LimitError(
                f"every box must move, so {most_pushes} pushes are too few for {self._brief.boxes}"
            )
        self._count, self._on_level = count, on_level
        self._most_pushes = min(most_pushes or _LONGEST, _LONGEST)
        self._seed = random.randrange(2**32) if self.limits.seed is None else self.limits.seed
        self._seen = set(map(twin_key, avoid))
        self._levels: list[GeneratedLevel] = []
        self._annealers: list[Annealer] = []
        self._candidates: list[Candidate] = []
        self._shown: tuple[Candidate, GeneratedLevel] | None = None
        self._tried_before, self._began = 0, 0.0

    @property
    def progress(self) -> GenerateProgress:
        best, shown = max(self._candidates, default=None), self._shown
        if best and not (shown and shown[0] is best):
            shown = self._shown = best, replayed(*self._brief.level_of(best), best.proven)
        return GenerateProgress(shown and shown[1], len(self._levels), self._tried, self.seconds)

    @property
    def _tried(self) -> int:
        return self._tried_before + sum(annealer.tried for annealer in self._annealers)

    def _work(self) -> GenerateResult:
        for number in range(self._count):
            self._search(number)
            if not (made := self._best_new_level()):
                break
            self._levels.append(made)
            if self._on_level:
                self._on_level(made)
            if self._stopped:
                break
        ending = Ending.STOPPED if self._stopped else Ending.DONE
        if ending is Ending.DONE and len(self._levels) < self._count:
            ending = Ending.WORK if self.limits.seconds is None else Ending.TIME
        return GenerateResult(tuple(self._levels), self._tried, self.seconds, self._seed, ending)

    def _search(self, number: int) -> None:
        threads = min(self.limits.threads_that_fit(_THREAD_BYTES), self.limits.work or _ENDLESS)
        self._candidates, self._began = [], self.seconds
        self._annealers = [self._make_annealer(f"{number}/{thread}") for thread in range(threads)]
        self._in_parallel([partial(self._anneal, thread) for thread in range(threads)])
        self._tried_before, self._annealers = self._tried, []  # tidying gets their memory

    def _make_annealer(self, name: str) -> Annealer:
        brief, seed = self._brief, random.Random(f"{self._seed}/{name}").getrandbits(64)
        memory_bytes = min(_THREAD_BYTES, self.limits.spare_bytes)
        search = PullSearch(brief.shape, brief.locks, self._most_pushes, memory_bytes)
        mutator = Mutator(brief.shape, brief.unlocked, brief.locked_floor, seed)
        thrift = min(_THRIFT_PER_BOX * brief.boxes, _MOST_THRIFT)
        return Annealer(
            search, mutator, brief.first_plan, hot=_HOT, cold=_COLD, thrift=thrift, cycle=_FIRST_COOLING
        )

    def _anneal(self, thread: int) -> None:
        """Each thread has its own share of the work, so that a run repeats with any timing."""
        annealer, seconds = self._annealers[thread], self.limits.seconds
        share = (min(self.limits.work or _ENDLESS, _ENDLESS) + thread) // len(self._annealers)
        while annealer.tried < share and self._checkpoint() is not Ending.STOPPED:
            if found := annealer.advance(share - annealer.tried):
                self._candidates.append(Candidate._make(found))
            if seconds is not None and self.seconds - self._began >= seconds * (1 - _SEARCH_MARGIN):
                break

    def _best_new_level(self) -> GeneratedLevel | None:
        """A level that loses a box in tidying had one that was of no use."""
        began = self.seconds
        for candidate in sorted(self._candidates, reverse=True):
            made = replayed(*self._brief.level_of(candidate), candidate.proven)
            if self._seen.intersection(_keys(made)):
                continue
            tidy = self._tidied(made, self.seconds - began)
            if self._seen.isdisjoint(_keys(tidy)) and tidy.level.box_count == made.level.box_count:
                self._seen.update(_keys(tidy))
                return tidy
        return None

    def _tidied(self, made: GeneratedLevel, spent: float) -> GeneratedLevel:
        """After a stop it is brief. Otherwise only a time limit makes it depend on the clock."""
        seconds = self.limits.seconds and max(self.limits.seconds * _TIDYING_SHARE, _TIDYING_SECONDS)
        seconds = _STOPPING_SECONDS if self._stopped else seconds
        work = _TIDYING_WORK if made.proven else _UNPROVEN_WORK
        limits = replace(
            self.limits, seconds=seconds and max(seconds - spent, 1e-6), work=work, threads=1, seed=0
        )
        job = Simplifier(made.level, solution=made.solution, keep=self._brief.locked, limits=limits)
        found = job.run() if self._stopped else self._run_inner(job)
        level = found.level if self._brief.start else found.trimmed
        return replayed(level, found.solution or made.solution, made.proven or found.proven)


def _keys(made: GeneratedLevel) -> list[str]:
    """Twins are one level. So are two whose pushes go the same ways: they differ only in the walks."""
    pushes = "".join(filter(str.isupper, made.solution))
    ways = [min(symmetry.moves(pushes) for symmetry in SYMMETRIES)] if made.pushes >= _LIKENESS_PUSHES else []
    return [twin_key(made.level), *ways]
