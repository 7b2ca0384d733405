"""Shows the state in the two panels that every mode uses: the grid and the assignment."""

from collections.abc import Mapping

from textual.content import Content
from textual.widget import Widget

from engine.sokoban import Analysis, Collection, Delivery, Finder, Playback, Position, SolveResult, Square
from engine.sokoban.play.symmetry import Symmetry
from tui.sokoban.board.board_panel import BoardPanel
from tui.sokoban.board.scene import Scene, Tile, box_numbers, lights_of, marks_of
from tui.sokoban.panels.assignment import AssignmentPanel
from tui.sokoban.state import SokobanState

_FLOOR_MARKS = (Tile.CORNER, Tile.DEAD_WALL, Tile.DEAD)


class View:
    def __init__(self, state: SokobanState) -> None:
        self._state = state
        self.board_panel = BoardPanel()
        self.board = self.board_panel.board
        self.assignment = AssignmentPanel()
        self.numbers_shown = False
        self._marked: tuple[Analysis | None, dict[Square, Tile]] = None, {}

    @property
    def board_has_focus(self) -> bool:
        return self.board.has_focus

    @property
    def selected(self) -> Delivery | None:
        """The assignment's selected row."""
        return self.assignment.rows.selected

    @property
    def numbered(self) -> bool:
        """Whether the grid shows the boxes' numbers."""
        return self.numbers_shown or bool(self.selected)

    @property
    def symmetry(self) -> Symmetry:
        """How the grid is turned. Only the drawing and the direction keys know of it."""
        return self.board.symmetry

    def way_in_level(self, way: str) -> str:
        """The move, in the level's own orientation, that goes this way on the screen."""
        return self.symmetry.inverse.moves(way)

    def set_status(self, status: Content) -> None:
        self.board_panel.set_status(status)

    def focus_board(self) -> None:
        self.board.focus()

    def reveal(self, square: Square) -> None:
        self.board.reveal(square)

    def pan(self, rows: int, columns: int) -> None:
        self.board.pan(rows, columns)

    def introduce(self, collection: Collection, index: int, solved_by: Finder | None) -> None:
        self.board_panel.introduce(collection, index, solved_by)

    def celebrate(self, headline: str = "", advice: str = "") -> None:
        self.board_panel.celebrate(headline, advice)

    def select_next(self, step: int) -> None:
        rows = self.assignment.rows
        if rows.count:
            rows.place_cursor((min(step, 0) if rows.cursor is None else rows.cursor + step) % rows.count)

    def deselect(self) -> None:
        self.assignment.rows.place_cursor(None)

    def show_solution(self, result: SolveResult) -> Playback:
        playback = Playback(self._state.level, result.solution or "")
        self.assignment.show_solution(result, playback.deliveries)
        return playback

    def show(self, scene: Scene) -> None:
        self.board_panel.show(scene)

    def draw_game(
        self,
        lit: Delivery | None = None,
        *,
        lights: Mapping[Square, Tile] | None = None,
        cursor: Square | None = None,
    ) -> None:
        state, lights = self._state, lights or (lights_of(lit) if lit else {})
        labels = box_numbers(state.position.boxes) if self.numbered else {}
        self.show(Scene(state.level, state.position, self._marks(), lights, cursor, labels))

    def draw_position(
        self,
        position: Position,
        lights: Mapping[Square, Tile] | None = None,
        labels: Mapping[Square, str] | None = None,
    ) -> None:
        """Another position than the game's, so without the marks on the game's boxes."""
        marks = {square: mark for square, mark in self._marks().items() if mark in _FLOOR_MARKS}
        self.show(Scene(self._state.level, position, marks, lights or {}, labels=labels or {}))

    def add_substitute(self, widget: Widget) -> None:
        """Mount a hidden widget that can take the grid's place."""
        self.board_panel.screen.mount(widget, after=self.board_panel)

    def substitute(self, widget: Widget, *, shown: bool) -> None:
        """Show the widget in place of the grid and the assignment, or bring them back."""
        widget.display = shown
        self.board_panel.display = self.assignment.display = not shown
        self.board_panel.screen.set_focus(widget if shown else self.board)

    def _marks(self) -> dict[Square, Tile]:
        state = self._state
        if not (state.analysis and state.settings.marks_shown):
            return {}
        if self._marked[0] is not state.analysis:
            self._marked = state.analysis, marks_of(state.level, state.analysis)
        return self._marked[1]
