"""Runs one piece of background work at a time, and brings its progress and result to the screen."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from textual import on
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from engine.errors import PuzzleError
from engine.jobs import Job, Progress, Result
from engine.text import printable

_POLL_SECONDS = 0.1


class JobRunner(Widget):
    """An invisible widget. New work abandons the work before it, whose late result is then dropped."""

    DEFAULT_CSS = "JobRunner { display: none; }"

    @dataclass
    class _Finished(Message, bubble=False):
        run_id: int
        deliver: Callable[[], object]

    job: Job[Any, Any] | None = None
    busy = False
    _run_id = 0
    _timer: Timer | None = None

    def start(
        self,
        job: Job[Progress, Result],
        on_result: Callable[[Result], object],
        on_progress: Callable[[Progress], object] | None = None,
        on_error: Callable[[str], object] | None = None,
    ) -> None:
        self.call(job.run, on_result, on_error)
        self.job = job
        if on_progress:
            self._timer = self.set_interval(_POLL_SECONDS, partial(self._poll, job, on_progress))

    def call(
        self,
        work: Callable[[], Result],
        on_result: Callable[[Result], object],
        on_error: Callable[[str], object] | None = None,
    ) -> None:
        """Run a plain function. Without `on_error`, a failure shows as a toast."""
        self.abandon()
        self.busy = True
        run_id, report = self._run_id, on_error or self._toast

        def run() -> None:
            try:
                deliver = partial(on_result, work())
            except Exception as error:
                deliver = partial(report, _describe(error))
            self.post_message(self._Finished(run_id, deliver))

        # A daemon thread, unlike a Textual worker, cannot keep the process alive after quit.
        threading.Thread(target=run, daemon=True).start()

    def after(self, seconds: float, begin: Callable[[], object]) -> None:
        """Rest before beginning new work. To abandon it meanwhile calls it off."""
        self.abandon()
        self._timer = self.set_timer(seconds, begin)

    def stop(self) -> None:
        """Ask the job to end. Its result still arrives."""
        if self.job:
            self.job.stop()

    def abandon(self) -> None:
        """Stop the job and drop its result."""
        self.stop()
        self._run_id += 1
        self.job, self.busy = None, False
        if self._timer:
            self._timer.stop()
            self._timer = None

    def on_unmount(self) -> None:
        self.abandon()

    def _poll(self, job: Job[Progress, Result], on_progress: Callable[[Progress], object]) -> None:
        if job is self.job and self.app.is_running:
            on_progress(job.progress)

    @on(_Finished)
    def _deliver(self, message: _Finished) -> None:
        if message.run_id == self._run_id and self.app.is_running:
            self.abandon()
            message.deliver()

    def _toast(self, text: str) -> None:
        self.notify(text, severity="error", markup=False, timeout=10)


def _describe(error: Exception) -> str:
    if isinstance(error, PuzzleError):
        return printable(str(error))
    if isinstance(error, MemoryError):
        return "Out of memory."
    return printable(f"Unexpected {type(error).__name__}: {error}")
