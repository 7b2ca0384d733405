"""What runs on a cluster's machines.

This module travels by value, and imports nothing of puzzletui at its top. So the scheduler needs only Dask,
and a worker without puzzletui can say so.
"""

import hashlib
import pickle
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from distributed import Reschedule, WorkerPlugin, get_worker

PREFIX = "puzzletui-"
_DELIVERY_SECONDS = 120

# "done" or "failed" with a pickled outcome or exception, or "unfit" with what is wrong with the worker.
Reply = tuple[str, Any]


@cache
def edition() -> str:
    """The version with a digest of the engine's source, since a proof must not mix two engines."""
    import engine

    folder = Path(engine.__file__).parent
    sources = sorted(path.read_text("utf-8") for path in folder.rglob("[!.]*.py"))
    return f"{engine.__version__} ({hashlib.sha256(''.join(sources).encode()).hexdigest()[:8]})"


class Delivery(WorkerPlugin):  # type: ignore[misc]
    """A run's work function and shared data. The scheduler hands it to each worker once."""

    def __init__(self, wanted_edition: str, pickled: bytes) -> None:
        self._wanted_edition, self._pickled = wanted_edition, pickled
        self._contents: Any = None

    def setup(self, worker: Any) -> None:
        self._lock = threading.Lock()
        self._address = worker.address

    def run(self, task: bytes, give_up: Callable[[], bool]) -> Reply:
        try:
            from engine.cluster_worker import edition as installed_edition

            found = installed_edition()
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
            time.sleep(0.01)
        reply: Reply = delivery.run(task, give_up)
        if gave_up.is_set():
            raise Reschedule  # Dask can revive a cancelled task, and half an answer must not count
        return reply

    return run


def abandoned_deliveries(dask_scheduler: Any) -> list[str]:
    """Those of clients that were killed before they could clear up."""
    names = [name for name in dask_scheduler.worker_plugins if name.startswith(PREFIX)]
    return [name for name in names if name.removeprefix(PREFIX) not in dask_scheduler.clients]
