"""One attempt at one level, in a process of its own. It keeps to the API of 0.1.0, so any release runs it."""

import json
import os
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass
from pathlib import Path

import engine
from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import Level, Solver, verify

_POLL_SECONDS = 0.005
_GRACE_SECONDS = 60  # then a solver that overruns its limit is killed


@dataclass(frozen=True, kw_only=True)
class Request:
    seconds: float
    memory_mb: int
    threads: int
    method: str
    optimal: str | None
    first: bool  # stop as soon as there is a solution


@dataclass(frozen=True, kw_only=True)
class Attempt:
    status: str  # the solver's; or late, killed or crashed
    seconds: float
    found: float | None = None  # seconds until the first solution
    solution: str | None = None
    pushes: int | None = None
    moves: int | None = None
    optimal: str | None = None
    nodes: int | None = None


def attempt(build: Path, level: Level, request: Request) -> Attempt:
    """Runs the solver that is built in the folder `build`, and replays its solution here."""
    try:
        child = subprocess.run(
            [sys.executable, __file__],
            input=json.dumps([str(build), level.rows, asdict(request)]),
            env=os.environ | {"PYTHONPATH": str(build)},
            stdout=subprocess.PIPE,
            text=True,
            timeout=request.seconds + _GRACE_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        return Attempt(status="killed", seconds=error.timeout)
    if child.returncode:
        return Attempt(status="crashed", seconds=0)
    result = Attempt(**json.loads(child.stdout))
    if result.solution is not None and (problem := verify(level, result.solution).problem):
        raise PuzzleError(f"{level.title}: the solution from {build} is wrong: {problem}")
    return result


def _solve(level: Level, request: Request) -> Attempt:
    limits = Limits(seconds=request.seconds, memory_mb=request.memory_mb, threads=request.threads, seed=0)
    solver = Solver(level, method=request.method, optimal=request.optimal, limits=limits)
    ended, sightings = threading.Event(), []

    def watch() -> None:
        while not ended.wait(_POLL_SECONDS):
            if (progress := solver.progress).phase == "shortening":
                sightings.append(progress.seconds)
                if request.first:
                    solver.stop()
                return

    threading.Thread(target=watch, daemon=True).start()
    result = solver.run()
    ended.set()
    found = None if result.solution is None else min([*sightings, result.seconds])
    return Attempt(
        status="late" if found is not None and found > request.seconds else result.status,
        found=found,
        **{
            key: getattr(result, key)
            for key in ("seconds", "solution", "pushes", "moves", "optimal", "nodes")
        },
    )


if __name__ == "__main__":
    folder, rows, fields = json.load(sys.stdin)
    if Path(engine.__file__).resolve().parent != Path(folder, "engine").resolve():
        sys.exit(f"the engine comes from {engine.__file__}, not from {folder}")
    print(json.dumps(asdict(_solve(Level(tuple(rows)), Request(**fields)))))
