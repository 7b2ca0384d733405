"""Shortens or proves the listed levels in the background, and says in the top bar how far it has come."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from engine.jobs import Limits
from engine.sokoban import Metric
from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.index import IndexedLevel
from engine.sokoban.library.transfer.rescue import Rescue
from engine.text import plural
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice, Picker
from tui.widgets.tab import PuzzleTab

if TYPE_CHECKING:
    from engine.sokoban.library.improving import Improvement

_SECONDS = 10  # for each level


class Improving(JobRunner):
    count = 0, 0  # the levels done, and due
    work = ""
    revision = 0  # grows whenever the records have changed

    def __init__(self, catalog: Catalog, rescue: Rescue, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._catalog, self._rescue, self._on_change = catalog, rescue, on_change
        self._found = 0, 0

    def offer(self, levels: Sequence[IndexedLevel]) -> None:
        solved = len({level.board for level in levels if level.solved_by})
        if not solved:
            self.notify("No level listed has a solution to start from.")
            return
        choices = [
            Choice((metric, prove), f"{verb} {metric}", f"up to {_SECONDS} s a level")
            for prove, verb in ((False, "Shorten: look for fewer"), (True, "Prove the fewest"))
            for metric in (Metric.MOVES, Metric.PUSHES)
        ]
        Picker(f"{plural(solved, 'solved level')}, in the background", choices).ask(
            partial(self._begin, levels)
        )

    def _begin(self, levels: Sequence[IndexedLevel], choice: tuple[Metric, bool]) -> None:
        from engine.sokoban.library.improving import LibraryImprover  # it loads the solver

        (metric, prove), catalog, limits = choice, self._catalog, Limits(seconds=_SECONDS)
        limits = replace(limits, threads=max(limits.thread_count - 1, 1))  # a core is left for the game
        job = LibraryImprover(
            catalog.store, catalog.index, levels, metric, prove=prove, rescue=self._rescue, limits=limits
        )
        self.work, self._found = "proving" if prove else "shortening", (0, 0)
        self.start(job, partial(self._finished, metric, prove), self._advanced, self._failed)

    def _advanced(self, progress: "Improvement") -> None:
        self._show(progress.done, progress.total)
        if (progress.shorter, progress.proven) != self._found:
            self._found = progress.shorter, progress.proven
            self.revision += 1
            self._on_change()

    def _show(self, done: int, total: int) -> None:
        if (done, total) != self.count:
            self.count = done, total
            self.post_message(
                PuzzleTab.Activity("records", f"{self.work} {done:,}/{total:,}" if total else "")
            )
        self.app.screen.refresh_bindings()  # Stop, or Improve again

    def _finished(self, metric: Metric, prove: bool, result: "Improvement") -> None:
        self._advanced(replace(result, done=0, total=0))
        proven = f", {result.proven:,} newly proven" * prove
        tried = f"{result.done:,} of {plural(result.total, 'level')} tried for {metric}"
        self.notify(f"{tried}: {result.shorter:,} shorter{proven}.", timeout=10)

    def _failed(self, text: str) -> None:
        self._show(0, 0)
        self.notify(
            text, title=f"{self.work.capitalize()} stopped", severity="error", markup=False, timeout=10
        )
