import pickle

import pytest

from engine.jobs import Limits
from engine.sokoban import BatchSolver, Solver, SolveResult, Status, read_collection
from engine.sokoban.jobs.level_batch import run_task
from engine.sokoban.search.batch import SolveTask
from tests.engine.sokoban.samples import BROKEN, ENDLESS, LOST, ONE_PUSH, TWO_PUSHES


def levels_of(*boards):
    return read_collection("\n".join(boards)).levels


@pytest.mark.parametrize("threads", [1, 3])
def test_results_come_in_order(threads):
    handed = []
    batch = BatchSolver(
        levels_of(TWO_PUSHES, BROKEN, LOST, ONE_PUSH),
        limits=Limits(threads=threads),
        on_result=lambda *pair: handed.append(pair),
    )
    results = batch.run()
    assert handed == list(enumerate(results))
    assert [result.status for result in results] == ["solved", "invalid", "unsolvable", "solved"]
    assert (results[0].solution, batch.progress.finished, batch.progress.solved) == ("RR", 4, 2)


def test_a_later_level_can_be_saved_while_an_earlier_one_runs():
    batch = BatchSolver(
        levels_of(ENDLESS, ONE_PUSH),
        optimal="moves",
        limits=Limits(seconds=60, threads=2),
        on_finish=lambda _: batch.stop(),
    )
    assert [result.status for result in batch.run()] == [Status.STOPPED, Status.SOLVED]


@pytest.mark.parametrize(
    ("count", "memory_mb", "share"), [(1, 1000, (4, 1000)), (8, 1000, (1, 250)), (8, 100, (4, 100))]
)
def test_threads_and_memory_are_shared(monkeypatch, count, memory_mb, share):
    seen = set()

    def watched(task, limits, run):
        seen.add((limits.threads, limits.memory_mb))
        return run_task(task, limits, run)

    monkeypatch.setattr("engine.sokoban.jobs.level_batch.run_task", watched)
    BatchSolver(levels_of(*[ONE_PUSH] * count), limits=Limits(threads=4, memory_mb=memory_mb)).run()
    assert seen == {share}


@pytest.mark.parametrize(("spent", "status"), [(4, Status.SOLVED), (10, Status.MEMORY)])
def test_a_level_that_outgrows_its_share_gets_all_the_memory_for_its_time_left(monkeypatch, spent, status):
    hungry, small = levels_of(TWO_PUSHES, ONE_PUSH)
    alone, handed = [], []

    def watched(task, limits, run):
        if task.level is hungry and limits.memory_mb < 1000:
            return SolveResult(status=Status.MEMORY, seconds=spent)
        if task.level is hungry:
            alone.append(limits.seconds)
        return run_task(task, limits, run)

    monkeypatch.setattr("engine.sokoban.jobs.level_batch.run_task", watched)
    limits = Limits(seconds=10, threads=2, memory_mb=1000)
    results = BatchSolver([hungry, small], limits=limits, on_result=lambda *pair: handed.append(pair)).run()
    assert handed == list(enumerate(results))
    assert [result.status for result in results] == [status, Status.SOLVED]
    assert (alone, int(results[0].seconds)) == ([6] if spent < 10 else [], spent)


def test_a_task_survives_pickling_even_after_use():
    task, limits = SolveTask(levels_of(TWO_PUSHES)[0]), Limits(threads=1)
    assert run_task(task, limits, Solver.run).solution == "RR"
    assert run_task(pickle.loads(pickle.dumps(task)), limits, Solver.run).solution == "RR"


def test_a_second_try_starts_from_the_first_s_best_and_keeps_its_bound(monkeypatch):
    known = []

    def hungry(task, limits, run):
        known.append(task.known)
        if limits.memory_mb < 1000:
            return SolveResult(status=Status.MEMORY, best_solution="RR", lower_bound=2)
        return SolveResult(status=Status.TIMEOUT, lower_bound=1)

    monkeypatch.setattr("engine.sokoban.jobs.level_batch.run_task", hungry)
    limits = Limits(threads=2, memory_mb=1000)
    results = BatchSolver(levels_of(TWO_PUSHES) * 2, known=["RlrR"] * 2, limits=limits).run()
    assert known == ["RlrR", "RlrR", "RR", "RR"]
    assert {(each.status, each.best_solution, each.lower_bound) for each in results} == {("timeout", "RR", 2)}
