"""A real scheduler and worker processes on loopback, and tasks for them."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from engine.errors import LimitError

ROOT = Path(__file__).resolve().parents[2]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


class LoopbackCluster:
    def __init__(self, folder):
        self.folder, self.processes, self.workers = folder, [], []
        self.restarting = None
        self.file = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", self.file)

    @property
    def address(self):
        until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        return json.loads(self.file.read_text())["address"]

    def _start(self, module, *arguments, path=ROOT):
        return self._spawn(f"distributed.cli.{module}", *LOOPBACK, *arguments, path=path)

    def _spawn(self, module, *arguments, path=ROOT, **options):
        settings = {
            "PYTHONPATH": str(path),
            "DASK_TEMPORARY_DIRECTORY": str(self.folder),
            "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1",  # so that Dask gives up on innocent tasks
            "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s",  # or a dead worker holds a result for 30 s
        }
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            cwd=self.folder,
            env=os.environ | settings,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **options,
        )
        self.processes.append(process)
        return process

    def add_worker(self, path=ROOT):
        self.workers.append(self._start("dask_worker", self.address, "--no-nanny", "--nthreads=1", path=path))

    def kill_worker(self):
        self.workers.pop(0).kill()

    def add_restarting_worker(self):
        self.restarting = self._spawn("tests.engine.restarting_worker", self.address, start_new_session=True)

    def kill_restarting_worker(self):
        if self.restarting:
            os.killpg(self.restarting.pid, signal.SIGKILL)
            self.restarting = None

    def empty(self):
        while self.workers:
            self.kill_worker()
        return self.staff(0)

    def pause(self, paused):
        """Through Dask's own memory monitor."""

        def set_threshold(dask_worker):
            dask_worker.memory_manager.memory_pause_fraction = 1e-9 if paused else 1

        def settled(client):
            statuses = {each["status"] for each in client.sync(client.scheduler.identity)["workers"].values()}
            return statuses == {"paused" if paused else "running"}

        self.ask(lambda client: (client.run(set_threshold), until(lambda: settled(client))))

    def ask(self, question):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            return question(client)

    def staff(self, count):
        self.kill_restarting_worker()
        while len(self.workers) < count:
            self.add_worker()
        self.ask(lambda client: until(lambda: len(client.nthreads()) == count))
        return self

    def wait_until_idle(self):
        def busy(dask_worker):
            return len(dask_worker.state.executing)

        self.ask(lambda client: until(lambda: not any(client.run(busy).values())))

    def close(self):
        self.kill_restarting_worker()
        for process in self.processes:
            process.kill()
            process.wait()


class Counted:
    """Notes in a file each process that unpickles it."""

    def __init__(self, log):
        self.log = log

    def __setstate__(self, state):
        self.log = state["log"]
        with self.log.open("a") as file:
            print(os.getpid(), file=file)


def square(shared, number, give_up):
    time.sleep(0.01)
    return number * number, os.getpid()


def endless(folder, name, give_up):
    (folder / f"{name}.started").touch()
    until(give_up)
    (folder / f"{name}.gave-up").touch()


def pause_one_worker(shared, number, give_up):
    """The chosen worker pauses under its first task, with its second one waiting behind that."""
    from distributed import get_worker

    (folder, chosen), worker = shared, get_worker()
    if os.getpid() == chosen:
        until(lambda: worker.state.ready)
        worker.memory_manager.memory_pause_fraction = 1e-9
        until(lambda: worker.status.name == "paused")
        (folder / "paused").touch()
    until((folder / "paused").exists)
    return os.getpid()


def side_by_side(folder, name, give_up):
    """In its first two runs, the killer strikes only once the bystander is running beside it."""

    def runs(who):
        return len(list(folder.glob(f"{who}.*")))

    (folder / f"{name}.{os.getpid()}").touch()
    if name == "killer":
        until(lambda: runs("bystander") >= min(runs("killer"), 2))
        os._exit(1)
    if name == "bystander" and runs(name) <= 2:
        until(give_up)
    return name


def refuse(shared, task, give_up):
    raise LimitError(f"no {task}")
