"""The job that predicts the cost of a proof from a random sample of its classes."""

from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, quantiles
from typing import Unpack

from engine.errors import LimitError
from engine.jobs import Ending, Limits
from engine.ruzzle.problem import BoardProblem, ProblemOptions, as_problem
from engine.ruzzle.proof.class_job import ClassJob
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.words.lexicon import Lexicon

_DEFAULT_SAMPLES = 200
_RESAMPLES = 400


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """The CPU time of a whole proof, with a 95% bootstrap interval. A sample can miss a rare hard class."""

    threshold: int = 0
    classes: int = 0
    sampled: int = 0
    core_seconds: float | None = None  # None until two classes have been sampled
    low: float | None = None
    high: float | None = None
    seconds: float = 0.0
    ending: Ending | None = None  # None while it runs


class Estimator(ClassJob[Estimate, Estimate]):
    """Without a `threshold`, the optimizer finds one. A time limit drops the classes still running."""

    def __init__(
        self,
        lexicon: Lexicon | BoardProblem,
        *,
        threshold: int | None = None,
        samples: int | None = None,
        scheduler: str | None = None,
        limits: Limits | None = None,
        **options: Unpack[ProblemOptions],
    ) -> None:
        problem = as_problem(lexicon, options, size=(3, 3))
        super().__init__(problem, scheduler, limits)
        if threshold is not None and not 0 <= threshold < 2**31:
            raise LimitError(f"a threshold is 0 to {2**31 - 1:,}, not {threshold}")
        if samples is not None and samples < 1:
            raise LimitError(f"an estimate takes at least one sample, not {samples}")
        self._threshold, self._samples = threshold, samples or _DEFAULT_SAMPLES
        self._estimate = Estimate()

    @property
    def progress(self) -> Estimate:
        return replace(self._estimate, seconds=self.seconds)

    def _work(self) -> Estimate:
        context, random = self._context, Random(self.limits.seed)
        classes = Classes(choose_buckets(context.pairs, context.space), context.space.symmetries)
        threshold = self._first_best().value if self._threshold is None else self._threshold
        self._estimate = Estimate(threshold=threshold, classes=classes.count)
        costs: list[float] = []
        numbers = islice(classes.sample(random), min(self._samples, 2**31))
        for _, closed in self._close(classes, ((number, threshold) for number in numbers)):
            costs.append(closed.cpu_seconds)
            self._estimate = replace(self._estimate, sampled=len(costs))
            if len(costs).bit_count() <= 2:  # ever more seldom, since resampling takes a while
                self._extrapolate(costs)
        self._extrapolate(costs)
        return replace(self.progress, ending=self._ending or Ending.DONE)

    def _extrapolate(self, costs: list[float]) -> None:
        classes = self._estimate.classes
        if len(costs) < min(2, classes):
            return
        random, mean = Random(0), fmean(costs)
        cuts = quantiles((fmean(random.choices(costs, k=len(costs))) for _ in range(_RESAMPLES)), n=40)
        doubt = sqrt(1 - len(costs) / classes)  # none is left once every class has been timed
        low, high = (classes * (mean + doubt * (cut - mean)) for cut in (cuts[0], cuts[-1]))
        self._estimate = replace(self._estimate, core_seconds=classes * mean, low=low, high=high)
