"""Shows the state in the two panels that every mode uses: the grid and the assignment."""

from collections.abc import Mapping

from textual.widget import Widget

from engine.sokoban import Analysis, Delivery, Playback, Position, SolveResult, Square
from engine.sokoban.library.play_state import PlayState
from tui.sokoban.board.board_panel import BoardPanel
from tui.sokoban.board.scene import Scene, Tile, box_numbers, lights_of, marks_of
from tui.sokoban.panels.assignment import AssignmentPanel

_FLOOR_MARKS = (Tile.CORNER, Tile.DEAD_WALL, Tile.DEAD)


class View:
    def __init__(self, state: PlayState) -> None:
        self._state = state
        self.board_panel = BoardPanel()
        self.board = self.board_panel.board
        self.assignment = AssignmentPanel()
        self.numbers_shown = False
        self._marked: tuple[Analysis | None, dict[Square, Tile]] = None, {}

    @property
    def selected(self) -> Delivery | None:
        """The assignment's selected row."""
        return self.assignment.rows.selected

    @property
    def numbered(self) -> bool:
        """Whether the grid shows the boxes' numbers."""
        return self.numbers_shown or bool(self.selected)

    def way_in_level(self, way: str) -> str:
        """The move, in the level's own orientation, that goes this way on the screen."""
        return self.board.symmetry.inverse.moves(way)

    def show_solution(self, result: SolveResult) -> Playback:
        playback = Playback(self._state.level, result.solution or "")
        self.assignment.show_solution(result, playback.deliveries)
        return playback

    def draw_game(
        self,
        lit: Delivery | None = None,
        *,
        lights: Mapping[Square, Tile] | None = None,
        cursor: Square | None = None,
    ) -> None:
        state, lights = self._state, lights or (lights_of(lit) if lit else {})
        labels = box_numbers(state.position.boxes) if self.numbered else {}
        self.board_panel.show(Scene(state.level, state.position, self._marks(), lights, cursor, labels))

    def draw_position(
        self,
        position: Position,
        lights: Mapping[Square, Tile] | None = None,
        labels: Mapping[Square, str] | None = None,
    ) -> None:
        """Another position than the game's, so without the marks on the game's boxes."""
        marks = {square: mark for square, mark in self._marks().items() if mark in _FLOOR_MARKS}
        self.board_panel.show(Scene(self._state.level, position, marks, lights or {}, labels=labels or {}))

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
