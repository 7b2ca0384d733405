"""Playing: the level at its start, with its marks and the constraint model's assignment."""

from dataclasses import replace
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from engine.jobs import Limits
from engine.sokoban import Analysis, Analyzer, Model
from tui.sokoban.desk import Desk
from tui.sokoban.modes.mode import Mode
from tui.sokoban.search_panel import SWITCHES, SearchPanel
from tui.widgets.job_runner import JobRunner

# An analysis that fits in a frame is done on the spot, so that the marks never blink.
_FRAME_SECONDS = 0.01
_ORDINARY_SQUARES = 2500


class Playing(Mode):
    KEYS = [
        Binding("m", "next_model", "Model", tooltip="Sound, static or ordered model"),
        Binding("escape", "deselect", show=False, tooltip="Put out the light"),
        *(
            Binding(str(key), f"switch('{name}')", show=False, tooltip="Switch a search technique on or off")
            for key, name in enumerate(SWITCHES, 1)
        ),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analysis: Analysis | None = None
        self._search = SearchPanel()
        self._analyst = JobRunner()

    def compose(self) -> ComposeResult:
        yield self._search
        yield self._analyst

    def resume(self) -> None:
        self._analyse()
        if solved := self.desk.solutions.get(self.desk.level):
            self.desk.show_solution(solved)

    def draw(self) -> None:
        self.desk.draw(self.desk.level.start, self.desk.assignment.rows.selected)

    def action_deselect(self) -> None:
        self.desk.assignment.rows.place_cursor(None)
        self.draw()
        self.desk.stage.board.focus()

    def action_next_model(self) -> None:
        """From a solution, first back to the model that it replaced."""
        if not self.desk.assignment.shows_solution:
            models = list(Model)
            self.desk.model = models[(models.index(self.desk.model) + 1) % len(models)]
        self._analyse()

    def action_switch(self, name: str) -> None:
        self.desk.techniques = replace(
            self.desk.techniques, **{name: not getattr(self.desk.techniques, name)}
        )
        self._analyse()

    @on(SearchPanel.Switched)
    def _switched(self, message: SearchPanel.Switched) -> None:
        self.action_switch(message.technique)

    def _analyse(self) -> None:
        level = self.desk.level
        analyzer = partial(Analyzer, level, model=self.desk.model, techniques=self.desk.techniques)
        ordinary = level.width * level.height <= _ORDINARY_SQUARES
        quick = analyzer(limits=Limits(seconds=_FRAME_SECONDS)).run() if ordinary else None
        self._analyst.abandon()
        if not (quick and (quick.search_finished or quick.problems)):
            self._analyst.start(analyzer(), self._show_analysis, self._show_progress)
        self.desk.assignment.clear()
        self._show_analysis(quick)

    def _show_progress(self, analysis: Analysis | None) -> None:
        if analysis and analysis is not self.analysis:
            self._show_analysis(analysis)

    def _show_analysis(self, analysis: Analysis | None) -> None:
        self.analysis = analysis
        self.desk.mark(analysis)
        if not self.desk.assignment.shows_solution:
            self.desk.assignment.show(analysis, self.desk.model, working=self._analyst.busy)
        self._search.show(analysis, self.desk.techniques)
        if self.display:
            self.draw()


MODES: list[type[Mode]] = [Playing]
