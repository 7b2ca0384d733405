"""What proofs, estimates, merges and checks report."""

from dataclasses import dataclass

from engine.jobs import Ending
from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem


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


@dataclass(frozen=True, kw_only=True)
class JournalSummary:
    """What journals say together. Their boards have been scored again."""

    problem: BoardProblem
    value: int
    boards: tuple[Board, ...]
    more_boards: bool
    classes: int
    closed: int
    missing_classes: tuple[int, ...]  # the numbers of up to 1,000
    missing_parts: tuple[tuple[int, int], ...]  # absent or unfinished, if the journals name any

    @property
    def finished(self) -> bool:
        return self.closed == self.classes

    @property
    def left_out(self) -> str:
        return self.problem.left_out

    @property
    def proven(self) -> bool:
        return self.finished and not self.left_out


@dataclass(frozen=True, kw_only=True)
class JournalCheck:
    summary: JournalSummary
    seed: int  # that drew the sample
    samples: int  # classes to close again
    sampled: int = 0
    mismatches: tuple[str, ...] = ()  # a sentence for each class that closed otherwise than its line says
    seconds: float = 0.0
    ending: Ending | None = None  # None while it runs

    @property
    def passed(self) -> bool:
        return self.summary.finished and self.ending is Ending.DONE and not self.mismatches
