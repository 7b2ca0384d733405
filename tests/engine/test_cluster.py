import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from engine.errors import ClusterError, LimitError
from engine.jobs import Limits
from engine.jobs.tasks import run_tasks
from engine.ruzzle import Prover, load_lexicon
from engine.sokoban import BatchShortener, BatchSolver, load_collection
from tests.engine.clusters import (
    Counted,
    LoopbackCluster,
    endless,
    pause_one_worker,
    refuse,
    side_by_side,
    square,
    until,
)
from tests.engine.sokoban.samples import ENDLESS, ONE_PUSH

PUZZLETUI = [sys.executable, "-c", "from tui.cli.main import main; main()"]


@pytest.fixture(scope="module")
def running_cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    cluster = LoopbackCluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    cluster.close()


@pytest.fixture
def cluster(running_cluster):
    return running_cluster.staff(2)


@pytest.fixture
def mortal(running_cluster):
    """The cluster with one worker, which comes back when it is killed."""
    if not running_cluster.restarting:
        running_cluster.empty().add_restarting_worker()
    return running_cluster


@pytest.fixture
def no_grace(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("engine.jobs.cluster.roster.GRACE_SECONDS", 0)


@pytest.fixture(params=["threads", "cluster"])
def scheduler(request):
    return request.getfixturevalue("cluster").address if request.param == "cluster" else None


def run(work, shared, tasks, scheduler, must_end=lambda: False, **options):
    return run_tasks(work, shared, tasks, threads=2, scheduler=scheduler, must_end=must_end, **options)


def test_every_task_is_done_once_with_few_in_flight(scheduler, monkeypatch):
    if scheduler:
        monkeypatch.setattr("engine.jobs.cluster.roster.BACKLOG_SECONDS", float("inf"))
    drawn, done = [], []
    for number, (result, _) in run(square, None, (drawn.append(n) or n for n in range(20)), scheduler):
        assert result == number**2
        assert len(drawn) - len(done) <= 4
        done.append(number)
    assert sorted(done) == list(range(20))


def test_giving_up_reaches_a_running_task(scheduler, tmp_path):
    assert not list(run(endless, tmp_path, ["a"], scheduler, (tmp_path / "a.started").exists))
    until((tmp_path / "a.gave-up").exists)


def test_a_task_s_error_is_raised(scheduler):
    with pytest.raises(LimitError, match="no luck"):
        list(run(refuse, None, ["luck"], scheduler))


def test_ctrl_c_keeps_the_output_and_frees_the_workers(cluster, tmp_path):
    source, output = tmp_path / "in.xsb", tmp_path / "out.sok"
    source.write_text("\n".join([ONE_PUSH, ENDLESS]))
    options = ["--optimal=moves", "--time-limit=600", "--json", "--scheduler", cluster.address]
    command = [*PUZZLETUI, "sokoban", "solve", source, "--output", output, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            until(lambda: output.exists() and "Solution" in output.read_text())
        finally:
            process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["solution"], err) == (130, "R", "")
    cluster.wait_until_idle()


def test_solutions_are_shortened_on_the_workers(cluster):
    level, moves = load_collection("microban").level(2), "rlrddLruulDuullddR"
    batch = BatchShortener([level] * 2, solutions=[[], [moves]], metric="moves", scheduler=cluster.address)
    assert [(result.status, result.moves) for result in batch.run()] == [("invalid", None), ("solved", 16)]


def test_a_paused_worker_s_tasks_go_to_another(cluster, tmp_path):
    chosen = cluster.workers[0].pid
    try:
        done = dict(run(pause_one_worker, (tmp_path, chosen), range(4), cluster.address))
    finally:
        cluster.pause(False)
    assert sorted(done) == [0, 1, 2, 3]
    assert list(done.values()).count(chosen) == 1


def test_a_command_waits_for_paused_workers_and_says_so(cluster, cli, caplog, no_grace):
    def resume():
        try:
            until(lambda: "waiting for a worker" in caplog.text)
        finally:
            cluster.pause(False)

    cluster.pause(True)
    with ThreadPoolExecutor() as pool:
        pool.submit(resume)
        status, out, err = cli(
            "sokoban", "solve", "microban", "--level=1", "--json", "--scheduler", cluster.address
        )
    assert (status, json.loads(out)["status"]) == (0, "solved")
    assert err.count("is paused for memory") == 2
    assert "puzzletui: waiting for a worker: all are paused" in err


def test_another_dask_is_named_and_tried(cluster, monkeypatch, caplog):
    import distributed

    def fail(*_, **__):
        raise TypeError("unexpected keyword argument")

    both = f"the scheduler has Dask {distributed.__version__}, and this machine has 1999.1.0"
    monkeypatch.setattr(distributed, "__version__", "1999.1.0")
    assert [result for _, (result, _) in run(square, None, [3], cluster.address)] == [9]
    assert both in caplog.text
    for step in ("Cluster._watch", "Client"):
        monkeypatch.setattr(f"engine.jobs.cluster.pool.{step}", fail)
        with pytest.raises(ClusterError, match=both):
            list(run(square, None, [3], cluster.address))


def test_a_killed_worker_changes_nothing_in_a_batch(cluster):
    def solved(**options):
        limits = Limits(threads=1, seed=1)
        batch = BatchSolver(load_collection("microban").levels[:20], limits=limits, **options)
        return [(result.status, result.solution) for result in batch.run()]

    on_cluster = solved(
        scheduler=cluster.address, on_result=lambda index, _: index == 3 and cluster.kill_worker()
    )
    assert len(cluster.workers) == 1
    assert on_cluster == solved()


def test_a_killed_worker_changes_nothing_in_a_proof(cluster, tmp_path):
    lexicon, limits = load_lexicon("english"), Limits(threads=1, seed=1)
    local = Prover(lexicon, size=(2, 3), journal=tmp_path / "local", limits=limits).run()
    closed_at_the_kill = []

    class Unlucky(Prover):
        def _checkpoint(self, work_done=0):
            if self.progress.closed and not closed_at_the_kill:
                closed_at_the_kill.append(self.progress.closed)
                cluster.kill_worker()
            return super()._checkpoint(work_done)

    journal = tmp_path / "cluster"
    result = Unlucky(lexicon, size=(2, 3), journal=journal, limits=limits, scheduler=cluster.address).run()
    assert closed_at_the_kill[0] < result.classes
    assert result.proven
    assert (result.value, result.boards, result.closed) == (local.value, local.boards, local.closed)


def test_each_worker_unpickles_the_shared_data_once_even_a_late_one(running_cluster, tmp_path):
    cluster, log, answered = running_cluster, tmp_path / "log", []
    cluster.staff(max(len(cluster.workers), 1))
    for _, (_, process) in run(square, Counted(log), count(), cluster.address):
        if not answered:
            cluster.add_worker()
        answered.append(process)
        if all(answered.count(worker.pid) > 2 for worker in cluster.workers):
            break
    assert sorted(map(int, log.read_text().split())) == sorted(worker.pid for worker in cluster.workers)
    while len(cluster.workers) > 2:
        cluster.kill_worker()


def test_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("engine.jobs.cluster.pool.edition", lambda: "9.9")
    with pytest.raises(ClusterError, match=r"worker at tcp://127.* has puzzletui .*install puzzletui 9\.9"):
        list(run(square, None, [1], cluster.address))


def test_an_adaptive_cluster_is_asked_for_its_first_worker(running_cluster, cli, caplog, no_grace):
    def adapt(client):
        try:
            until(lambda: client.sync(client.scheduler.adaptive_target) and "no workers" in caplog.text)
        finally:
            cluster.add_restarting_worker()

    cluster = running_cluster.empty()
    with ThreadPoolExecutor() as pool:
        adapting = pool.submit(cluster.ask, adapt)
        status, out, err = cli(
            "sokoban", "solve", "microban", "--level=1", "--json", "--scheduler", cluster.address
        )
    adapting.result()
    assert (status, json.loads(out)["status"]) == (0, "solved")
    assert "puzzletui: waiting for a worker: the cluster has no workers" in err


def test_a_killer_does_not_take_the_task_beside_it(mortal, tmp_path):
    killers, tasks = [], ["killer", "bystander"]
    done = run(side_by_side, tmp_path, tasks, mortal.address, on_killer=lambda task, _: killers.append(task))
    assert (dict(done), killers) == ({"bystander": "bystander"}, ["killer"])
    assert len(list(tmp_path.glob("killer.*"))) == 3


@pytest.mark.parametrize("command", ["solve", "shorten"])
def test_a_level_that_kills_its_workers_is_named_and_the_rest_finish(mortal, cli, tmp_path, command):
    source = tmp_path / "in.sok"
    titles = ["Unchosen", "First", "Killer", "Last"]
    source.write_text("".join(f"{title}\n\n{ONE_PUSH}\nSolution\nR\n\n" for title in titles))
    status, out, err = cli("sokoban", command, source, "--level=2-4", "--json", "--scheduler", mortal.address)
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, [each["status"] for each in records]) == (1, ["solved", "memory", "solved"])
    assert f"{source}: level 3: {records[1]['problem']}" in err
    assert "3 workers died under it" in records[1]["problem"]


