"""What a proof and an estimate report."""

from dataclasses import dataclass

from engine.jobs import Ending
from engine.ruzzle.board import Board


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

    @property
    def share(self) -> float:
        return self.closed / self.classes if self.classes else 0.0


@dataclass(frozen=True, kw_only=True)
class ProofResult(ProofProgress):
    proven: bool  # every class is accounted for
    ending: Ending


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
