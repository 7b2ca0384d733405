"""Runs a long job for a command: limit options, a progress bar on a terminal, and Ctrl-C as a stop."""

import logging
import mmap
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click

from engine.jobs import MAX_THREADS, Job, Limits, Progress, Result, notices
from tui.cli.output import Command, complain, console

_REFRESH_SECONDS = 0.1

# A line of text, and the share done if it is known.
Description = tuple[str, float | None]


def _seconds(text: str) -> float:
    seconds: float = click.FLOAT(text)
    if not seconds > 0:
        raise click.BadParameter(f"{text} is not a time above zero.")
    return seconds


seconds_option = partial(click.option, "--time-limit", type=_seconds, metavar="S")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_THREADS), metavar="N", help="Cores to use.  [default: all]"
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster whose scheduler is at HOST:PORT."
)


def time_limit_option(default: float) -> Callable[[Command], Command]:
    return seconds_option(default=default, help=f"For each level.  [default: {default:g}]")


def pass_limits(command: Command) -> Command:
    """Passes `limits` in place of those of --time-limit, --memory, --jobs and --seed that the command has."""
    fields = {"seconds": "time_limit", "memory_mb": "memory", "threads": "jobs", "seed": "seed"}

    @wraps(command)
    def with_limits(**given: Any) -> int:
        limits = Limits(**{field: given.pop(option, None) for field, option in fields.items()})
        return command(limits=limits, **given)

    return with_limits


def run_job(job: Job[Progress, Result], describe: Callable[[Progress], Description]) -> Result:
    """Ctrl-C stops the job, which still returns what it found.

    The job's memory limit is the whole command's, so what the command holds already counts against it.
    """
    job.limits = job.limits.in_process_of(_resident_bytes())
    with interrupt_stops(job), _show_notices(), progress_bar() as show, ThreadPoolExecutor(1) as pool:
        future = pool.submit(job.run)
        while not wait([future], _REFRESH_SECONDS).done:
            if show:
                show(describe(job.progress))
        return future.result()


def _resident_bytes() -> int:
    """0 where the system does not tell."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    except OSError:
        return 0


class _Complaints(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


@contextmanager
def _show_notices() -> Iterator[None]:
    """Unlike progress, they go to standard error wherever that leads."""
    notices.addHandler(handler := _Complaints())
    try:
        yield
    finally:
        notices.removeHandler(handler)


@contextmanager
def interrupt_stops(job: Job[Progress, Result]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, lambda *_: job.stop())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def progress_bar() -> Iterator[Callable[[Description], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress

    columns = progress.BarColumn(20), progress.TextColumn("{task.description}", markup=False)
    terminal = console(stderr=True)
    terminal.soft_wrap = True  # lines printed above the bar keep their length
    with progress.Progress(
        *columns,
        console=terminal,
        transient=True,
        auto_refresh=False,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=None)

        def show(description: Description) -> None:
            text, share = description
            total = None if share is None else 1
            bar.update(task, description=text, total=total, completed=share or 0, refresh=True)

        yield show