def test_a_class_that_kills_its_workers_stays_open(mortal, tmp_path, caplog):
    def prove(**options):
        limits = Limits(threads=1, seed=1)
        return Prover(
            load_lexicon("english"), size=(2, 2), journal=tmp_path / "journal", limits=limits, **options
        ).run()

    first = prove(scheduler=mortal.address)
    assert (first.proven, first.ending, first.closed) == (False, "memory", first.classes - 1)
    assert "class 0 is not closed" in caplog.text
    second = prove()
    assert (second.proven, second.resumed) == (True, first.closed)


def test_a_worker_of_another_dask_that_dies_at_once_is_no_task_s_fault(mortal, tmp_path, monkeypatch):
    import distributed

    both = rf"the worker at \S+ has Dask {distributed.__version__}, and this machine has 1999"
    monkeypatch.setattr(distributed, "__version__", "1999.1.0")
    monkeypatch.setattr(
        "engine.jobs.cluster.pool._WATCH_SECONDS", 1.5
    )  # all the deaths may fall between two surveys
    with pytest.raises(ClusterError, match=both):
        list(run(side_by_side, tmp_path, ["killer", "bystander"], mortal.address))


def test_a_cluster_that_is_empty_then_unfit_then_dead(tmp_path, no_grace, caplog, capfd):
    cluster = LoopbackCluster(tmp_path)
    try:
        assert not list(run(square, None, [], cluster.address))
        assert not list(run(square, None, [1], cluster.address, lambda: "has no workers" in caplog.text))

        (tmp_path / "engine.py").write_text("raise ImportError")  # hides the installed one
        cluster.add_worker(path=tmp_path)
        with pytest.raises(ClusterError, match="cannot import puzzletui"):
            list(run(square, None, [1], cluster.address))

        def dying():
            os.kill(cluster.scheduler.pid, signal.SIGKILL)
            cluster.scheduler.wait()
            yield 1

        with pytest.raises(ClusterError, match="lost the connection to the scheduler"):
            list(run(square, None, dying(), cluster.address))
    finally:
        cluster.close()
    assert capfd.readouterr() == ("", "")


def test_a_silent_scheduler(cli, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("engine.jobs.cluster.pool.CONNECT_SECONDS", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        status, out, err = cli("sokoban", "solve", "microban", "--scheduler", address)
    assert (status, out) == (2, "")
    assert f"no Dask scheduler answers at {address}" in err


@pytest.mark.parametrize("address", ["", "no address", "127.0.0.1:port", "127.0.0.1:99999", "tcp://"])
def test_a_bad_address(address):
    pytest.importorskip("distributed")
    with pytest.raises(ClusterError, match="write HOST:PORT"):
        list(run(square, None, [1], address))


def test_only_a_scheduler_needs_dask(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "engine.jobs.cluster.pool", raising=False)
    assert cli("sokoban", "solve", "microban", "--level", 1)[0] == 0
    assert [number for number, _ in run(square, None, [3], None)] == [3]
    status, _, err = cli("sokoban", "solve", "microban", "--scheduler", "unused")
    assert status == 2
    assert 'pip install ".[cluster]"' in err
