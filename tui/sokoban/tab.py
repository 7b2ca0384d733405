"""The Sokoban tab: which level is open, which mode is active, and the keys that every mode shares."""

from collections.abc import Sequence
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from engine.sokoban import Collection, Level, Status, bundled_collections, load_collection
from engine.text import printable
from tui.sokoban.desk import Desk
from tui.sokoban.level_list import LevelList
from tui.sokoban.level_picker import LevelPicker
from tui.sokoban.modes.browsing import Browsing
from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.replaying import Replaying
from tui.sokoban.modes.solving import Solving
from tui.theme import stylesheet
from tui.widgets.file_picker import FilePicker
from tui.widgets.job_runner import JobRunner
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice
from tui.widgets.tab import PuzzleTab
from tui.wording import result_text

_FIRST_COLLECTION = "microban"
_NARROW_GRID_COLUMNS = 17


class SokobanTab(PuzzleTab):
    DEFAULT_CSS = stylesheet(__file__)
    HELP = """Sokoban

    There are three constraint models. In the sound one, other boxes can move away and the player must
    get behind the box, so no assignment means a deadlock. In the static one, other boxes are fixed, so a
    failure proves nothing. In the ordered one, boxes are delivered one at a time with real moves."""
    BINDINGS = [
        *(key for mode in (Replaying, Browsing, Solving) for key in mode.routed_keys()),
        Binding("n", "step(1)", "Next", tooltip="Next level"),
        Binding("p", "step(-1)", "Prev", tooltip="Previous level"),
        Binding("g", "go", "Go to", tooltip="Jump to a level, or filter by title"),
        Binding("slash", "go", show=False, tooltip="Jump to a level, or filter by title"),
        Binding("o", "open", "Open", tooltip="Open a collection or a file"),
        Binding("b", "select_box(1)", "Box", tooltip="Light the next box's route"),
        Binding("B", "select_box(-1)", show=False, tooltip="Light the previous box's route"),
        Binding("d", "toggle_marks", "Marks", tooltip="Show or hide the deadlock marks"),
    ]

    def __init__(self, opened: Sequence[tuple[str, Collection]]) -> None:
        super().__init__()
        self._opened = dict(opened) or {_FIRST_COLLECTION: load_collection(_FIRST_COLLECTION)}
        self.source = next(iter(self._opened))
        self.index = 0
        self._desk = desk = Desk(self.level)
        self._browsing, self._solving, self._replaying = Browsing(desk), Solving(desk), Replaying(desk)
        self.mode: Mode = self._browsing
        self._levels = LevelList(classes="panel")
        self._loader = JobRunner()

    @property
    def collection(self) -> Collection:
        return self._opened[self.source]

    @property
    def level(self) -> Level:
        return self.collection.levels[self.index]

    def compose(self) -> ComposeResult:
        yield self._levels
        yield self._desk.stage
        yield Vertical(self._desk.assignment, self._browsing, self._solving, self._replaying, id="side")
        yield self._loader

    def on_mount(self) -> None:
        self._show_collection(self.source, self.collection)

    def home(self) -> Widget:
        return self._desk.stage.board

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "in_mode" or parameters[0] == type(self.mode).__name__

    async def action_in_mode(self, _mode: str, action: str) -> None:
        await self.app.run_action(action, self.mode)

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
        rows = self._desk.assignment.rows
        if rows.count:
            rows.place_cursor((min(step, 0) if rows.cursor is None else rows.cursor + step) % rows.count)
            self._light_selection()

    def action_toggle_marks(self) -> None:
        self._desk.marks_shown = not self._desk.marks_shown
        self.mode.draw()

    @on(Browsing.SolveWanted)
    def _solve(self, message: Browsing.SolveWanted) -> None:
        known = self._desk.solutions.get(self.level)
        if known and message.optimal in (None, known.optimal):
            self._enter(self._replaying)
            self._replaying.start(known)
        else:
            self._desk.assignment.announce("")
            self._enter(self._solving)
            self._solving.start(message.optimal)

    @on(Solving.Ended)
    def _solving_ended(self, message: Solving.Ended) -> None:
        result = message.result
        if self.mode is not self._solving or message.level is not self.level:
            return
        if result.status is Status.SOLVED:
            self._desk.solutions[self.level] = result
            self._enter(self._replaying)
            self._replaying.start(result)
        else:
            self._desk.assignment.announce(result_text(result))
            self._browse()

    @on(Replaying.Closed)
    def _browse(self) -> None:
        self._enter(self._browsing)
        self.mode.draw()

    def _enter(self, mode: Mode) -> None:
        self.mode.leave()
        self.mode.display, mode.display = False, True
        if mode is not self.mode:
            self.mode = mode
            self.refresh_bindings()

    @on(LineList.Highlighted, "LevelList")
    def _level_highlighted(self, message: LineList.Highlighted) -> None:
        if message.index == self._levels.cursor:
            self._show_level(message.index)

    @on(LineList.Chosen, "LevelList")
    def _level_chosen(self) -> None:
        self.home().focus()

    @on(LineList.Highlighted, "DeliveryList")
    def _light_selection(self) -> None:
        self.mode.draw()
        if delivery := self._desk.assignment.rows.selected:
            self._desk.stage.board.reveal(delivery.box)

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
            self._desk.stage.introduce(self.collection, index)
            self.set_class(self.level.width > _NARROW_GRID_COLUMNS, "-wide-level")
            self._enter(self._browsing)
            self._desk.level = self.level
            self._browsing.open_level()
