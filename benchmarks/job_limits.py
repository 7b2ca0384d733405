"""Every kind of job on a large input with 64 threads: its time, its peak memory and its longest slice.

Each runs in a process of its own. Needs Linux. `tests/engine/test_job_limits.py` runs the same cases.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any

from engine import jobs, ruzzle, sokoban
from engine.jobs import Job, Limits
from engine.sokoban import Level
from engine.sokoban.level import board_key

STATUS = Path("/proc/self/status")  # the peak in `getrusage` would include the parent's
THREADS = 64
_MOST_CPU_SECONDS = 30  # then the system ends a job that has run away

AnyJob = Job[Any, Any]


def room(side: int, boxes: int) -> Level:
    """An open one, with its boxes and goals strewn about."""
    rows = [[" "] * (side - 2) for _ in range(side - 2)]
    places = range(1, side - 3, 2)
    for number, place in enumerate(Random(1).sample(range(len(places) ** 2), 2 * boxes)):
        rows[places[place // len(places)]][places[place % len(places)]] = "$."[number % 2]
    rows[0][0] = "@"
    return Level(("#" * side, *(f"#{''.join(row)}#" for row in rows), "#" * side))


def lanes(side: int, boxes: int) -> tuple[Level, str]:
    """An open room in which each box crosses a row of its own, and a solution."""
    far, wall = side - 6, "#" * side
    rows = [f"#{' @'[not row]}${' ' * (far - 1)}.  #" for row in range(boxes)]
    rows += [f"#{' ' * (side - 2)}#"] * (side - 2 - boxes)
    return Level((wall, *rows, wall)), ("l" * far + "d").join(["R" * far] * boxes)


def _hard() -> Level:
    """Small enough for its positions to come fast, and so to fill the memory."""
    return sokoban.load_collection("sasquatch7").level(40)


def _roundabout() -> tuple[Level, str]:
    """Its solution is far from the shortest, so no penalties prove it."""
    level = sokoban.load_collection("sasquatch").level(25)
    return level, sokoban.solve(level, shorten=False, limits=Limits(threads=1)).solution or ""


def _folder() -> Path:
    return Path(tempfile.mkdtemp())


def _level_files() -> str:
    folder = _folder()
    for number in range(64):
        (folder / f"{number}.xsb").write_text("\n".join(room(20 + number % 50, 9).rows))
    return str(folder)


def _solver(side: int, boxes: int, limits: Limits, **options: Any) -> AnyJob:
    return sokoban.Solver(room(side, boxes), limits=limits, **options)


def _shortener(side: int, boxes: int, limits: Limits) -> AnyJob:
    return sokoban.Shortener(*lanes(side, boxes), limits=limits)


def _batch_shortener(limits: Limits) -> AnyJob:
    level, moves = lanes(80, 60)
    return sokoban.BatchShortener([level] * 3, solutions=[[moves]] * 3, limits=limits)


def _batch_rater(limits: Limits) -> AnyJob:
    from engine.sokoban.design.rating.rater import BatchRater

    return BatchRater([room(20, 12)] * 3, lambda *_: None, limits)


def _similar(limits: Limits) -> AnyJob:
    from engine.sokoban.design.similar import Pattern, SimilarGenerator

    return SimilarGenerator(Pattern((10, 10), 6, False, 1, None), limits=limits)


def _indexer(limits: Limits) -> AnyJob:
    from engine.sokoban.library.index import LevelIndex
    from engine.sokoban.library.indexer import Indexer

    job = Indexer(LevelIndex(_folder()), [_level_files()])
    job.limits = limits
    return job


def _library_rater(limits: Limits) -> AnyJob:
    from engine.sokoban.library.index import LevelIndex
    from engine.sokoban.library.indexer import Indexer
    from engine.sokoban.library.query import Query
    from engine.sokoban.library.ratings import LibraryRater

    folder = _folder()
    (file := folder / "rooms.xsb").write_text("\n\n".join("\n".join(room(80, 99 + n).rows) for n in range(9)))
    Indexer(index := LevelIndex(folder / "index"), [str(file)]).run()
    return LibraryRater(index, [str(file)], Query())


def _library_improver(limits: Limits) -> AnyJob:
    from engine.sokoban.library.improving import LibraryImprover
    from engine.sokoban.library.index import IndexEntry, LevelIndex
    from engine.sokoban.library.query import Query
    from engine.sokoban.library.transfer.rescue import Rescue
    from engine.store import Store

    (level, moves), store, index = lanes(80, 60), Store(_folder() / "store"), LevelIndex(_folder() / "index")
    sokoban.Progress(store).record(level, moves, sokoban.Finder.PLAYER)
    index.put("lanes", "", IndexEntry.of(sokoban.Collection((level,))))
    index.mark_solved({board_key(level): sokoban.Finder.PLAYER})
    listed, metric = index.levels("lanes", Query()), sokoban.Metric.MOVES
    return LibraryImprover(store, index, listed, metric, prove=False, rescue=Rescue(store), limits=limits)


def _duplicates(limits: Limits) -> AnyJob:
    from engine.sokoban.library.duplicates import DuplicateFinder

    return DuplicateFinder([_level_files()], limits=limits)


def _list_reading(limits: Limits) -> AnyJob:
    from tui.ruzzle.words.list_controller import ListReading

    def endless(progress: Callable[[str, None], None]) -> None:
        while True:
            progress("reading", None)

    job = ListReading(endless)  # type: ignore[arg-type]
    job.limits = limits
    return job


def _checker(limits: Limits) -> AnyJob:
    lexicon, journal = ruzzle.load_lexicon(), _folder() / "proof.journal"
    ruzzle.Prover(lexicon, size=(2, 2), journal=journal, limits=replace(limits, seconds=None)).run()
    return ruzzle.JournalChecker(journal, lexicon, limits=limits)


def _ruzzle(name: str, limits: Limits, **options: Any) -> AnyJob:
    job: AnyJob = getattr(ruzzle, name)(ruzzle.load_lexicon(), limits=limits, **options)
    return job


# Each name begins with the job's class.
CASES: dict[str, Callable[[Limits], AnyJob]] = {
    "Solver 512x512": partial(_solver, 512, 200),
    "Solver 150x150": partial(_solver, 150, 600),
    "Solver 90x90": partial(_solver, 90, 250),
    "Solver 30x30": partial(_solver, 30, 60),
    "Solver hard": lambda limits: sokoban.Solver(_hard(), limits=limits),
    "Solver hard pushes": lambda limits: sokoban.Solver(_hard(), optimal="pushes", limits=limits),
    "Solver pushes": partial(_solver, 90, 250, optimal="pushes"),
    "Solver moves": partial(_solver, 30, 60, optimal="moves"),
    "Solver astar": partial(_solver, 90, 100, method="astar"),
    "Solver bfs": partial(_solver, 90, 100, method="bfs"),
    "Certifier": lambda limits: sokoban.Certifier(*_roundabout(), limits=limits),
    "BatchSolver": lambda limits: sokoban.BatchSolver([room(90, 250)] * 3, limits=limits),
    "Shortener 400x400": partial(_shortener, 400, 40),
    "Shortener 90x90": partial(_shortener, 90, 80),
    "BatchShortener": _batch_shortener,
    "Reviewer": lambda limits: sokoban.Reviewer(lanes(512, 9)[0], "R" * 500, limits=limits),
    "Analyzer 512x512": lambda limits: sokoban.Analyzer(room(512, 200), limits=limits),
    "Analyzer 200x200": lambda limits: sokoban.Analyzer(room(200, 3000), limits=limits),
    "Analyzer ordered": lambda limits: sokoban.Analyzer(room(200, 90), model="ordered", limits=limits),
    "SearchTracer": lambda limits: sokoban.SearchTracer(room(200, 90), model="ordered", limits=limits),
    "Rater 90x90": lambda limits: sokoban.Rater(room(90, 250), limits=limits),
    "Rater 512x512": lambda limits: sokoban.Rater(room(512, 200), limits=limits),
    "BatchRater": _batch_rater,
    "LibraryImprover": _library_improver,
    "LibraryRater": _library_rater,
    "Simplifier 90x90": lambda limits: sokoban.Simplifier(room(90, 250), limits=limits),
    "Simplifier 512x512": lambda limits: sokoban.Simplifier(room(512, 3), limits=limits),
    "Generator": lambda limits: sokoban.Generator((16, 16), 10, limits=limits),
    "SimilarGenerator": _similar,
    "Indexer": _indexer,
    "DuplicateFinder": _duplicates,
    "Optimizer": partial(_ruzzle, "Optimizer", size=(8, 8)),
    "Race": partial(_ruzzle, "Race", size=(8, 8)),
    "Prover 3x3": lambda limits: _ruzzle("Prover", limits, size=(3, 3), journal=_folder() / "journal"),
    "Prover 5x5": lambda limits: _ruzzle("Prover", limits, size=(5, 5), journal=_folder() / "journal"),
    "Estimator": partial(_ruzzle, "Estimator", size=(4, 4), threshold=1000),
    "JournalChecker": _checker,
    "ListReading": _list_reading,
}


class Watch:
    """Counts the checkpoints of all jobs in this process."""

    def __init__(self) -> None:
        self.checkpoints, self.longest_slice = 0, 0.0
        self.on_checkpoint: Callable[[], object] = lambda: None
        self.last, checkpoint = threading.local(), Job._checkpoint

        def counted(job: AnyJob, work_done: int = 0) -> jobs.Ending | None:
            self.checkpoints += 1
            self.end_slice()
            self.on_checkpoint()
            return checkpoint(job, work_done)

        Job._checkpoint = counted  # type: ignore[assignment,method-assign]

    def end_slice(self) -> None:
        now = time.thread_time()
        self.longest_slice = max(self.longest_slice, now - getattr(self.last, "time", 0.0))
        self.last.time = now

    def run(self, job: AnyJob, stop_at: int | None = None) -> dict[str, Any]:
        self.checkpoints, self.longest_slice, self.last.time = 0, 0.0, time.thread_time()
        self.on_checkpoint = lambda: stop_at is not None and self.checkpoints >= stop_at and job.stop()
        began = time.perf_counter()
        try:
            result = job.run()
        except InterruptedError:
            result = None
        self.end_slice()
        self.on_checkpoint = lambda: None
        return {
            "kind": type(job).__name__,
            "seconds": time.perf_counter() - began,
            "checkpoints": self.checkpoints,
            "slice": self.longest_slice,
            "megabytes": int(STATUS.read_text().split("VmHWM:")[1].split()[0]) / 1024,
            "ending": getattr(result, "status", None) or getattr(result, "ending", None) or "",
        }


def run_here(case: str, megabytes: int, runs: list[dict[str, Any]]) -> None:
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (_MOST_CPU_SECONDS, _MOST_CPU_SECONDS))
    watch, results = Watch(), []
    for run in runs:
        if tick := run.get("tick"):
            jobs.time = SimpleNamespace(perf_counter=lambda tick=tick: tick * watch.checkpoints)  # type: ignore[attr-defined,assignment]
        limits = Limits(seconds=run["seconds"], memory_mb=megabytes, threads=THREADS, seed=1)
        results.append(watch.run(CASES[case](limits), run.get("stop_at")))
    print(json.dumps(results))


def measure(case: str, megabytes: int, *runs: dict[str, Any]) -> list[dict[str, Any]]:
    """Each run has its `seconds`, and may have a checkpoint to `stop_at`.

    With a `tick`, the jobs' clock moves only by so many seconds at each checkpoint.
    """
    program = f"from benchmarks import job_limits; job_limits.run_here{case, megabytes, list(runs)}"
    ruzzle.load_lexicon()  # building its cache is no part of a job
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [sys.executable, "-c", program],
            cwd=Path(__file__).parents[1],
            env=os.environ | {"TMPDIR": scratch},
            stdout=subprocess.PIPE,
            check=True,
        )
    results: list[dict[str, Any]] = json.loads(done.stdout)
    return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help="beginnings of their names")
    parser.add_argument("--time-limit", type=float, default=1)
    parser.add_argument("--memory", type=int, default=96)
    options = parser.parse_args()
    for name in CASES:
        if name.startswith(tuple(options.cases or [""])):
            # The library's rater has limits of its own, for each level.
            run = {"seconds": options.time_limit, "stop_at": 100 if name == "LibraryRater" else None}
            try:
                (got,) = measure(name, options.memory, run)
            except subprocess.CalledProcessError as error:
                print(f"{name:<20}failed with status {error.returncode}", flush=True)
                continue
            figures = "{seconds:6.2f} s {megabytes:5.0f} MB  longest slice {slice:4.2f} s  {ending}"
            print(f"{name:<20}{figures.format(**got)}", flush=True)
