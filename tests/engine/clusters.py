"""A real scheduler and worker processes on loopback, and tasks for them."""

import json
import os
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
        self.file = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", self.file)

    @property
    def address(self):
        until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        return json.loads(self.file.read_text())["address"]

    def _start(self, module, *arguments, path=ROOT):
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{module}", *LOOPBACK, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(path), "DASK_TEMPORARY_DIRECTORY": str(self.folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.processes.append(process)
        return process

    def add_worker(self, path=ROOT):
        self.workers.append(self._start("dask_worker", self.address, "--no-nanny", "--nthreads=1", path=path))

    def kill_worker(self):
        self.workers.pop(0).kill()

    def ask(self, question):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            return question(client)

    def staff(self, count):
        while len(self.workers) < count:
            self.add_worker()
        self.ask(lambda client: until(lambda: len(client.nthreads()) == count))
        return self

    def wait_until_idle(self):
        def busy(dask_worker):
            return len(dask_worker.state.executing)

        self.ask(lambda client: until(lambda: not any(client.run(busy).values())))

    def close(self):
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


def refuse(shared, task, give_up):
    raise LimitError(f"no {task}")
