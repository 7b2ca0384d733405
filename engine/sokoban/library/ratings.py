"""The job that rates the levels which the library lists, and keeps the ratings in the index."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.jobs import Job, Limits
from engine.sokoban.design.rating.rater import BRIEF, Rater
from engine.sokoban.library.index import LevelIndex
from engine.sokoban.library.query import Query
from engine.sokoban.results import Status


@dataclass(frozen=True)
class RatingProgress:
    done: int = 0
    total: int = 0  # levels that had not been tried


class LibraryRater(Job[RatingProgress, None]):
    """Levels with few boxes go first, since they are quick. One that stays unsolved is not tried again."""

    progress = RatingProgress()

    def __init__(self, index: LevelIndex, sources: Collection[str], query: Query) -> None:
        super().__init__(Limits())
        self._index, self._sources, self._query = index, sources, query

    def _work(self) -> None:
        due = self._index.unrated(self._sources, self._query)
        for done, level in enumerate(due):
            self.progress = RatingProgress(done, len(due))
            board = self._index.board(level)
            rating = self._run_inner(Rater(board, limits=BRIEF))
            if self._checkpoint():
                return
            if rating.status is not Status.STOPPED and not board.problems:  # it may have left the index
                self._index.put_rating(board, rating.difficulty, proven=rating.proven)
