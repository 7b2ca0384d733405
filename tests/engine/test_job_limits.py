"""Every job heeds its stop flag, its time and its memory, on a large input and with many threads."""

import ast
import gc
import os
import threading
from functools import partial
from pathlib import Path

import pytest

from benchmarks import job_limits
from engine.errors import LimitError
from engine.jobs import PYTHON_MB, Limits
from engine.ruzzle import Prover, Race, load_lexicon
from engine.sokoban import load_collection, solve
from engine.sokoban.design.rating import box_changes
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.kernels.core.maze import Maze
from engine.sokoban.kernels.core.memory import Budget, Memory
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.kernels.exact.trip_search import TripSearch
from engine.storage.files import MEGABYTE

ROOT = Path(__file__).parents[2]
MEGABYTES = 96
SLICES = 12  # that the time limit allows, by a clock that ticks at each checkpoint
# After the end, each thread meets a checkpoint, and so does each job around it.
WINDING_UP = 16
# The time limit is for each level or round, and a generator tidies afterwards.
TIME_LIMITS = {"BatchSolver": 3, "BatchShortener": 3, "BatchRater": 3, "Generator": 2, "SimilarGenerator": 24}


def job_classes():
    """Those in the source that derive from `Job`, but for the ones that only serve as a base."""
    bases = {}
    for path in (*ROOT.glob("engine/**/*.py"), *ROOT.glob("tui/**/*.py")):
        if "class " in (text := path.read_text("utf-8")):
            for node in ast.parse(text).body:
                if isinstance(node, ast.ClassDef):
                    names = (ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases)
                    bases.setdefault(node.name, set()).update(names)
    found = {"Job"}
    while more := {name for name, its in bases.items() if its & found} - found:
        found |= more
    abstract = {"Job", "LevelJob", "LevelBatch", "ClosingJob", "ClassJob"}
    return {name for name in found - abstract if not name.startswith("_")}


def test_every_job_has_a_case():
    assert {case.split()[0] for case in job_limits.CASES} == job_classes()


@pytest.mark.skipif(not job_limits.STATUS.exists(), reason="needs Linux's /proc")
@pytest.mark.parametrize("case", job_limits.CASES)
def test_a_job_keeps_its_limits(case):
    """A slice that runs away exhausts the process's CPU time, which fails the test."""
    kind, runs = case.split()[0], [{"seconds": None, "stop_at": 2}]
    if kind != "LibraryRater":  # it takes no limits
        runs.append({"seconds": SLICES, "tick": 1})
    stopped, *timed = job_limits.measure(case, MEGABYTES, *runs)
    assert stopped["kind"] == kind
    assert stopped["checkpoints"] <= 2 + WINDING_UP + 100 * ("Generator" in kind)  # it still tidies, briefly
    for run in timed:
        assert run["checkpoints"] <= (SLICES + WINDING_UP) * TIME_LIMITS.get(kind, 1)
        assert run["megabytes"] <= MEGABYTES or "asan" in os.environ.get("LD_PRELOAD", "")


@pytest.mark.parametrize("optimal", [None, "pushes", "moves"])
def test_a_finished_solver_leaves_no_tables_for_the_collector(optimal):
    """A batch would pile them up."""
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        level = load_collection("sasquatch7").level(40)
        solve(level, optimal=optimal, limits=Limits(work=20_000, threads=2))
        gc.collect()
        assert not {type(each) for each in gc.garbage if ".kernels." in str(type(each))}
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


def test_growing_tables_leave_room_to_write_the_solution():
    limits = Limits(memory_mb=MEGABYTES, threads=1, work=100_000)  # its tables of distances fill the memory
    assert solve(job_limits.room(150, 600), shorten=False, limits=limits).status == "solved"


def maze():
    return Maze(200, b"\1" * 40_000)  # a little over a megabyte


def test_a_budget_covers_all_blocks_on_all_threads_until_they_are_freed():
    budget, mazes = Budget(5 * MEGABYTE // 2), []
    thread = threading.Thread(target=budget.run, args=[lambda: mazes.append(maze())])
    thread.start()
    thread.join()
    mazes.append(budget.run(maze))
    with pytest.raises(MemoryError):
        budget.run(maze)
    with pytest.raises(MemoryError):
        budget.spend(MEGABYTE)
    maze()  # outside the budget
    mazes.pop()
    mazes.append(budget.run(maze))
    del budget  # blocks may outlive it
    mazes.clear()


def test_an_inner_budget_takes_the_outer_one_s_place_for_a_while():
    def outer():
        Budget(2 * MEGABYTE).run(maze)
        with pytest.raises(MemoryError):
            maze()

    Budget(1).run(outer)


def test_a_slice_of_the_rating_ends_within_a_position():
    level = job_limits.room(90, 250)
    layout = Puzzle(level, level.start).layout
    search = TripSearch(TranspositionTable(layout, Memory()), [layout.player], [], pulling=False)
    for slices in range(1, 4):
        assert not search.advance(1)
        assert search.work < slices * 6_000_000


def test_a_search_that_is_cut_within_positions_finds_the_same(monkeypatch):
    def fewest(layout):
        slices = box_changes.fewest_trips(layout, 10**10)
        while True:
            try:
                next(slices)
            except StopIteration as end:
                return end.value

    level = job_limits.room(40, 2)  # a position takes more than a slice
    layout = Puzzle(level, level.start).layout
    sliced = fewest(layout)
    monkeypatch.setattr(box_changes, "_SLICE", 10**10)
    assert len(sliced.trips) == 2
    assert fewest(layout) == sliced


@pytest.mark.parametrize("job", [partial(Prover, size=(2, 2)), Race])
def test_a_job_that_cannot_fit_names_the_memory_that_it_needs(job):
    with pytest.raises(LimitError, match=r"needs \d+ MB of memory; the limit is 40 MB") as refusal:
        job(load_lexicon(), limits=Limits(memory_mb=40))
    needed = int(str(refusal.value).split("needs ")[1].split()[0])
    job(load_lexicon(), limits=Limits(memory_mb=needed))


def test_what_a_process_holds_already_counts_against_a_limit():
    assert Limits(memory_mb=128).in_process_of((PYTHON_MB + 50) * MEGABYTE).memory_mb == 78
    assert Limits(memory_mb=128).in_process_of(0).memory_mb == 128
    assert Limits(memory_mb=128).in_process_of(500 * MEGABYTE).memory_mb == 1
