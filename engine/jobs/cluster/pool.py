"""A pool of workers on a Dask cluster, for `engine.jobs.tasks`.

The Dask client lives on a thread of its own, so that no call into it can hold up a stop.
"""

import asyncio
import logging
import pickle
import re
import signal
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker, Security, rpc
from distributed.scheduler import NoWorkerError

from engine.errors import ClusterError, WorkerKilled
from engine.jobs.cluster import ledger, worker
from engine.jobs.cluster.ledger import Ledger, task_key
from engine.jobs.cluster.roster import Roster, Versions
from engine.jobs.cluster.worker import PREFIX, Delivery, abandoned_deliveries, edition, task_runner

CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 15.0
_CLOSE_SECONDS = 1.0
_WATCH_SECONDS = 0.2

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", re.ASCII)

cloudpickle.register_pickle_by_value(ledger)
cloudpickle.register_pickle_by_value(worker)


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
        self._versions = Versions()
        self._roster = Roster(self._address)
        self._numbers = count()
        self._names: dict[int, str] = {}  # of the tasks in flight, by number
        self._recalls: dict[int, asyncio.Future[None]] = {}  # each takes its task back from Dask
        self._killers: set[int] = set()
        self._failure: ClusterError | None = None
        self._loop = asyncio.new_event_loop()
        self._session = self._loop.create_task(self._attend())
        self._thread = threading.Thread(target=self._serve, name="cluster", daemon=True)
        self._thread.start()

    def capacity(self) -> int:
        if self._failure:
            raise self._failure
        return self._roster.capacity

    def submit(self, task: object, name: str) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(self._compute(pickle.dumps(task), name), self._loop)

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

    @property
    def _run(self) -> str:
        return f"{PREFIX}{self._client.id}"

    async def _attend(self) -> None:
        try:
            await self._connect()
            # A failure must show at once, even while the delivery waits for a dead worker.
            await asyncio.gather(self._watch(), self._deliver())
        except ClusterError as error:
            self._failure = error
        except Exception:
            self._failure = self._versions.blame(f"lost the connection to the scheduler at {self._address}")

    async def _connect(self) -> None:
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                # A bare call comes first, since a client of another Dask may fail to connect.
                security = Security().get_connection_args("client")
                async with rpc(self._address, connection_args=security) as scheduler:
                    found = await scheduler.versions()
                self._versions.check(
                    "the scheduler", found["host"]["python"], found["packages"]["distributed"]
                )
                self._client = Client(self._address, asynchronous=True, set_as_default=False)
                await self._client
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._client.register_plugin(Ledger(self._run, self._client.id), name=self._run)
        except ClusterError:
            raise
        except (OSError, EOFError) as error:
            raise self._versions.blame(
                f"no Dask scheduler answers at {self._address}; check the address, and that it is running"
            ) from error
        except Exception as error:
            problem = f"cannot connect to the scheduler at {self._address}"
            raise self._versions.blame(problem, str(error)) from error

    async def _deliver(self) -> None:
        # A worker that dies meanwhile fails these calls, but the scheduler still serves the others.
        with suppress(OSError):
            await self._client.register_plugin(self._delivery, name=self._run)
        for name in await self._client.run_on_scheduler(abandoned_deliveries):
            with suppress(OSError, ValueError):
                await self._client.unregister_worker_plugin(name)

    async def _watch(self) -> None:
        """Follow the workers, until the scheduler is gone."""
        stream = self._client.scheduler_comm
        while not stream.closed():  # Dask would reconnect, but without the tasks
            asking = asyncio.ensure_future(getattr(self._client.scheduler, f"{self._run}-survey")())
            deadline = time.monotonic() + SILENCE_SECONDS
            while not (await asyncio.wait([asking], timeout=_WATCH_SECONDS))[0]:
                if stream.closed() or time.monotonic() > deadline:
                    raise ConnectionError
            self._act_on(asking.result())
            await asyncio.sleep(_WATCH_SECONDS)
        raise ConnectionError

    def _act_on(self, survey: dict[str, Any]) -> None:
        for each in survey["workers"]:
            self._versions.check(f"the worker at {each['address']}", each["python"], each["dask"])
        for loss in survey["lost"]:
            if not loss["version_works"]:
                self._versions.refuse_if_other(f"the worker at {loss['worker']}", loss["dask"])
        self._roster.report_losses(survey["lost"], self._names)
        self._roster.update(survey["workers"], time.monotonic())
        killers = [loss["task"] for loss in survey["lost"] if loss["killer"]]
        self._killers.update(killers)
        for number in [*killers, *survey["stranded"]]:
            if recall := self._recalls.pop(number, None):
                recall.set_result(None)

    async def _compute(self, task: bytes, name: str) -> object:
        number, submissions, answer = next(self._numbers), count(), None
        self._names[number] = name
        while answer is None and number not in self._killers:
            answer = await self._submit(task, number, next(submissions))
        del self._names[number]
        self._roster.count_finished()
        if answer is None:
            raise WorkerKilled(f"{ledger.SHARED_LOSSES + 1} workers died under it, the last with it alone")
        kind, reply = answer
        if kind == "unfit":
            raise ClusterError(f"{reply}; install puzzletui {edition()} on every worker, and restart them")
        if kind == "failed":
            raise pickle.loads(reply)
        return pickle.loads(reply)

    async def _submit(self, task: bytes, number: int, submission: int) -> worker.Reply | None:
        """None if the task is to be submitted again."""
        recall = self._recalls[number] = self._loop.create_future()
        try:
            key = task_key(self._run, number, submission)
            future = self._client.submit(task_runner(self._run), task, key=key)
            answer = asyncio.ensure_future(future)
            await asyncio.wait([answer, recall], return_when=asyncio.FIRST_COMPLETED)
            future.release()
            return None if answer.cancel() else answer.result()
        except KilledWorker:  # Dask has given up on it, but perhaps for another task's doing
            return None
        except (Exception, asyncio.CancelledError) as error:
            await asyncio.sleep(3 * _WATCH_SECONDS)  # the watch may know the cause
            raise self._failure or self._explain(error) from error
        finally:
            self._recalls.pop(number, None)

    def _explain(self, error: BaseException) -> ClusterError:
        if isinstance(error, NoWorkerError):
            return ClusterError(
                f"no worker was ready within the `no-workers-timeout` of the scheduler at {self._address}"
            )
        return self._versions.blame(f"the cluster at {self._address} failed", repr(error))

    async def _leave(self) -> None:
        """Closing the client cancels its tasks."""
        if client := self._client:
            if client.status == "running":
                with suppress(Exception):
                    await asyncio.wait_for(client.unregister_worker_plugin(self._run), _CLOSE_SECONDS)
            await asyncio.wait([asyncio.ensure_future(client.close())], timeout=_CLOSE_SECONDS)
        if rest := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in rest:
                task.cancel()
            await asyncio.wait(rest, timeout=_CLOSE_SECONDS)


def _silence_dask() -> None:
    """Whatever matters is raised as a ClusterError."""
    for name in ("distributed", "distributed.client", "tornado"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module=r"distributed\b")
