"""Generating: the editor waits while the generator's best level so far stands on a grid of its own."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.widget import Widget

from engine.sokoban import Draft, Level, Square
from engine.sokoban.design.generated import figures
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.panels.job_panel import JobPanel

if TYPE_CHECKING:
    from engine.sokoban import GeneratedLevel, GenerateProgress, GenerateResult, Generator

# Back to the editor, with the level to take, or else with nothing or the reason why there is none.
Finish = Callable[["GeneratedLevel | str"], None]


class _Preview(Canvas):
    HELP = """The generator

    It changes walls and goals, and tries every start for each. The grid shows the most interesting level so
    far, by its pushes, box lines and box changes. Each has a solution. The search goes on until you accept
    the level or discard it; your drawing is untouched meanwhile."""

    cursor_shown = False

    def move_to(self, square: Square) -> None:
        self.refresh()


class Generating(Mode):
    LEAVES_LEVEL = False
    SIDE_NEED = SideNeed.FULL

    _finish: Finish
    best: "GeneratedLevel | None" = None

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.panel = JobPanel()
        self.preview = _Preview(self.view.board, self)
        self._found_at = 0.0
        self._accepted = False

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        self.view.add_substitute(self.preview)

    def commands(self) -> Iterator[Command]:
        if self.best:
            yield Command("Accept", "enter", "Stop, and put this level in the editor", self.accept, footer=1)
        name = "Resume" if self._paused else "Pause"
        yield Command(name, "space", "Pause or resume the search", self.toggle_pause, footer=2)
        yield Command("Discard", "escape", "Stop, and go back to the drawing", self.discard, footer=1)

    def start(
        self, generator: "Generator", title: str, start: Level, locked: frozenset[Square], finish: Finish
    ) -> None:
        self._finish, self.best, self._accepted = finish, None, False
        self.panel.begin("Generator")
        self.preview.border_title, self.preview.locked = title, locked
        self.preview.show(Draft(start), {})
        self.view.substitute(self.preview, shown=True)
        self.panel.runner.start(generator, self._ended, self._show, finish)
        self._show(generator.progress)

    def accept(self) -> None:
        """The level comes with the job's result, once it is tidied."""
        self._accepted = True
        self.panel.stop()

    def discard(self) -> None:
        self._finish("")

    def toggle_pause(self) -> None:
        if job := self.panel.runner.job:
            (job.resume if job.paused else job.pause)()
            self._show(job.progress)

    def draw(self) -> None:
        """The preview follows the job alone."""

    def home(self) -> Widget:
        return self.preview

    def paste(self, text: str) -> bool:
        self.notify("Accept or discard this level first.")
        return True

    def leave(self) -> None:
        self.panel.abandon()
        self.view.substitute(self.preview, shown=False)

    @property
    def _paused(self) -> bool:
        return bool((job := self.panel.runner.job) and job.paused)

    def _show(self, progress: "GenerateProgress") -> None:
        best, before = progress.best, self.best
        if best and best != before:
            self.best, self._found_at = best, progress.seconds
            self.preview.show(Draft(best.level), {})
            if not before:
                self.refresh_bindings()
        speed = progress.tried / progress.seconds if progress.seconds else 0
        lines = [f"{progress.tried:,} layouts, {speed:,.0f}/s", ""]
        if self.best:
            lines += f"Best, found at {self._found_at:.1f} s:", *figures(self.best)
        else:
            lines.append("No level yet.")
        activity = "Tidying" if self._accepted else "Paused" if self._paused else "Searching"
        self.panel.say(f"{activity}  {progress.seconds:.1f} s", *lines)
        self.panel.tell_top_bar(f"generating {progress.seconds:.0f} s")

    def _ended(self, result: "GenerateResult") -> None:
        self._finish(result.levels[-1] if result.levels else "The generator found no new level.")
