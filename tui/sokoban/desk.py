"""What the tab's modes share: the open level, what is known about it, and the panels that show it."""

from engine.sokoban import Analysis, Delivery, Level, Playback, Position, SolveResult, Square
from tui.sokoban.assignment import AssignmentPanel
from tui.sokoban.scene import Scene, Tile, lights_of, marks_of
from tui.sokoban.stage import Stage


class Desk:
    def __init__(self, level: Level) -> None:
        self.stage = Stage()
        self.assignment = AssignmentPanel()
        self.level = level
        self.solutions: dict[Level, SolveResult] = {}  # the latest for each level
        self.marks_shown = True
        self._marks: dict[Square, Tile] = {}

    def mark(self, analysis: Analysis | None) -> None:
        self._marks = marks_of(self.level, analysis) if analysis else {}

    def show_solution(self, result: SolveResult) -> Playback:
        playback = Playback(self.level, result.solution or "")
        self.assignment.show_solution(result, playback.deliveries)
        return playback

    def draw(self, position: Position, lit: Delivery | None = None) -> None:
        marks = self._marks if self.marks_shown else {}
        self.stage.show(Scene(self.level, position, marks, lights_of(lit) if lit else {}))
