"""Shortens or proves stored solutions in bulk. What is found goes into the store as the solver's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine.jobs import Job, Limits
from engine.sokoban.jobs.given import Given
from engine.sokoban.level import Level
from engine.sokoban.library.index import IndexedLevel, LevelIndex
from engine.sokoban.library.records.bests import level_bests
from engine.sokoban.library.records.progress import Progress
from engine.sokoban.library.records.starts import stored_solutions
from engine.sokoban.library.records.table import Finder
from engine.sokoban.library.transfer.rescue import Rescue
from engine.sokoban.results import Metric, SolveResult, Status
from engine.sokoban.search.batch import BatchShortener, BatchSolver
from engine.store import Store

_LEVELS_AT_ONCE = 32  # their solutions are read and replayed only when their turn comes


class StoreKeeper:
    """Both methods take indexes into the levels."""

    def __init__(self, store: Store, levels: Sequence[Level], rescue: Rescue) -> None:
        self._store, self._levels, self._rescue = store, levels, rescue

    def save(self, results: Mapping[int, SolveResult]) -> None:
        for index, result in results.items():
            if result.solution is not None:
                level = self._levels[index]
                Progress(self._store).record(level, result.solution, Finder.SOLVER, optimal=result.optimal)
                self._rescue.keep(level, result.solution, Finder.SOLVER, optimal=result.optimal)

    def has(self, index: int) -> bool:
        return self._store.saved


@dataclass(frozen=True)
class Improvement:
    total: int
    done: int = 0
    shorter: int = 0
    proven: int = 0  # in this run


class LibraryImprover(Job[Improvement, Improvement]):
    """The time limit is for each level. One with no solution is passed over, so as to give none away."""

    def __init__(
        self,
        store: Store,
        index: LevelIndex,
        levels: Sequence[IndexedLevel],
        metric: Metric,
        *,
        prove: bool,
        rescue: Rescue,
        limits: Limits,
    ) -> None:
        super().__init__(replace(limits, seconds=None))
        self._store, self._index, self._rescue, self._each = store, index, rescue, limits
        self._metric, self._prove = metric, prove
        solved = {level.board: level for level in levels if level.solved_by}
        self._due = sorted(solved.values(), key=lambda level: level.boxes)  # the quick ones first
        self._progress = Improvement(len(self._due))

    @property
    def progress(self) -> Improvement:
        return self._progress

    def _work(self) -> Improvement:
        for start in range(0, len(self._due), _LEVELS_AT_ONCE):
            if self._checkpoint():
                break
            listed = self._due[start : start + _LEVELS_AT_ONCE]
            given = self._given(listed)
            self._count(done=len(listed) - len(given))
            self._improve(list(given), list(given.values()))
        return self._progress

    def _given(self, listed: Sequence[IndexedLevel]) -> dict[Level, Given]:
        """Of those that leave something to do."""
        levels = [replace(self._index.board(one), title=one.title, author=one.author) for one in listed]
        return {
            level: Given(solutions)
            for level, bests in zip(levels, level_bests(self._store, levels), strict=True)
            if not (self._prove and bests.fewest(self._metric) is not None)
            and (solutions := stored_solutions(self._store, level, self._metric).all)
        }

    def _improve(self, levels: Sequence[Level], given: Sequence[Given]) -> None:
        metric, keeper = self._metric, StoreKeeper(self._store, levels, self._rescue)

        def save(results: Mapping[int, SolveResult]) -> None:
            for index, result in results.items():
                news = given[index].news(result, metric)
                keeper.save({index: news})
                shorter = given[index].is_beaten_by(news, metric)
                self._count(result.status is not Status.STOPPED, shorter, bool(news.optimal))

        if self._prove:
            known = [each.best for each in given]
            self._run_inner(
                BatchSolver(levels, optimal=metric, known=known, limits=self._each, on_finish=save)
            )
        else:
            starts = [each.solutions for each in given]
            self._run_inner(
                BatchShortener(levels, solutions=starts, metric=metric, limits=self._each, on_finish=save)
            )

    def _count(self, done: int, shorter: int = 0, proven: int = 0) -> None:
        old = self._progress
        self._progress = Improvement(old.total, old.done + done, old.shorter + shorter, old.proven + proven)
