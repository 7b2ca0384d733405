"""One attempt at one level, in a process of its own. It keeps to the public API, so a release runs it too."""

import json
import os
import subprocess
import sys
import threading
import time
from dataclasses import asdict, dataclass
from pathlib import Path

import engine
from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.sokoban import Level, Solver, verify

_POLL_SECONDS = 0.02
_GRACE_SECONDS = 60  # then a solver that overruns its limit is killed


@dataclass(frozen=True, kw_only=True)
class Request:
    seconds: float
    memory_mb: int
    threads: int
    seed: int
    cpu: bool  # the seconds are CPU time
    method: str
    optimal: str | None
    first: bool  # stop as soon as there is a solution
    searches: list[str] | None = None


@dataclass(frozen=True, kw_only=True)
class Attempt:
    status: str  # the solver's; or killed or crashed
    seconds: float
    solution: str | None = None
    pushes: int | None = None
    moves: int | None = None
    optimal: str | None = None
    nodes: int | None = None
    finished_by: str | None = None


def attempt(build: Path, level: Level, request: Request) -> Attempt:
    """Runs the solver that is built in the folder `build`, and replays its solution here."""
    try:
        child = subprocess.run(
            [sys.executable, __file__],
            input=json.dumps([str(build), level.rows, asdict(request)]),
            env=os.environ | {"PYTHONPATH": str(build)},
            stdout=subprocess.PIPE,
            text=True,
            timeout=None if request.cpu else request.seconds + _GRACE_SECONDS,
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
    seconds = None if request.cpu else request.seconds
    limits = Limits(seconds=seconds, memory_mb=request.memory_mb, threads=request.threads, seed=request.seed)
    chosen = {"searches": request.searches} if request.searches else {}
    solver = Solver(
        level,
        method=request.method,
        optimal=request.optimal,
        shorten=not request.first,
        limits=limits,
        **chosen,
    )
    began = time.process_time()

    def stop_in_time() -> None:
        while time.process_time() - began < request.seconds:
            time.sleep(_POLL_SECONDS)
        solver.stop()

    if request.cpu:
        threading.Thread(target=stop_in_time, daemon=True).start()
    result = solver.run()
    return Attempt(
        status="timeout" if result.status == "stopped" else result.status,
        seconds=time.process_time() - began if request.cpu else result.seconds,
        **{
            key: getattr(result, key, None)
            for key in ("solution", "pushes", "moves", "optimal", "nodes", "finished_by")
        },
    )


if __name__ == "__main__":
    folder, rows, fields = json.load(sys.stdin)
    if Path(engine.__file__).resolve().parent != Path(folder, "engine").resolve():
        sys.exit(f"the engine comes from {engine.__file__}, not from {folder}")
    print(json.dumps(asdict(_solve(Level(tuple(rows)), Request(**fields)))))
