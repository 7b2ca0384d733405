"""The job that proves which boards are best."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from engine.jobs import Ending, Limits
from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem, ProblemOptions, as_problem, distinct_boards
from engine.ruzzle.proof.class_job import ClassJob, with_near_ties
from engine.ruzzle.proof.classes import Classes, choose_buckets
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal import Journal, open_journal, own_path
from engine.ruzzle.proof.parts import Part, checked_part, deal
from engine.ruzzle.words.lexicon import Lexicon


@dataclass(frozen=True, kw_only=True)
class ProofProgress:
    value: int = 0  # the threshold: the best found so far
    boards: tuple[Board, ...] = ()  # those with that value, up to symmetry, in alphabetical order
    more_boards: bool = False  # there are too many to list
    first_threshold: int | None = None  # the optimizer's; None while it runs. `value` may rise above it
    classes: int = 0
    closed: int = 0
    resumed: int = 0  # of the closed classes, those that the journal had
    seconds: float = 0.0
    seconds_left: float | None = None
    part: tuple[int, int] | None = None  # such as (3, 8); then only its classes are counted

    @property
    def share(self) -> float:
        return self.closed / self.classes if self.classes else 0.0


@dataclass(frozen=True, kw_only=True)
class ProofResult(ProofProgress):
    proven: bool  # every class is accounted for, and no letter was left out
    ending: Ending
    left_out: str = ""  # letters of the list that were not tried; see `BoardProblem`


class Prover(ClassJob[ProofProgress, ProofResult]):
    """It resumes from its journal. Without one given, it keeps its own in the data folder.

    With `part`, such as (3, 8), it closes only that share of the classes, and so proves nothing alone.
    """

    def __init__(
        self,
        lexicon: Lexicon | BoardProblem,
        *,
        journal: Path | None = None,
        fresh: bool = False,
        part: Part | None = None,
        scheduler: str | None = None,
        limits: Limits | None = None,
        **options: Unpack[ProblemOptions],
    ) -> None:
        problem = as_problem(lexicon, options, size=(3, 3))
        super().__init__(problem, scheduler, limits)
        self._part = None if part is None else checked_part(part)
        self.journal = Path(journal) if journal else own_path(problem, self._part)
        self._fresh = fresh
        self._progress = ProofProgress(part=self._part)
        self._best = BestBoards(0)

    @property
    def progress(self) -> ProofProgress:
        return replace(self._progress, seconds=self.seconds)

    def _work(self) -> ProofResult:
        buckets = choose_buckets(self._context.pairs, self._context.space)
        with open_journal(self.journal, self.problem, buckets, fresh=self._fresh) as journal:
            return self._prove(journal)

    def _prove(self, journal: Journal) -> ProofResult:
        classes = Classes(journal.buckets, self._context.space.symmetries)
        share: Iterable[int] = classes  # those of a whole proof may be too many to list
        count = classes.count
        includes: Callable[[int], bool] = classes.includes
        if self._part:
            which, parts = self._part
            if (dealt := deal(classes, self.problem.size, parts, self._must_end)) is None:
                return self._result(finished=False)
            share = [number for number, part in dealt.items() if part == which]
            count, includes = len(share), set(share).__contains__
            del dealt  # it can have millions of classes
            journal.name_part(self._part)
        found = journal.best.join(self._first_best())
        self._best = best = with_near_ties(found, self.problem, self._must_end)
        if best != journal.best:
            journal.add(None, best)
        # A class closed at a threshold whose board has been lost since must be closed again.
        closed = {n for n, value in journal.closed.items() if value <= best.threshold and includes(n)}
        self._progress = replace(
            self._progress, first_threshold=best.value, classes=count, resumed=len(closed)
        )
        began = self.seconds
        self._report(len(closed), began)
        wanted = ((n, self._best.threshold) for n in share if n not in closed)  # as each begins
        for number, outcome in self._close(classes, wanted):
            journal.add(number, outcome.best, round(outcome.cpu_seconds, 4))
            closed.add(number)
            if outcome.best.boards:
                self._best = self._best.join(outcome.best)
            self._report(len(closed), began)
        return self._result(finished=len(closed) == count)

    def _result(self, *, finished: bool) -> ProofResult:
        ending = Ending.DONE if finished else self._ending or Ending.STOPPED
        left_out = self.problem.left_out
        proven = finished and not self._part and not left_out
        return ProofResult(**vars(self.progress), proven=proven, ending=ending, left_out=left_out)

    def _report(self, closed: int, began: float) -> None:
        best, left = self._best, self._progress.classes - closed
        self._progress = replace(
            self._progress,
            value=best.value,
            boards=distinct_boards(best.boards, self.problem),
            more_boards=best.more_boards,
            closed=closed,
            seconds_left=(self.seconds - began) / self._done * left if self._done else None,
        )
