"""Shows the state in the two panels that every mode uses: the grid and the assignment."""

from collections.abc import Mapping, Sequence

from textual.widget import Widget

from engine.sokoban import Analysis, Delivery, Playback, Position, SolveResult, Square
from engine.sokoban.library.play_state import PlayState
from tui.sokoban.board.board_panel import BoardPanel
from tui.sokoban.board.scene import (
    DEAD_TILES,
    Scene,
    Tile,
    box_numbers,
    letters_after,
    lights_of,
    marks_of,
    shared_letters,
)
from tui.sokoban.panels.assignment import AssignmentPanel


class View:
    def __init__(self, state: PlayState) -> None:
        self._state = state
        self.board_panel = BoardPanel()
        self.board = self.board_panel.board
        self.assignment = AssignmentPanel()
        self._playback: Playback | None = None  # of the solution last shown
        self._marked: tuple[Analysis | None, dict[Square, Tile]] = None, {}
        self._lettered: tuple[Analysis | None, frozenset[Square], Mapping[Square, str]] = (
            None,
            frozenset(),
            {},
        )

    @property
    def selected(self) -> Delivery | None:
        """The assignment's selected row."""
        return self.assignment.rows.selected

    @property
    def numbers_shown(self) -> bool:
        """Whether the boxes go by their numbers, on the grid and in the assignment alike."""
        return self.assignment.rows.numbered

    @numbers_shown.setter
    def numbers_shown(self, shown: bool) -> None:
        self.assignment.rows.number(shown)

    def way_in_level(self, way: str) -> str:
        """The move, in the level's own orientation, that goes this way on the screen."""
        return self.board.symmetry.inverse.moves(way)

    def show_solution(self, result: SolveResult) -> Playback:
        playback = self._playback = Playback(self._state.level, result.solution or "")
        self.assignment.show_solution(self._state.level, result, playback.deliveries)
        return playback

    def draw_game(
        self,
        lit: Delivery | None = None,
        *,
        lights: Mapping[Square, Tile] | None = None,
        cursor: Square | None = None,
    ) -> None:
        state, lights = self._state, lights or (lights_of(lit) if lit else {})
        labels = box_numbers(state.position.boxes) if self.numbers_shown else {}
        last_move = state.game.moves[-1:] if state.game else ""
        self.board_panel.show(
            Scene(
                state.level, state.position, self._marks(), lights, cursor, labels, self._letters(), last_move
            )
        )

    def draw_position(
        self,
        position: Position,
        lights: Mapping[Square, Tile] | None = None,
        labels: Mapping[Square, str] | None = None,
        deliveries: Sequence[Delivery] | None = None,
    ) -> None:
        """Another position than the game's, so without the marks on the game's boxes."""
        marks = {square: mark for square, mark in self._marks().items() if mark in DEAD_TILES}
        level = self._state.level
        letters = shared_letters(level, deliveries or self._solution_from(position))
        self.board_panel.show(Scene(level, position, marks, lights or {}, None, labels or {}, letters))

    def draw_stretch(self, position: Position, lights: Mapping[Square, Tile], end: Square) -> None:
        """With no marks or letters, among which the routes would be lost."""
        self.board_panel.show(Scene(self._state.level, position, lights=lights, cursor=end, compares=True))

    def add_substitute(self, widget: Widget) -> None:
        """Mount a hidden widget that can take the grid's place."""
        self.board_panel.screen.mount(widget, after=self.board_panel)

    def substitute(self, widget: Widget, *, shown: bool) -> None:
        """Show the widget in place of the grid and the assignment, or bring them back."""
        widget.display = shown
        self.board_panel.display = self.assignment.display = not shown
        self.board_panel.screen.set_focus(widget if shown else self.board)

    def _solution_from(self, position: Position) -> list[Delivery]:
        """What is left of each delivery, if the solution shown has come to this position."""
        playback = self._playback
        if not (playback and self.assignment.shows_solution and playback.position == position):
            return []
        return [playback.remaining(delivery.number) for delivery in playback.deliveries]

    def _letters(self) -> Mapping[Square, str]:
        state, (analysis, boxes, letters) = self._state, self._lettered
        level, now = state.level, state.position.boxes
        if self.assignment.shows_solution and now == level.start.boxes:
            return shared_letters(level, self.assignment.rows.deliveries)
        if analysis and analysis is state.analysis and (boxes is now or boxes == now):
            return letters
        deliveries = (state.analysis and state.analysis.assignment) or ()
        fresh = shared_letters(level, (each for each in deliveries if each.box in now))
        # After a push the boxes keep their letters until the search has run, or they would all blink.
        if not (deliveries or state.lost) and letters is not fresh:
            left, reached = boxes - now, now - boxes
            if len(left) == len(reached) == 1:
                fresh = letters_after(level, letters, zip(left, reached, strict=True))
        self._lettered = state.analysis, now, fresh
        return fresh

    def _marks(self) -> dict[Square, Tile]:
        state = self._state
        if not (state.analysis and state.settings.marks_shown):
            return {}
        if self._marked[0] is not state.analysis:
            self._marked = state.analysis, marks_of(state.level, state.analysis)
        return self._marked[1]
