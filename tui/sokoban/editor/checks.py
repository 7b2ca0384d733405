"""What is known about the drawing: its problems and deadlocks as it changes, and the solver's verdict."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from engine.jobs import Limits
from engine.sokoban import Analysis, Analyzer, Level, SolveProgress, SolveResult, Square, Status
from engine.text import plural, printable
from tui.sokoban.board.scene import Tile, marks_of
from tui.sokoban.editor.rating_line import RatingLine
from tui.sokoban.editor.twin_warning import TwinWarning
from tui.widgets.job_runner import JobRunner
from tui.wording.sokoban import result_text

# An ordinary level is analysed on the spot, so that the marks never blink.
_FRAME_SECONDS = 0.02
_ORDINARY_SQUARES = 2500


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
