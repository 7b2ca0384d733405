"""A panel that runs one of the solver's jobs, and tells its progress and its outcome."""

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import SolveProgress
from engine.text import printable
from tui.widgets.job_runner import JobRunner
from tui.widgets.tab import PuzzleTab
from tui.wording.sokoban import progress_text


class JobPanel(Static, JobRunner):
    DEFAULT_CSS = "JobPanel { min-height: 6; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._said = False, 0

    def begin(self, title: str) -> None:
        self.border_title, self._said = title, (False, 0)

    def abandon(self) -> None:
        super().abandon()
        self.tell_top_bar("")

    def say(self, headline: str, *lines: str, tone: str = "accent") -> None:
        parts = [Content.styled(headline, f"bold ${tone}"), *(Content(printable(line)) for line in lines)]
        # Progress comes ten times a second, too often to lay out the screen and the footer again.
        shape = self.busy, len(lines)
        ticking, self._said = self.busy and shape == self._said, shape
        self.update(Content("\n").join(parts), layout=not ticking)
        if not ticking:
            self.refresh_bindings()

    def say_progress(self, activity: str, progress: SolveProgress, *lines: str) -> None:
        positions, speed, memory = progress_text(progress)
        headline = f"{progress.phase.capitalize()}  {progress.seconds:.1f} s"
        self.say(headline, positions, f"{speed:<17} {memory}", *lines)
        self.tell_top_bar(f"{activity} {progress.seconds:.0f} s")

    def tell_top_bar(self, text: str) -> None:
        # A message bubbles no further than its sender, which would otherwise be the tab.
        self.post_message(PuzzleTab.Activity("sokoban", text).set_sender(self))
