"""What is known about the drawing as it changes: its problems, twins and difficulty, and a test's verdict."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget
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


class RatingLine(Vertical):
    DEFAULT_CSS = "RatingLine { height: auto; }"

    def __init__(self) -> None:
        super().__init__()
        self._text, self._runner = Static(), JobRunner()
        self._rest: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._text, self._runner)

    def rate(self, level: Level) -> None:
        self.abandon()
        self._say("Difficulty: …", "dim")
        self._rest = self.set_timer(_REST_SECONDS, partial(self._start, level))

    def abandon(self) -> None:
        if self._rest:
            self._rest.stop()
        self._runner.abandon()
        self._say("")

    def _start(self, level: Level) -> None:
        from engine.sokoban.design.rating.rater import BRIEF, Rater  # not needed for the first screen

        self._runner.start(Rater(level, limits=BRIEF), self._rated, on_error=self._say)

    def _rated(self, rating: "Rating") -> None:
        if rating.difficulty is not None:
            unit = "box change" if rating.difficulty == 1 else "box changes"
            self._say(f"Difficulty: {difficulty_text(rating.difficulty, rating.proven)} {unit}.", "")
        elif rating.status is Status.UNSOLVABLE:
            self._say("✗ It has no solution.", "$error")
        else:
            self._say("Difficulty: unknown; no quick solution.", "dim")

    def _say(self, text: str, style: str = "$error") -> None:
        self._text.update(Content.styled(text, style))
        self.display = bool(text)


class TwinWarning(Widget):
    DEFAULT_CSS = "TwinWarning { height: auto; display: none; }"

    text = ""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._words, self._runner = Static(), JobRunner()
        self._again: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._words, self._runner)

    def check(self, level: Level) -> None:
        """The last warning stays until the answer comes, so that it does not blink."""
        self.abandon()
        if level.problems:
            self._say([])
        else:
            found = partial(self._found, level, self._library.indexing)
            self._runner.call(partial(self._library.twin_names, level), found)

    def abandon(self) -> None:
        self._runner.abandon()
        if self._again:
            self._again.stop()

    def _found(self, level: Level, indexing: bool, names: list[str]) -> None:
        self._say(names)
        if indexing:
            self._again = self.set_timer(_AGAIN_SECONDS, partial(self.check, level))

    def _say(self, names: list[str]) -> None:
        self.text = ""
        if names:
            name = Content(printable(names[0])).truncate(_LONGEST_NAME, ellipsis=True).plain
            more = f" and {len(names) - 1:,} more" if names[1:] else ""
            self.text = f"Duplicates {name}{more}."
            self._words.update(Content.styled(f"! {self.text}", "$warning"))
        self.display = bool(names)


class Checks(Vertical):
    DEFAULT_CSS = "Checks { height: 1fr; padding: 0 1; }"

    def __init__(self, on_marks: Callable[[], None], twins: TwinWarning) -> None:
        super().__init__(classes="panel")
        self.border_title = "Checks"
        self.marks: dict[Square, Tile] = {}
        self._on_marks, self._twins = on_marks, twins
        self._level = Level(())
        self._test, self._findings = Static(), Static()
        self._rating = RatingLine()
        self._analysis_runner, self._test_runner = JobRunner(), JobRunner()

    def compose(self) -> ComposeResult:
        yield from (self._test, self._twins, self._findings, self._rating)
        yield from (self._analysis_runner, self._test_runner)

    @property
    def testing(self) -> bool:
        return self._test_runner.busy

    def check(self, level: Level) -> None:
        self.abandon()
        self._level = level
        self._twins.check(level)
        ordinary = level.width * level.height <= _ORDINARY_SQUARES
        quick = None
        if level.floor and ordinary:
            quick = Analyzer(level, limits=Limits(seconds=_FRAME_SECONDS, work=1)).run()
        if level.floor and not (quick and (quick.problems or quick.deadlocks or quick.assignment)):
            self._analysis_runner.start(Analyzer(level, limits=Limits(work=1)), self._show)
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
        self._test_runner.start(Solver(self._level, limits=Limits()), self._tested, self._testing, self.say)

    def stop(self) -> None:
        self._test_runner.stop()

    def abandon(self) -> None:
        self._analysis_runner.abandon()
        self._test_runner.abandon()
        self._twins.abandon()
        self._rating.abandon()
        self.say("")

    def say(self, text: str, colour: str = "$error") -> None:
        self._test.update(Content.styled(printable(text), f"bold {colour}"))
        self._test.display = bool(text)

    def _testing(self, progress: SolveProgress) -> None:
        self.say(
            f"Testing: {plural(progress.nodes, 'position')}, {progress.seconds:.0f} s. t stops it.", "$accent"
        )

    def _tested(self, result: SolveResult) -> None:
        colours = {Status.SOLVED: "$success", Status.UNSOLVABLE: "$error"}
        self.say(result_text(result), colours.get(result.status, "$warning"))

    def _show(self, analysis: Analysis | None) -> None:
        level = self._level
        # Without a goal every square is dead, which tells nothing.
        self.marks = marks_of(level, analysis) if analysis and level.goals else {}
        lines = [(f"✗ {problem[0].upper()}{problem[1:]}.", "$error") for problem in level.problems]
        if not lines:
            lines.append((f"✓ Playable, with {plural(level.box_count, 'box')}.", "$success"))
        if analysis and level.goals:
            lines += [(f"✗ {deadlock.reason}", "$error") for deadlock in analysis.deadlocks[:2]]
            if not (level.problems or analysis.deadlocks) and analysis.lower_bound is not None:
                bound = analysis.lower_bound
                lines.append((f"At least {plural(bound, 'push')}." if bound else "It starts solved.", ""))
            dead = plural(len(analysis.dead_squares), "dead square")
            lines.append((f"{dead}: a box on one is lost." if analysis.dead_squares else f"{dead}.", "dim"))
        self._findings.update(Content("\n").join(Content.styled(*line) for line in lines))
        self._on_marks()
