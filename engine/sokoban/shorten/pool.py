"""The best solutions of a level so far, and whether looking for better ones still pays."""

from collections.abc import Iterable

from engine.sokoban.results import Metric

_SIZE = 4


class Pool:
    def __init__(self, metric: Metric, given: Iterable[str]) -> None:
        self.metric = metric
        self.untried = sorted(dict.fromkeys(given), key=metric.score)  # each deserves a search of its own
        self.solutions = self.untried[:1]  # the best first; no two have the same score
        self._rounds = self._last_gain = 0

    @property
    def best(self) -> str:
        return self.solutions[0]

    def end_round(self, found: Iterable[str]) -> None:
        before = self.solutions[:1]
        by_score = {self.metric.score(solution): solution for solution in (*self.solutions, *found)}
        self.solutions = [by_score[score] for score in sorted(by_score)[:_SIZE]]
        self._rounds += 1
        if list(map(self.metric.score, before)) != list(map(self.metric.score, self.solutions[:1])):
            self._last_gain = self._rounds

    def is_settled(self, patience: float) -> bool:
        """After so many rounds with no gain, and as many again as the last gain took."""
        return not self.untried and self._rounds > 2 * self._last_gain + patience
