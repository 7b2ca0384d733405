import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.errors import LimitError
from engine.jobs import Ending, Job, Limits
from engine.ruzzle import Estimator, Optimizer, Prover, Race, load_lexicon
from engine.sokoban import BatchSolver, Solver, read_collection
from tests.engine.sokoban.samples import ENDLESS


class Counter(Job):
    progress = 0

    def _work(self):
        while not (ending := self._checkpoint(self.progress)):
            self.progress += 1
        return ending


def test_a_job_says_why_it_ended():
    counter = Counter(Limits(work=50))
    assert (counter.run(), counter.progress) == (Ending.WORK, 50)
    assert Counter(Limits(seconds=0.001)).run() is Ending.TIME


def test_a_paused_job_does_nothing_and_can_be_stopped():
    counter = Counter(Limits())
    counter.pause()
    threading.Timer(0.05, counter.stop).start()
    assert (counter.run(), counter.progress, counter.seconds) == (Ending.STOPPED, 0, 0)


@pytest.mark.parametrize("limits", [{"seconds": 0}, {"seconds": float("nan")}, {"threads": 10**6}])
def test_senseless_limits_are_refused(limits):
    with pytest.raises(LimitError):
        Limits(**limits)


def level():
    return read_collection(ENDLESS).level(1)


def spy_on(monkeypatch, kind):
    """Counts the slices of work that jobs of this kind begin."""
    slices, checkpoint = [], kind._checkpoint

    def counted(self, *work):
        ending = checkpoint(self, *work)
        slices.append(ending)
        return ending

    monkeypatch.setattr(kind, "_checkpoint", counted)
    return slices


def assert_pauses(job, steps):
    """`steps` grows as the job works."""

    def wait_for_more():
        seen, deadline = len(steps), time.monotonic() + 30
        while len(steps) == seen:
            assert time.monotonic() < deadline and not running.done()
            time.sleep(0.001)

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job.run)
        try:
            wait_for_more()
            job.pause()
            before = len(steps)
            time.sleep(0.25)
            assert len(steps) <= before + 1  # one may have passed its check just then
            job.resume()
            wait_for_more()
            job.pause()
        finally:
            job.stop()
        running.result(30)


@pytest.mark.parametrize("kind", [Prover, Estimator, Race])
def test_a_pause_reaches_the_optimizer_inside(kind, monkeypatch):
    assert_pauses(
        kind(load_lexicon("english"), size=(4, 4), limits=Limits(threads=1)), spy_on(monkeypatch, Optimizer)
    )


def test_a_pause_reaches_the_solver_inside(monkeypatch):
    assert_pauses(
        BatchSolver([level()], optimal="moves", limits=Limits(threads=1)), spy_on(monkeypatch, Solver)
    )


def test_a_pause_reaches_the_class_being_closed(monkeypatch):
    steps = []

    def endless(question, task, cancelled):
        while not cancelled():
            steps.append(task.number)
            time.sleep(0.001)

    monkeypatch.setattr("engine.ruzzle.proof.class_job.close_class", endless)
    assert_pauses(Estimator(load_lexicon("english"), threshold=1, limits=Limits(threads=1)), steps)


def test_an_inner_job_does_not_start_during_a_pause():
    class Outer(Counter):
        def _work(self):
            return self._run_inner(inner)

    inner, outer = Counter(Limits()), Outer(Limits())
    outer.pause()
    threading.Timer(0.05, outer.stop).start()
    assert (outer.run(), inner.progress) == (Ending.STOPPED, 0)
