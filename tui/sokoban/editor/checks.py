"""What is known about the drawing as it changes: its problems, twins and difficulty, and a test's verdict."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.jobs import Limits
from engine.sokoban import Analysis, Analyzer, Level, SolveProgress, SolveResult, Square, Status
from engine.text import plural, printable
from tui.sokoban.board.scene import Tile, marks_of
from tui.sokoban.library.library import Library
from tui.widgets.job_runner import JobRunner
from tui.wording.sokoban import difficulty_text, result_text

if TYPE_CHECKING:
    from engine.sokoban import Rating

_REST_SECONDS = 0.2
_AGAIN_SECONDS = 0.3  # while the index is still being filled
_LONGEST_NAME = 60
# An ordinary level is analysed on the spot, so that the marks never blink.
_FRAME_SECONDS = 0.02
_ORDINARY_SQUARES = 2500


class _Line(Static, JobRunner):
    """A line of the panel, with the work that fills it. While it has nothing to say it takes no room."""

    def say(self, text: str, style: str = "$error") -> None:
        self.update(Content.styled(printable(text), style))
        self.display = bool(text)


class _RatingLine(_Line):
    """The difficulty, worked out whenever the pen rests."""

    def rate(self, level: Level) -> None:
        self.say("Difficulty: …", "dim")
        self.after(_REST_SECONDS, partial(self._start, level))

    def _start(self, level: Level) -> None:
        from engine.sokoban.design.rating.rater import BRIEF, Rater  # not needed for the first screen

        self.start(Rater(level, limits=BRIEF), self._rated, on_error=self.say)

    def _rated(self, rating: "Rating") -> None:
        if rating.difficulty is not None:
            unit = "box change" if rating.difficulty == 1 else "box changes"
            self.say(f"Difficulty: {difficulty_text(rating.difficulty, rating.proven)} {unit}.", "")
        elif rating.status is Status.UNSOLVABLE:
            self.say("✗ It has no solution.", "$error")
        else:
            self.say("Difficulty: unknown; no quick solution.", "dim")


class _TwinWarning(_Line):
    DEFAULT_CSS = "_TwinWarning { display: none; }"

    text = ""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library

    def check(self, level: Level, original: tuple[str, int] | None) -> None:
        """The last warning stays until the answer comes, so that it does not blink."""
        self.abandon()
        if level.problems:
            self._warn([])
        else:
            found = partial(self._found, level, original, self._library.indexing.busy)
            self.call(partial(self._library.catalog.twin_names, level, but=original), found)

    def _found(
        self, level: Level, original: tuple[str, int] | None, indexing: bool, names: list[str]
    ) -> None:
        self._warn(names)
        if indexing:
            self.after(_AGAIN_SECONDS, partial(self.check, level, original))

    def _warn(self, names: list[str]) -> None:
        self.text = ""
        if names:
            name = Content(printable(names[0])).truncate(_LONGEST_NAME, ellipsis=True).plain
            more = f" and {len(names) - 1:,} more" if names[1:] else ""
            self.text = f"Duplicates {name}{more}."
        self.say(self.text and f"! {self.text}", "$warning")


class Checks(Vertical):
    DEFAULT_CSS = "Checks { height: 1fr; padding: 0 1; }"

    def __init__(self, on_marks: Callable[[], None], library: Library) -> None:
        super().__init__(classes="panel")
        self.border_title = "Checks"
        self.marks: dict[Square, Tile] = {}
        self._on_marks = on_marks
        self._level = Level(())
        self._least_pushes = 0
        self._lines: list[tuple[str, str]] = []  # the findings, each with its style
        self._said = ""
        self.test_line, self.twins, self._findings = _Line(), _TwinWarning(library), _Line()
        self._bound, self._rating = _Line(), _RatingLine()

    def compose(self) -> ComposeResult:
        yield from (self.test_line, self.twins, self._findings, self._bound, self._rating)

    def check(self, level: Level, original: tuple[str, int] | None = None) -> None:
        """`original` is the source and the number of the level of which this is an untouched copy."""
        self.abandon()
        self._level = level
        self.twins.check(level, original)
        ordinary = level.width * level.height <= _ORDINARY_SQUARES
        quick = None
        if level.floor and ordinary:
            quick = Analyzer(level, limits=Limits(seconds=_FRAME_SECONDS, work=1)).run()
        if level.floor and not (quick and (quick.problems or quick.deadlocks or quick.assignment)):
            self._findings.start(Analyzer(level, limits=Limits(work=1)), self._show)
        self._show(quick)
        if not (level.problems or (quick and quick.deadlocks)):
            self._rating.rate(level)

    def test(self) -> None:
        """There is no time limit: the person watching can stop it."""
        from engine.sokoban import Solver  # the first screen need not wait for it

        if self._level.problems:
            self.say("Mend this first, then test it:", "$warning")
            return
        self.say("Testing… t stops it.", "$accent")
        self.test_line.start(Solver(self._level, limits=Limits()), self._tested, self._testing, self.say)

    def abandon(self) -> None:
        for line in (self.test_line, self.twins, self._findings, self._rating):
            line.abandon()
        self._rating.say("")
        self.say("")

    def say(self, text: str, colour: str = "$error") -> None:
        self.test_line.say(text, f"bold {colour}")
        self._said = text.casefold()
        self._show_findings()

    def _show_findings(self) -> None:
        """They give way to what a test, the simplifier or the generator says, since those know better."""
        lines = (line for line in self._lines if line[0].strip("✗ .").casefold() not in self._said)
        self._findings.update(Content("\n").join(Content.styled(*line) for line in lines))
        shown = self._least_pushes and not self.test_line.display
        self._bound.say(f"At least {plural(self._least_pushes, 'push')}." if shown else "", "")

    def _testing(self, progress: SolveProgress) -> None:
        self.say(
            f"Testing: {plural(progress.nodes, 'position')}, {progress.seconds:.0f} s. t stops it.", "$accent"
        )

    def _tested(self, result: SolveResult) -> None:
        colours = {Status.SOLVED: "$success", Status.UNSOLVABLE: "$error"}
        self.say(result_text(result), colours.get(result.status, "$warning"))

    def _show(self, analysis: Analysis | None) -> None:
        level, self._least_pushes = self._level, 0
        # Without a goal every square is dead, which tells nothing.
        self.marks = marks_of(level, analysis) if analysis and level.goals else {}
        lines = [(f"✗ {problem[0].upper()}{problem[1:]}.", "$error") for problem in level.problems]
        if not lines:
            lines.append((f"✓ Playable, with {plural(level.box_count, 'box')}.", "$success"))
        if analysis and level.goals:
            lines += [(f"✗ {deadlock.reason}", "$error") for deadlock in analysis.deadlocks[:2]]
            if not (level.problems or analysis.deadlocks) and analysis.lower_bound is not None:
                self._least_pushes = analysis.lower_bound
                if not analysis.lower_bound:
                    lines.append(("It starts solved.", ""))
            dead = plural(len(analysis.dead_squares), "dead square")
            lines.append((f"{dead}: a box on one is lost." if analysis.dead_squares else f"{dead}.", "dim"))
        self._lines = lines
        self._show_findings()
        self._on_marks()
