"""What runs on a cluster's workers.

This module travels by value, and imports nothing of puzzletui at its top. So the scheduler needs only Dask,
and a worker without puzzletui can say so.
"""

import asyncio
import hashlib
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from distributed import Reschedule, WorkerPlugin, get_worker

PREFIX = "puzzletui-"
_DELIVERY_SECONDS = 120
_POLL_SECONDS = 0.01

# "done" or "failed" with a pickled outcome or exception, or "unfit" with what is wrong with the worker.
Reply = tuple[str, Any]


@cache
def edition() -> str:
    """The version with a digest of the engine's source, since a proof must not mix two engines."""
    import engine

    folder = Path(engine.__file__).parent
    sources = sorted(path.read_text("utf-8") for path in folder.rglob("[!.]*.py"))
    return f"{engine.__version__} ({hashlib.sha256(''.join(sources).encode()).hexdigest()[:8]})"


class Gate:
    """A readers-writer lock, by which tasks share a worker or one has it alone. That one goes first."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._inside = 0
        self._claims = 0  # of tasks that are alone, or wait to be

    @contextmanager
    def enter(self, alone: bool, give_up: Callable[[], bool]) -> Iterator[None]:
        inside = False
        try:
            with self._changed:
                self._claims += alone
                while self._inside if alone else self._claims:
                    if give_up():
                        raise Reschedule
                    self._changed.wait(_POLL_SECONDS)
                self._inside, inside = self._inside + 1, True
            yield
        finally:
            with self._changed:
                self._inside -= inside
                self._claims -= alone
                self._changed.notify_all()


class Delivery(WorkerPlugin):  # type: ignore[misc]
    """A run's work function and shared data. The scheduler hands it to each worker once."""

    def __init__(self, wanted_edition: str, pickled: bytes) -> None:
        self._wanted_edition, self._pickled = wanted_edition, pickled
        self._contents: Any = None

    def setup(self, worker: Any) -> None:
        self._lock, self.gate = threading.Lock(), Gate()
        self._address = worker.address

    def run(self, task: bytes, give_up: Callable[[], bool]) -> Reply:
        try:
            # The worker's own, and cached: that of the code which it loaded, even if the files have changed.
            from engine.jobs.cluster.worker import edition as installed

            found = installed()
        except ImportError:
            return "unfit", f"the worker at {self._address} cannot import puzzletui"
        if found != self._wanted_edition:
            return "unfit", f"the worker at {self._address} has puzzletui {found}"
        try:
            with self._lock:
                self._contents = self._contents or pickle.loads(self._pickled)
            work, shared = self._contents
            return "done", pickle.dumps(work(shared, pickle.loads(task), give_up))
        except ImportError as error:
            return "unfit", f"the worker at {self._address} cannot load the task ({error})"
        except Exception as error:
            return "failed", pickle.dumps(error)


def task_runner(name: str) -> Callable[[bytes], Reply]:
    """A closure, because Dask would pickle a module's function by its name."""

    def run(task: bytes) -> Reply:
        worker: Any = get_worker()
        state, gave_up = worker.state.tasks[worker.get_current_task()], threading.Event()

        def give_up() -> bool:
            # Dask cancels the tasks of a client that has left, even of one that was killed.
            if state.state == "cancelled" or worker.status.name in ("closing", "closed"):
                gave_up.set()
            return gave_up.is_set()

        deadline = time.monotonic() + _DELIVERY_SECONDS
        while not hasattr(delivery := worker.plugins.get(name), "_address"):
            if give_up():
                raise Reschedule
            if time.monotonic() > deadline:
                return "unfit", f"the worker at {worker.address} did not receive the run's data"
            time.sleep(_POLL_SECONDS)
        for alone in (False, True):
            with delivery.gate.enter(alone, give_up):
                answer = _ask_ledger(worker, name, state.key, alone, give_up)
                if answer == "run":
                    reply: Reply = delivery.run(task, give_up)
                    # Dask can revive a cancelled task; half an answer must not count.
                    if not gave_up.is_set():
                        return reply
            if answer != "alone":
                break
        raise Reschedule

    return run


def _ask_ledger(worker: Any, run: str, key: str, alone: bool, give_up: Callable[[], bool]) -> str:
    """It waits for the answer, so the scheduler knows of the task however soon that kills the worker."""
    call = getattr(worker.scheduler, f"{run}-begin")(key=key, worker=worker.address, alone=alone)
    answer = asyncio.run_coroutine_threadsafe(call, worker.loop.asyncio_loop)
    while not wait([answer], _POLL_SECONDS).done:
        if give_up():
            answer.cancel()
            raise Reschedule
    return "withdrawn" if answer.cancelled() or answer.exception() else str(answer.result())


def abandoned_deliveries(dask_scheduler: Any) -> list[str]:
    """Those of clients that were killed before they could clear up."""
    names = [name for name in dask_scheduler.worker_plugins if name.startswith(PREFIX)]
    return [name for name in names if name.removeprefix(PREFIX) not in dask_scheduler.clients]
