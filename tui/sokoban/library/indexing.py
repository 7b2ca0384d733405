"""Runs the indexer in the background, and says in the top bar how far it has come."""

from engine.sokoban.library.catalog import Catalog
from engine.sokoban.library.indexer import IndexProgress, IndexResult
from engine.text import plural, printable
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab


class Indexing(JobRunner):
    progress = IndexProgress()

    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self._catalog = catalog

    def begin(self) -> None:
        self.start(self._catalog.indexer(), self._finished, self._advanced, self._failed)

    def on_unmount(self) -> None:
        self._catalog.index.file.close()

    def _advanced(self, progress: IndexProgress) -> None:
        if progress != self.progress:
            self.progress = progress
            text = f"indexing {progress.done:,}/{progress.total:,}" if progress.total else ""
            self.post_message(PuzzleTab.Activity("library", text))

    def _finished(self, result: IndexResult) -> None:
        self._advanced(IndexProgress())
        if problems := result.problems:
            many = f"{plural(len(problems), 'file')} could not be read. They end the library's list."
            text = printable(problems[0]) if len(problems) == 1 else many
            self.notify(text, severity="warning", markup=False, timeout=10)

    def _failed(self, text: str) -> None:
        self._advanced(IndexProgress())
        self.notify(text, title="Indexing stopped", severity="error", markup=False, timeout=10)
