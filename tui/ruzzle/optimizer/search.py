"""One search for the best board, apart from its thread and its picture."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.ruzzle import DEFAULT_STRATEGY, BoardProblem, OptimizerProgress, RaceProgress, RankedBoard
from engine.ruzzle.proof.ranking import Ranking
from engine.store import Store
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.setup import Setup

_MAX_SAMPLES = 1024
_RACE_START_SECONDS = 1  # until then, a lane that has yet to start would skew the plot's scale


class Sample(NamedTuple):
    seconds: float
    best: int
    current: int
    lanes: tuple[int, ...] = ()  # in a race, the best value that each strategy has found


class History:
    """The course of a search. When full, it drops every other sample and from then on keeps half as many."""

    def __init__(self) -> None:
        self._kept: list[Sample] = []
        self._latest: list[Sample] = []
        self._seen = 0
        self._stride = 1

    @property
    def samples(self) -> list[Sample]:
        return self._kept + self._latest

    def add(self, sample: Sample) -> None:
        if self._seen % self._stride:
            self._latest = [sample]
        else:
            self._latest = []
            self._kept.append(sample)
        self._seen += 1
        if len(self._kept) > _MAX_SAMPLES:
            self._kept = self._kept[::2]
            self._stride *= 2


class SearchStatus(StrEnum):
    IDLE = "idle"
    RUNNING = "running"
    PAUSED = "paused"
    STOPPED = "stopped"
    FINISHED = "finished"


class Search:
    def __init__(self, store: Store) -> None:
        self.status = SearchStatus.IDLE
        self.strategy = DEFAULT_STRATEGY
        self.goal = Goal()
        self.setup: Setup | None = None  # the tab's, but a search from the user's board takes that size
        self.ranking: Ranking | None = None
        self.progress, self.history = OptimizerProgress(), History()
        self._store = store

    @property
    def problem(self) -> BoardProblem | None:
        return self.goal.problem(self.setup) if self.setup else None

    @property
    def size(self) -> tuple[int, int]:
        return self.setup.size if self.setup else (4, 4)

    @property
    def language(self) -> str:
        return self.setup.rules.language if self.setup else "en"

    @property
    def under_way(self) -> bool:
        return self.status in (SearchStatus.RUNNING, SearchStatus.PAUSED)

    @property
    def top_boards(self) -> Sequence[RankedBoard]:
        return self.ranking.boards if self.ranking else ()

    @property
    def proven_value(self) -> int | None:
        return self.ranking.proven.value if self.ranking and self.ranking.proven else None

    @property
    def proof_published(self) -> bool:
        return bool(self.ranking and self.ranking.proven and self.ranking.proven.published)

    def set_problem(self, setup: Setup, goal: Goal) -> None:
        self.setup, self.goal, self.ranking = setup, goal, Ranking(self._store, goal.problem(setup))
        self.clear(SearchStatus.IDLE)

    def clear(self, status: SearchStatus) -> None:
        self.status, self.progress, self.history = status, OptimizerProgress(), History()

    def record(self, progress: OptimizerProgress) -> None:
        lanes = tuple(lane.value for lane in progress.lanes) if isinstance(progress, RaceProgress) else ()
        if progress.board and (all(lanes) or progress.seconds > _RACE_START_SECONDS):
            self.history.add(Sample(progress.seconds, progress.value, progress.current, lanes))
        if self.ranking:
            self.ranking.note(progress)
        self.progress = progress
