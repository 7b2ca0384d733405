"""Generating: the editor waits while the generator's best level so far stands on a grid of its own."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from textual.widget import Widget

from engine.errors import PuzzleError
from engine.jobs import Limits, available_cores
from engine.sokoban import Draft, Level, Square
from engine.sokoban.design.generated import figures
from engine.text import plural
from tui.commands import Command
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.editor.canvas import Canvas
from tui.sokoban.modes.mode import Host, JobMode
from tui.widgets.picker import Choice, Picker

if TYPE_CHECKING:
    from engine.sokoban import GeneratedLevel, GenerateProgress, GenerateResult

_TYPED = re.compile(r"\s*([0-9]{1,4})\s*[xX× ]\s*([0-9]{1,4})(?:[\s,]+([0-9]{1,4})?[a-z\s]*)?")
# Back to the editor, with whether the drawing was made harder, and the level or else any reason for none.
Finish = Callable[[bool, "GeneratedLevel | str"], None]


class Dimensions(NamedTuple):
    size: tuple[int, int]
    boxes: int

    def __str__(self) -> str:
        return f"{self.size[0]}x{self.size[1]}, {plural(self.boxes, 'box')}"


_USUAL = Dimensions((8, 8), 3), Dimensions((7, 7), 2), Dimensions((9, 9), 4), Dimensions((8, 8), 6)
Wish = Dimensions | Literal["harder"]


class SizePicker(Picker[Wish]):
    HELP = """Generating

    Choose a line, or type rows x columns and a number of boxes, as in 9x12 4. The size counts the outer
    walls. To keep squares as they are while a drawing is made harder, lock them first with =."""

    def __init__(self, drawing: Level, locked: int, last: Dimensions | None) -> None:
        self._sizes = list(dict.fromkeys(filter(None, (last, *_USUAL))))
        choices = list(map(_new_level, self._sizes))
        if not drawing.problems:
            locks = f"{plural(locked, 'square')} locked" if locked else "= locks squares first"
            choices.insert(0, Choice("harder", "Make this level harder", locks))
        super().__init__("Generate", choices, placeholder="Or type a size and boxes, as in 9x12 4")

    def matching(self, typed: str) -> Sequence[Choice[Wish]]:
        if not (match := _TYPED.fullmatch(typed)):
            return super().matching(typed)
        size = int(match[1]), int(match[2])
        return [_new_level(Dimensions(size, int(match[3] or self._sizes[0].boxes)))]


def _new_level(dimensions: Dimensions) -> Choice[Wish]:
    return Choice(dimensions, f"A new level: {dimensions}")


class _Preview(Canvas):
    HELP = """The generator

    It changes walls and goals, and tries every start for each. The grid shows the most interesting level so
    far, by its pushes, box lines and box changes. Each has a solution. The search goes on until you accept
    the level or discard it; your drawing is untouched meanwhile."""

    cursor_shown = False

    def move_to(self, square: Square) -> None:
        self.refresh()


class Generating(JobMode):
    LEAVES_LEVEL = False
    SIDE_NEED = SideNeed.FULL

    _finish: Callable[["GeneratedLevel | str"], None]
    _last: Dimensions | None = None
    best: "GeneratedLevel | None" = None
    _found_at = 0.0
    _accepted = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.preview = _Preview(self)

    def on_mount(self) -> None:
        self.view.add_substitute(self.preview)

    def commands(self) -> Iterator[Command]:
        if self.best:
            yield Command("Accept", "enter", "Stop, and put this level in the editor", self.accept, footer=1)
        name = "Resume" if self._paused else "Pause"
        yield Command(name, "space", "Pause or resume the search", self.toggle_pause, footer=2)
        yield Command(
            "Discard", "escape", "Stop, and go back to the drawing", lambda: self._finish(""), footer=1
        )

    def ask(
        self, drawing: Level, locked: frozenset[Square], finish: Finish, say: Callable[[str], None]
    ) -> None:
        """`say` tells why a wish cannot be met."""
        self._on_finish = finish
        SizePicker(drawing, len(locked), self._last).ask(partial(self._start, drawing, locked, say))

    def _start(
        self, drawing: Level, locked: frozenset[Square], say: Callable[[str], None], wish: Wish
    ) -> None:
        from engine.sokoban import Generator  # the first screen need not wait for it

        limits = Limits(threads=max(available_cores() - 1, 1))  # a core is left to the screen
        try:
            if isinstance(wish, Dimensions):
                generator, self._last = Generator(*wish, limits=limits), wish
                title, drawing, locked = f"Generating {wish}", Level(()), frozenset()
            else:
                generator = Generator(start=drawing, locked=locked, avoid=[drawing], limits=limits)
                title = "Making it harder"
        except PuzzleError as error:
            say(f"Cannot generate: {error}.")
            return
        self.host.enter(Generating)
        self._finish, self.best, self._accepted = partial(self._on_finish, wish == "harder"), None, False
        self.panel.begin("Generator")
        self.preview.border_title, self.preview.locked = title, locked
        self.preview.show(Draft(drawing), {})
        self.view.substitute(self.preview, shown=True)
        self.panel.start(generator, self._ended, self._show, self._finish)
        self._show(generator.progress)

    def accept(self) -> None:
        """The level comes with the job's result, once it is tidied."""
        self._accepted = True
        self.panel.stop()

    def toggle_pause(self) -> None:
        if job := self.panel.job:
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
        return bool((job := self.panel.job) and job.paused)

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
