"""What the optimizer reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.jobs import Ending
from engine.ruzzle.board import Board, Square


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
    ending: Ending  # DONE: the target was reached, or `greedy` ran out of patience
    seed: int
    left_out: str = ""  # letters of the list that were not tried; see `BoardProblem`
    required_paths: Mapping[str, tuple[Square, ...]] = field(default_factory=dict, hash=False)  # on `board`
