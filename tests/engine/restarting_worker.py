"""A Dask worker with two threads that restarts as a nanny would, but by forking, which takes no time.

A level titled Killer ends it, and so does class 0 of a proof.
"""

import asyncio
import os
import sys

from distributed import Worker

from engine.jobs.cluster.worker import edition
from engine.ruzzle.proof import class_job
from engine.sokoban.jobs import level_batch
from engine.sokoban.search import batch  # noqa: F401  (loaded once, before the forks)


def dying(function, when):
    return lambda *arguments: os._exit(1) if when(*arguments) else function(*arguments)


async def serve(scheduler):
    async with Worker(scheduler, nthreads=2, host="127.0.0.1", dashboard_address="127.0.0.1:0") as worker:
        await worker.finished()


if __name__ == "__main__":
    level_batch.run_task = dying(level_batch.run_task, lambda task, *_: task.level.title == "Killer")
    class_job.close_class = dying(class_job.close_class, lambda _, task, __: task.number == 0)
    edition()
    parent = os.getppid()
    while os.getppid() == parent:
        if not os.fork():
            try:
                asyncio.run(serve(sys.argv[1]))
            finally:
                os._exit(0)
        os.wait()
