"""Runs other Sokoban solvers on one level, and reads tables of their recorded results."""

import csv
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.sokoban import (
    Collection,
    Level,
    LevelError,
    Metric,
    Snapshot,
    load_collection,
    verify,
    write_collection,
)

_GRACE_SECONDS = 10  # then a peer that overruns its limit is killed
_LEVEL_FILE = "level.sok"

OPTIONS: dict[str, Callable[[int, int], list[str]]] = {
    "festival": lambda seconds, _: ["-time", str(seconds), "-cores", "1", "-out_file", "solution.sok"],
    "yass": lambda seconds, memory_mb: ["-maxtime", str(seconds), "-memory", str(memory_mb), "-prompt", "no"],
}


@dataclass(frozen=True)
class Score:
    """A solved level."""

    seconds: float
    pushes: int


def run_peer(name: str, program: Path, level: Level, seconds: float, memory_mb: int) -> Score | None:
    """The time is that of the whole process. Only a solution that replays counts."""
    elapsed, solutions = _run(
        program, OPTIONS[name](math.ceil(seconds), memory_mb), Level(level.rows), seconds
    )
    return Score(elapsed, min(map(Metric.PUSHES.score, solutions))[0]) if solutions else None


def optimize_with_yass(
    program: Path, level: Level, given: str, metric: Metric, seconds: float, memory_mb: int
) -> str:
    """The best that it writes, or else the given solution."""
    options = [*OPTIONS["yass"](math.ceil(seconds), memory_mb), "-search", "optimize", "-optimize", metric]
    _, solutions = _run(
        program, options, Level(level.rows, snapshots=(Snapshot(given, title="Solution"),)), seconds
    )
    return min([given, *solutions], key=metric.score)


def _run(program: Path, options: list[str], level: Level, seconds: float) -> tuple[float, list[str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / _LEVEL_FILE).write_text(write_collection(Collection((level,))))
        command = [str(program.resolve()), _LEVEL_FILE, *options]
        start = time.perf_counter()
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                command, cwd=folder, input=b"", capture_output=True, timeout=seconds + _GRACE_SECONDS
            )
        elapsed = time.perf_counter() - start
        replays = [verify(level, moves) for path in folder.glob("*.sok") for moves in _solutions(path)]
    return elapsed, [replay.solution for replay in replays if replay.valid]


def recorded_scores(table: Path, set_name: str) -> dict[str, dict[int, Score | None]]:
    """By peer and level, from the columns `set`, `level`, `PEER_seconds` and `PEER_pushes`."""
    scores: dict[str, dict[int, Score | None]] = {}
    with table.open(newline="", encoding="utf-8-sig") as stream:
        for row in csv.DictReader(stream, delimiter="\t"):
            if row["set"] == set_name:
                for peer in (key.removesuffix("_pushes") for key in row if key.endswith("_pushes")):
                    seconds, pushes = row[f"{peer}_seconds"], row[f"{peer}_pushes"]
                    score = Score(float(seconds), int(pushes)) if pushes else None
                    scores.setdefault(peer, {})[int(row["level"])] = score
    return scores


def _solutions(path: Path) -> list[str]:
    try:
        return [moves for level in load_collection(path).levels for moves in level.solutions]
    except LevelError:
        return []
