"""The Sokoban tab: which level is open, how it is analysed, and the keys that change either."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from engine.jobs import Limits
from engine.sokoban import (
    Analysis,
    Analyzer,
    Collection,
    Level,
    Model,
    Square,
    Techniques,
    bundled_collections,
    load_collection,
)
from engine.text import printable
from tui.sokoban.assignment import AssignmentPanel
from tui.sokoban.level_list import LevelList
from tui.sokoban.level_picker import LevelPicker
from tui.sokoban.scene import Scene, Tile, lights_of, marks_of
from tui.sokoban.search_panel import SWITCHES, SearchPanel
from tui.sokoban.stage import Stage
from tui.theme import stylesheet
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice
from tui.widgets.tab import PuzzleTab

_FIRST_COLLECTION = "microban"
# An analysis that fits in a frame is done on the spot, so that the marks never blink.
_FRAME_SECONDS = 0.01
_ORDINARY_SQUARES = 2500
_NARROW_GRID_COLUMNS = 17


class SokobanTab(PuzzleTab):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Sokoban

    There are three constraint models. In the sound one, other boxes can move away and the player must
    get behind the box, so no assignment means a deadlock. In the static one, other boxes are fixed, so a
    failure proves nothing. In the ordered one, boxes are delivered one at a time with real moves."""
    BINDINGS = [
        Binding("n", "step(1)", "Next", tooltip="Next level"),
        Binding("p", "step(-1)", "Previous", tooltip="Previous level"),
        Binding("g", "go", "Go to", tooltip="Jump to a level, or filter by title"),
        Binding("slash", "go", show=False, tooltip="Jump to a level, or filter by title"),
        Binding("o", "open", "Open", tooltip="Open a collection or a file"),
        Binding("b", "select_box(1)", "Box", tooltip="Light the next box's route"),
        Binding("B", "select_box(-1)", show=False, tooltip="Light the previous box's route"),
        Binding("escape", "deselect", show=False, tooltip="Put out the light"),
        Binding("m", "next_model", "Model", tooltip="Sound, static or ordered model"),
        Binding("d", "toggle_marks", "Marks", tooltip="Show or hide the deadlock marks"),
        *(
            Binding(str(key), f"switch('{name}')", show=False, tooltip="Switch a search technique on or off")
            for key, name in enumerate(SWITCHES, 1)
        ),
    ]

    def __init__(self, opened: Sequence[tuple[str, Collection]]) -> None:
        super().__init__()
        self._opened = dict(opened) or {_FIRST_COLLECTION: load_collection(_FIRST_COLLECTION)}
        self.source = next(iter(self._opened))
        self.index = 0
        self.model = Model.SOUND
        self.techniques = Techniques()
        self.analysis: Analysis | None = None
        self._marks: dict[Square, Tile] = {}
        self._marks_shown = True
        self._levels = LevelList(classes="panel")
        self._stage = Stage()
        self._assignment = AssignmentPanel()
        self._search = SearchPanel()
        self._loader = JobRunner()
        self._analyst = JobRunner()

    @property
    def collection(self) -> Collection:
        return self._opened[self.source]

    @property
    def level(self) -> Level:
        return self.collection.levels[self.index]

    def compose(self) -> ComposeResult:
        yield self._levels
        yield self._stage
        yield Vertical(self._assignment, self._search, id="side")
        yield self._loader
        yield self._analyst

    def on_mount(self) -> None:
        self._show_collection(self.source, self.collection)

    def home(self) -> Widget:
        return self._stage.board

    def action_step(self, step: int) -> None:
        self._show_level((self.index + step) % len(self.collection.levels))

    def action_go(self) -> None:
        self.app.push_screen(LevelPicker(self.collection, self.index), self._show_level)

    def action_open(self) -> None:
        titles = {
            source: each.title for source, each in self._opened.items() if source not in bundled_collections()
        }
        choices = [
            Choice(source, title, source) for source, title in (titles | bundled_collections()).items()
        ]
        self.app.push_screen(FilePicker("Open a collection", choices, current=self.source), self._open)

    def action_select_box(self, step: int) -> None:
        rows = self._assignment.rows
        if rows.count:
            rows.place_cursor((min(step, 0) if rows.cursor is None else rows.cursor + step) % rows.count)
            self._light_selection()

    def action_deselect(self) -> None:
        self._assignment.rows.place_cursor(None)
        self._draw()
        self.home().focus()

    def action_next_model(self) -> None:
        models = list(Model)
        self.model = models[(models.index(self.model) + 1) % len(models)]
        self._analyse()

    def action_toggle_marks(self) -> None:
        self._marks_shown = not self._marks_shown
        self._draw()

    def action_switch(self, name: str) -> None:
        self.techniques = replace(self.techniques, **{name: not getattr(self.techniques, name)})
        self._analyse()

    @on(SearchPanel.Switched)
    def _switched(self, message: SearchPanel.Switched) -> None:
        self.action_switch(message.technique)

    @on(LineList.Highlighted, "LevelList")
    def _level_highlighted(self, message: LineList.Highlighted) -> None:
        if message.index == self._levels.cursor:
            self._show_level(message.index)

    @on(LineList.Chosen, "LevelList")
    def _level_chosen(self) -> None:
        self.home().focus()

    @on(LineList.Highlighted, "DeliveryList")
    def _light_selection(self) -> None:
        self._draw()
        if delivery := self._assignment.rows.selected:
            self._stage.board.reveal(delivery.box)

    def _open(self, source: str | None) -> None:
        if source == "-" and source in self._opened:
            self._show_collection(source, self._opened[source])
        elif source:
            path = f"./{source}" if source == "-" else source
            self._loader.call(partial(load_collection, path), partial(self._show_collection, path))

    def _show_collection(self, source: str, collection: Collection) -> None:
        self.source, self._opened[source] = source, collection
        self._levels.border_title = Content(printable(collection.title))
        self._levels.show(collection.levels, 0)
        self._show_level(0)

    def _show_level(self, index: int | None) -> None:
        if index is not None:
            self.index = index
            self._levels.place_cursor(index)
            self._stage.introduce(self.collection, index)
            self.set_class(self.level.width > _NARROW_GRID_COLUMNS, "-wide-level")
            self._analyse()

    def _analyse(self) -> None:
        level = self.level
        analyzer = partial(Analyzer, level, model=self.model, techniques=self.techniques)
        ordinary = level.width * level.height <= _ORDINARY_SQUARES
        quick = analyzer(limits=Limits(seconds=_FRAME_SECONDS)).run() if ordinary else None
        self._analyst.abandon()
        if not (quick and (quick.search_finished or quick.problems)):
            self._analyst.start(analyzer(), self._show_analysis, self._show_progress)
        self._show_analysis(quick)

    def _show_progress(self, analysis: Analysis | None) -> None:
        if analysis and analysis is not self.analysis:
            self._show_analysis(analysis)

    def _show_analysis(self, analysis: Analysis | None) -> None:
        self.analysis = analysis
        self._marks = marks_of(self.level, analysis) if analysis else {}
        self._assignment.border_title = f"Assignment: {self.model} model"
        self._assignment.show(analysis, working=self._analyst.busy)
        self._search.show(analysis, self.techniques)
        self._draw()

    def _draw(self) -> None:
        selected = self._assignment.rows.selected
        marks = self._marks if self._marks_shown else {}
        self._stage.show(Scene(self.level, self.level.start, marks, lights_of(selected) if selected else {}))
