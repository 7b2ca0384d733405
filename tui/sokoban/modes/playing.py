"""Browsing: the level at its start, with its marks and the constraint model's assignment."""

from dataclasses import replace
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.message import Message

from engine.jobs import Limits
from engine.sokoban import Analysis, Analyzer, Metric, Model, Techniques
from tui.sokoban.desk import Desk
from tui.sokoban.modes.mode import Mode
from tui.sokoban.search_panel import SWITCHES, SearchPanel
from tui.widgets.job_runner import JobRunner
from tui.widgets.picker import Choice, Picker

# An analysis that fits in a frame is done on the spot, so that the marks never blink.
_FRAME_SECONDS = 0.01
_ORDINARY_SQUARES = 2500
_METRICS = [
    Choice(Metric.PUSHES, "Fewest pushes", "proven; slow on large levels"),
    Choice(Metric.MOVES, "Fewest moves", "proven; slower still"),
]


class Browsing(Mode):
    KEYS = [
        Binding("s", "solve", "Solve", tooltip="Solve the level, or replay the solution found"),
        Binding("f", "choose_metric", "Fewest", tooltip="Solve with the fewest pushes or moves"),
        Binding("m", "next_model", "Model", tooltip="Sound, static or ordered model"),
        Binding("escape", "deselect", show=False, tooltip="Put out the light"),
        *(
            Binding(str(key), f"switch('{name}')", show=False, tooltip="Switch a search technique on or off")
            for key, name in enumerate(SWITCHES, 1)
        ),
    ]

    class SolveWanted(Message):
        def __init__(self, optimal: Metric | None) -> None:
            super().__init__()
            self.optimal = optimal

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.model = Model.SOUND
        self.techniques = Techniques()
        self.analysis: Analysis | None = None
        self._search = SearchPanel()
        self._analyst = JobRunner()

    def compose(self) -> ComposeResult:
        yield self._search
        yield self._analyst

    def open_level(self) -> None:
        self._analyse()
        if solved := self.desk.solutions.get(self.desk.level):
            self.desk.show_solution(solved)

    def draw(self) -> None:
        self.desk.draw(self.desk.level.start, self.desk.assignment.rows.selected)

    def action_solve(self) -> None:
        self.post_message(self.SolveWanted(None))

    def action_choose_metric(self) -> None:
        def chosen(metric: Metric | None) -> None:
            if metric:
                self.post_message(self.SolveWanted(metric))

        self.app.push_screen(Picker("Solve with", _METRICS), chosen)

    def action_deselect(self) -> None:
        self.desk.assignment.rows.place_cursor(None)
        self.draw()
        self.desk.stage.board.focus()

    def action_next_model(self) -> None:
        """From a solution, first back to the model that it replaced."""
        if not self.desk.assignment.shows_solution:
            models = list(Model)
            self.model = models[(models.index(self.model) + 1) % len(models)]
        self._analyse()

    def action_switch(self, name: str) -> None:
        self.techniques = replace(self.techniques, **{name: not getattr(self.techniques, name)})
        self._analyse()

    @on(SearchPanel.Switched)
    def _switched(self, message: SearchPanel.Switched) -> None:
        self.action_switch(message.technique)

    def _analyse(self) -> None:
        level = self.desk.level
        analyzer = partial(Analyzer, level, model=self.model, techniques=self.techniques)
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
            self.desk.assignment.show(analysis, self.model, working=self._analyst.busy)
        self._search.show(analysis, self.techniques)
        if self.display:
            self.draw()
