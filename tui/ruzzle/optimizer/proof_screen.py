"""The dialog that proves the best board for the search's goal."""

import os
from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial

from rich.cells import cell_len, chop_cells
from textual import on
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from engine.jobs import Ending
from engine.ruzzle import Board, Estimate, Estimator, ProofProgress, ProofResult, Prover, RankedBoard
from engine.ruzzle.proof.journal import own_path
from engine.ruzzle.proof.ranking import ProvenBest
from engine.text import plural, printable
from tui.commands import Command
from tui.ruzzle.optimizer.goal import Goal
from tui.ruzzle.optimizer.top_boards import TopBoards
from tui.ruzzle.setup import Setup
from tui.theme import stylesheet
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.wording import ruzzle as wording

_FOLDER_CELLS = 130  # two lines of the dialog
_PUBLISHED = "This is puzzletui's published result.\nIts README has the command that checks it."


class Meter(Widget):
    """A bar that shows a share, with or without colour."""

    DEFAULT_CSS = "Meter { height: 1; }"

    _share = 0.0

    def show(self, share: float) -> None:
        self._share = share
        self.refresh()

    def render(self) -> Content:
        filled = int(self._share * self.size.width)
        return Content.assemble(("█" * filled, "$success"), ("░" * (self.size.width - filled), "dim"))


class ProofStatus(Enum):
    """Each with the keys that it offers."""

    WARNED = "c lock tiles · e estimate · s start anyway · esc close"
    RUNNING = "s stop · esc stop and close"
    STOPPED = "s resume · enter load the board · esc close"
    FAILED = "c change the goal · n start anew · esc close"
    FINISHED = "enter load the board · c change the goal · esc close"


