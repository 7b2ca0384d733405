"""A pool of workers on a Dask cluster, for `engine.tasks`.

The Dask client lives on a thread of its own, so that no call into it can hold up a stop.
"""

import asyncio
import logging
import pickle
import re
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any
from uuid import uuid4

import cloudpickle
from distributed import Client, KilledWorker

from engine import cluster_worker
from engine.cluster_worker import PREFIX, Delivery, abandoned_deliveries, edition, task_runner
from engine.errors import ClusterError

CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 15.0
NO_WORKERS_SECONDS = 10.0
_CLOSE_SECONDS = 1.0
_WATCH_SECONDS = 0.2
_TASKS_PER_THREAD = 2  # one runs while the next travels

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", re.ASCII)

cloudpickle.register_pickle_by_value(cluster_worker)


class Cluster:
    def __init__(self, work: Callable[..., object], shared: object, address: str) -> None:
        match = _ADDRESS.fullmatch(address.strip())
        if not match or not 0 < int(match[1]) < 1 << 16:
            raise ClusterError(
                f"{address!r} is not a scheduler's address; write HOST:PORT or tcp://HOST:PORT"
            )
        _silence_dask()
        self._address = match[0]
        self._delivery = Delivery(edition(), pickle.dumps((work, shared)))
        self._client: Any = None
        self._threads = 0
        self._failure: ClusterError | None = None
        self._loop = asyncio.new_event_loop()
        self._session = self._loop.create_task(self._attend())
        self._thread = threading.Thread(target=self._serve, name="cluster", daemon=True)
        self._thread.start()

    def capacity(self) -> int:
        if self._failure:
            raise self._failure
        return self._threads * _TASKS_PER_THREAD

    def submit(self, task: object) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(self._compute(pickle.dumps(task)), self._loop)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join(4 * _CLOSE_SECONDS)

    def _serve(self) -> None:
        if hasattr(signal, "pthread_sigmask"):  # a broken connection must not end the process
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
        asyncio.set_event_loop(self._loop)
        self._loop.set_exception_handler(lambda *_: None)
        self._loop.run_forever()
        self._session.cancel()
        self._loop.run_until_complete(self._leave())
        self._loop.close()

    async def _attend(self) -> None:
        try:
            await self._connect()
            async with asyncio.TaskGroup() as group:
                group.create_task(self._deliver())
                group.create_task(self._watch())
        except* ClusterError as errors:
            self._failure = ClusterError(str(errors.exceptions[0]))
        except* Exception:
            self._failure = ClusterError(f"lost the connection to the scheduler at {self._address}")

    async def _connect(self) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                self._client = Client(self._address, asynchronous=True, set_as_default=False)
                await self._client
                versions = {f"the scheduler at {self._address}": await self._client.scheduler.versions()}
        except (OSError, EOFError) as error:
            raise ClusterError(
                f"no Dask scheduler answers at {self._address}; check the address, and that it is running"
            ) from error
        except Exception as error:
            raise ClusterError(f"cannot connect to the scheduler at {self._address}: {error}") from error
        with suppress(TimeoutError):  # a worker that hangs is for the scheduler to drop
            async with asyncio.timeout(CONNECT_SECONDS):
                workers = await self._client.scheduler.broadcast(msg={"op": "versions"}, on_error="ignore")
                versions |= {f"the worker at {address}": found for address, found in workers.items()}
        for machine, found in versions.items():
            _require_same_python(machine, found["host"]["python"])

    async def _deliver(self) -> None:
        # A worker that dies meanwhile fails these calls, but the scheduler still serves the others.
        with suppress(OSError):
            await self._client.register_plugin(self._delivery, name=PREFIX + self._client.id)
        for name in await self._client.run_on_scheduler(abandoned_deliveries):
            with suppress(OSError, ValueError):
                await self._client.unregister_worker_plugin(name)

    async def _watch(self) -> None:
        """Follow the cluster's size, until it has stayed empty or the scheduler is gone."""
        staffed_at = time.monotonic()
        stream = self._client.scheduler_comm
        while not stream.closed():  # Dask would reconnect, but without the tasks
            asking = asyncio.ensure_future(self._client.scheduler.ncores())
            deadline = time.monotonic() + SILENCE_SECONDS
            while not (await asyncio.wait([asking], timeout=_WATCH_SECONDS))[0]:
                if stream.closed() or time.monotonic() > deadline:
                    raise ConnectionError
            self._threads = sum(asking.result().values())
            if self._threads:
                staffed_at = time.monotonic()
            elif time.monotonic() - staffed_at > NO_WORKERS_SECONDS:
                raise ClusterError(
                    f"the cluster has had no workers for {NO_WORKERS_SECONDS:g} s; "
                    f"start one with `dask worker {self._address}`"
                )
            await asyncio.sleep(_WATCH_SECONDS)
        raise ConnectionError

    async def _compute(self, task: bytes) -> object:
        key = PREFIX + uuid4().hex
        try:
            kind, reply = await self._client.submit(task_runner(PREFIX + self._client.id), task, key=key)
        except KilledWorker as error:
            raise ClusterError(
                "workers keep dying under one task; give them more memory, or lower the memory limit"
            ) from error
        except (Exception, asyncio.CancelledError) as error:
            await asyncio.sleep(3 * _WATCH_SECONDS)  # the watch may know the cause
            raise self._failure or ClusterError(
                f"the cluster at {self._address} failed: {error!r}"
            ) from error
        if kind == "unfit":
            raise ClusterError(f"{reply}; install puzzletui {edition()} on every worker, and restart them")
        if kind == "failed":
            raise pickle.loads(reply)
        return pickle.loads(reply)

    async def _leave(self) -> None:
        """Closing the client cancels its tasks."""
        if client := self._client:
            if client.status == "running":
                with suppress(Exception):
                    name = PREFIX + client.id
                    await asyncio.wait_for(client.unregister_worker_plugin(name), _CLOSE_SECONDS)
            await asyncio.wait([asyncio.ensure_future(client.close())], timeout=_CLOSE_SECONDS)
        if rest := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in rest:
                task.cancel()
            await asyncio.wait(rest, timeout=_CLOSE_SECONDS)


def _require_same_python(machine: str, version: str) -> None:
    """Code travels as bytecode, which only the same Python can run."""
    ours, theirs = f"{sys.version_info.major}.{sys.version_info.minor}", ".".join(version.split(".")[:2])
    if theirs != ours:
        raise ClusterError(f"{machine} runs Python {theirs}; it needs {ours}, as on this machine")


def _silence_dask() -> None:
    """Whatever matters is raised as a ClusterError."""
    for name in ("distributed", "distributed.client", "tornado"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module=r"distributed\b")
