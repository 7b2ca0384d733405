"""What the tab's modes share: the open level, what is known about it, and the panels that show it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Protocol, TypeVar

from engine.sokoban import (
    Analysis,
    Delivery,
    Finder,
    Game,
    Hints,
    Level,
    Metric,
    Model,
    Playback,
    Position,
    Progress,
    SolveResult,
    Square,
    Techniques,
)
from engine.store import Store
from tui.sokoban.board.scene import Scene, Tile, lights_of, marks_of
from tui.sokoban.board.stage import Stage
from tui.sokoban.panels.assignment import AssignmentPanel

if TYPE_CHECKING:
    from tui.sokoban.modes.mode import Mode

SomeMode = TypeVar("SomeMode", bound="Mode")


class Host(Protocol):
    """What a mode may ask of the tab."""

    def enter(self, mode: type[SomeMode]) -> SomeMode:
        """Leave the active mode, and make this one active."""

    def resume_play(self) -> None:
        """Go back to play, and show the game as it now stands."""

    def game_changed(self) -> None:
        """Save the game: soon, or at once if it is won."""

    def record(self, moves: str, finder: Finder, optimal: Metric | None = None) -> None:
        """Keep a solution of the open level, if it is a best one."""

    def keep_level(self, level: Level) -> None:
        """Add a level to the player's own collection, and open it there."""


class Desk:
    level: Level
    game: Game | None = None  # None if the level is not playable

    def __init__(self, host: Host, store: Store) -> None:
        self.host = host
        self.store = store
        self.progress = Progress(store)
        self.stage = Stage()
        self.assignment = AssignmentPanel()
        self.solutions: dict[Level, SolveResult] = {}  # the latest for each level
        self.hints: dict[Level, Hints] = {}
        self.marks_shown = store.setting("sokoban.marks", True)
        self.refusing = store.setting("sokoban.refuse", False)
        model = store.setting("sokoban.model", "")
        self.model = Model(model) if model in list(Model) else Model.SOUND
        usual = asdict(Techniques())
        saved = store.setting("sokoban.techniques", usual)
        self.techniques = Techniques(**{name: bool(saved.get(name, on)) for name, on in usual.items()})
        self.analysis: Analysis | None = None  # whose marks are shown
        self._marks: dict[Square, Tile] = {}

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.game.position if self.game else self.level.start

    @property
    def lost(self) -> bool:
        """Whether the marks prove the position lost."""
        return bool(self.analysis and self.analysis.deadlocks)

    @property
    def guarded(self) -> bool:
        """Whether a losing push is to be refused. Once the game is lost, no push loses it."""
        return self.refusing and not self.lost

    def mark(self, analysis: Analysis | None) -> None:
        self.analysis = analysis
        self._marks = marks_of(self.level, analysis) if analysis else {}

    def show_solution(self, result: SolveResult) -> Playback:
        playback = Playback(self.level, result.solution or "")
        self.assignment.show_solution(result, playback.deliveries)
        return playback

    def draw(
        self,
        position: Position,
        lit: Delivery | None = None,
        *,
        lights: Mapping[Square, Tile] | None = None,
        cursor: Square | None = None,
    ) -> None:
        marks = self._marks if self.marks_shown else {}
        self.stage.show(Scene(self.level, position, marks, lights or (lights_of(lit) if lit else {}), cursor))
