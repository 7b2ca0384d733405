"""What the generator reports."""

from dataclasses import dataclass

from engine.jobs import Ending
from engine.sokoban.level import Level
from engine.sokoban.play.counts import count_moves
from engine.sokoban.rules import verify


@dataclass(frozen=True)
class GeneratedLevel:
    level: Level
    solution: str  # replayed
    pushes: int
    moves: int
    proven: bool  # no solution has fewer pushes
    box_lines: int
    box_changes: int


@dataclass(frozen=True)
class GenerateProgress:
    best: GeneratedLevel | None = None  # so far, for the level in the making; it is tidied at the end
    finished: int = 0
    tried: int = 0  # plans: walls and goals, each with all its starts
    seconds: float = 0.0


@dataclass(frozen=True)
class GenerateResult:
    levels: tuple[GeneratedLevel, ...]  # fewer than asked for if it was stopped, or found no new one
    tried: int
    seconds: float
    seed: int
    ending: Ending


def replayed(level: Level, solution: str, proven: bool) -> GeneratedLevel:
    replay = verify(level, solution)
    if not replay.valid:
        raise AssertionError(f"a generated solution does not replay: {replay.problem}")
    moves, pushes, lines, changes = count_moves(replay.solution)
    return GeneratedLevel(level, replay.solution, pushes, moves, proven, lines, changes)