class ProofScreen(ModalScreen[Board | Goal | None]):
    """Dismisses with a board to load, with its goal if the user wants to change that, or with None."""

    DEFAULT_CSS = stylesheet(__file__)
    AUTO_FOCUS = "TopBoards"
    HELP = """Proving the best board

    A short search sets a threshold. The allowed boards are then cut into classes, and a class is closed when
    each of its boards is listed or shown to fall short. With all classes closed, no better board exists.
    Closed classes are saved, so a proof goes on where it stopped, even after you quit."""

    status = ProofStatus.WARNED

    def __init__(
        self, setup: Setup, goal: Goal, known: ProvenBest | None, keep: Callable[[ProofResult], None]
    ) -> None:
        super().__init__()
        self._setup, self._goal, self._known, self._keep = setup, goal, known, keep
        self._problem = goal.problem(setup)
        self._unit = goal.objective.unit
        self._warning = wording.size_warning(setup.lexicon, setup.rules, setup.size, goal.constraints)
        self._warning += " In the tab, ctrl+g sets the size." if self._warning else ""
        self._dialog, self._runner = Vertical(classes="dialog"), JobRunner()
        self._claim, self._meter, self._note = Static(), Meter(), Static(id="note")
        self._journal = Static(id="journal")
        self.boards = TopBoards(forgettable=False)
        self.boards.language = setup.rules.language
        self._leave: Callable[[], object] | None = None

    def compose(self) -> ComposeResult:
        setup, goal = self._setup, self._goal
        terms = [f"{setup.rules.game.title()} rules", setup.lexicon.name]
        terms.append(goal.describe_constraints(setup.size, setup.rules.language) or "every tile free")
        with self._dialog as dialog:
            dialog.border_title = "Proof · {}x{} · most {}s".format(*setup.size, self._unit)
            yield Static(Content(printable(" · ".join(terms))), id="question")
            yield from (self._claim, self._meter, self._note, self.boards, self._journal)
        yield self._runner

    def commands(self) -> Iterator[Command]:
        status = self.status
        if status is not ProofStatus.FINISHED:
            yield Command("Prove", "s space f5 f12", "Start, stop or resume the proof", self._toggle_proof)
        if status is ProofStatus.WARNED:
            yield Command("Estimate", "e", "Estimate the cost", self._estimate)
        if status is ProofStatus.FAILED:
            anew = partial(self._start, fresh=True)
            yield Command("Anew", "n", "Discard the saved classes and start anew", anew)
        change_goal = partial(self._close, self._goal)
        yield Command("Goal", "c", "Change the goal: lock tiles, exclude letters", change_goal)
        yield Command("Close", "escape q", "Stop and close", partial(self._close, None))

    def on_mount(self) -> None:
        if self._known:
            self._show_boards(self._known, proven=True)
            self._meter.show(1)
            source = _PUBLISHED if self._known.published else "This was proven earlier."
            self._enter(ProofStatus.FINISHED, f"No better board exists. {source}")
        elif self._warning:
            self._claim.update(Content.styled("This may be out of reach", "bold $warning"))
            self._enter(ProofStatus.WARNED, self._warning)
        else:
            self._start()

    def _toggle_proof(self) -> None:
        if self.status is not ProofStatus.RUNNING:
            self._start()
        elif self._runner.job:
            self._runner.stop()
        else:
            self._runner.abandon()
            self._enter(ProofStatus.STOPPED, "Stopped.")

    def _estimate(self) -> None:
        def show(estimate: Estimate) -> None:
            sampled = f"{estimate.sampled:,} of {plural(estimate.classes, 'class')} sampled"
            waiting = estimate.ending is None and estimate.core_seconds is None
            cost = "Estimating…" if waiting else wording.cost(estimate)
            self._enter(ProofStatus.WARNED, self._warning, "", cost, sampled if estimate.classes else "")

        show(Estimate())
        self._runner.call(
            partial(Estimator, self._problem),
            lambda job: self._runner.start(job, show, show, self._fail),
            self._fail,
        )

    @on(LineList.Chosen)
    def _load(self, message: LineList.Chosen) -> None:
        self._close(self.boards.boards[message.index].board)

    def _close(self, outcome: Board | Goal | None) -> None:
        """A proof gets to finish its journal first, unless the user insists."""
        if self.status is ProofStatus.RUNNING and self._runner.job and not self._leave:
            self._leave = partial(self._close, outcome)
            self._runner.stop()
        elif self.is_current:
            self.dismiss(outcome)

    def _start(self, *, fresh: bool = False) -> None:
        self._runner.call(
            partial(Prover, self._problem, fresh=fresh),
            lambda job: self._runner.start(job, self._finish, self._advance, self._fail),
            self._fail,
        )
        self._advance(ProofProgress())

    def _advance(self, progress: ProofProgress) -> None:
        self._show(progress, ProofStatus.RUNNING, wording.time_left(progress))

    def _finish(self, result: ProofResult) -> None:
        self._keep(result)
        if result.proven:
            self._show(
                result, ProofStatus.FINISHED, f"{wording.span(result.seconds)} · no better board exists"
            )
        elif result.ending is Ending.DONE:
            self._show(result, ProofStatus.FINISHED, wording.span(result.seconds))
        else:
            self._show(result, ProofStatus.STOPPED, "stopped; a better board may exist")
        if self._leave:
            leave, self._leave = self._leave, None
            leave()

    def _fail(self, reason: str) -> None:
        self._leave = None
        self._claim.update(Content.styled("✗ No proof", "bold $error"))
        self._enter(ProofStatus.FAILED, f"{reason[:1].upper()}{reason[1:].rstrip('.')}.")

    def _show(self, progress: ProofProgress, status: ProofStatus, remark: str) -> None:
        best = ProvenBest(progress.value, progress.boards, progress.more_boards)
        self._show_boards(best, proven=isinstance(progress, ProofResult) and progress.proven)
        self._meter.show(progress.share)
        if progress.first_threshold is None and status is ProofStatus.RUNNING:
            course = "Searching for a threshold…"
        else:
            parts = wording.share_closed(progress) if progress.classes else "No class closed", remark
            course = " · ".join(filter(None, parts))
        self._enter(status, course, *wording.events(progress, self._unit))

    def _show_boards(self, best: ProvenBest, *, proven: bool) -> None:
        claim = ("✓ Proven best: ", "bold $success") if proven else ("Best found: ", "bold")
        count = f", on {'more than ' * best.more_boards}{plural(len(best.boards), 'board')} up to symmetry"
        value = plural(best.value, self._unit) if best.boards or best.value else "–"
        self._claim.update(Content.assemble(claim, (value, "bold"), count if best.boards else ""))
        ranked = tuple(RankedBoard(board, best.value, 0) for board in best.boards)
        self.boards.show(ranked, best.value if proven else None)

    def _enter(self, status: ProofStatus, *lines: str) -> None:
        self.status, self._dialog.border_subtitle = status, status.value
        self._note.update(Content("\n".join((*lines, self._problem.notice)).rstrip("\n")))
        self._meter.display = self.boards.display = status not in (ProofStatus.WARNED, ProofStatus.FAILED)
        self._show_journal()
        if self.boards.display:
            self.boards.focus()

    def _show_journal(self) -> None:
        path = own_path(self._problem)
        self._journal.display = self.status is ProofStatus.RUNNING or os.path.exists(path)  # noqa: PTH110
        folder = printable(str(path.parent))
        if cell_len(folder) > _FOLDER_CELLS:
            folder = "…" + chop_cells(folder[::-1], _FOLDER_CELLS - 1)[0][::-1]
        self._journal.update(Content(f"Journal: {path.name}, in\n{folder}"))
