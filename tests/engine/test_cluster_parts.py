"""The parts of `engine.jobs.cluster` that need no cluster."""

import pytest

distributed = pytest.importorskip("distributed")

from engine.errors import ClusterError  # noqa: E402
from engine.jobs.cluster.roster import Roster, Versions  # noqa: E402
from engine.jobs.cluster.worker import Gate  # noqa: E402


def worker(threads, status="running"):
    return {"address": f"tcp://{status}", "threads": threads, "status": status, "memory_limit": 1 << 30}


def test_only_running_workers_count_and_an_empty_cluster_still_gets_tasks():
    roster = Roster("here")
    roster.update([worker(3), worker(8, "paused"), worker(8, "closing_gracefully")], 0)
    assert roster.capacity == 6
    roster.update([], 1)
    assert roster.capacity == 2


def test_a_long_wait_is_mentioned_again_and_a_restart_not_at_all(caplog):
    roster = Roster("here")
    for now, workers in [
        (0, []),
        (1, [worker(1)]),
        *((now, []) for now in range(2, 400)),
        (400, [worker(4)]),
    ]:
        roster.update(workers, now)
    assert [message.partition(":")[0] for message in caplog.messages] == [
        "waiting for a worker",
        "waiting for a worker (5 min so far)",
        "going on, with 4 worker threads",
    ]


def test_short_tasks_build_the_backlog_that_grows_an_adaptive_cluster():
    roster = Roster("here")
    roster.update([worker(1)], 0)
    for _ in range(100):
        roster.count_finished()
    roster.update([worker(1)], 10)
    assert roster.capacity == 100
    roster.update([worker(1)], 20)
    assert roster.capacity == 2


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("second", [False, True])
def test_a_task_that_is_alone_shares_with_none(first, second):
    def gets_in(alone):
        try:
            with gate.enter(alone, give_up=lambda: True):
                return True
        except distributed.Reschedule:
            return False

    gate = Gate()
    with gate.enter(first, give_up=lambda: True):
        assert gets_in(second) == (not first and not second)
    assert gets_in(True) and gets_in(False)


def test_another_python_is_refused():
    with pytest.raises(ClusterError, match=r"a worker runs Python 2\.7; it needs 3\."):
        Versions().check("a worker", "2.7.18.final.0", distributed.__version__)
