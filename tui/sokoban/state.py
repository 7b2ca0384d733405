"""What the tab knows: the open level, its game, and what has been found out about it. It has no widgets."""

from contextlib import suppress

from engine.sokoban import Analysis, Game, Hints, Level, MovesError, Position, Progress, SolveResult
from engine.sokoban.library.settings import Settings
from engine.store import Store


class SokobanState:
    level: Level
    game: Game | None = None  # None if the level is not playable
    analysis: Analysis | None = None  # of the game's position

    def __init__(self, store: Store) -> None:
        self.store = store
        self.progress = Progress(store)
        self.settings = Settings(store)
        self.solver_results: dict[Level, SolveResult] = {}  # the latest solution for each level
        self._hints: dict[Level, Hints] = {}

    def open_level(self, level: Level) -> None:
        self.level, self.analysis = level, None
        self.game = None if level.problems else self.progress.resume_game(level)

    def require_game(self) -> Game:
        """For commands that apply only to a playable level."""
        assert self.game
        return self.game

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return self.game.position if self.game else self.level.start

    @property
    def playable(self) -> bool:
        return self.game is not None

    @property
    def won(self) -> bool:
        return bool(self.game and self.game.won)

    @property
    def in_progress(self) -> bool:
        """Whether there is a game that is not won yet."""
        return self.playable and not self.won

    @property
    def lost(self) -> bool:
        """Whether the analysis proves the position lost."""
        return bool(self.analysis and self.analysis.deadlocks)

    @property
    def refuses_losing_pushes(self) -> bool:
        """Once the game is lost, no push loses it."""
        return self.settings.refusing and not self.lost

    def hints(self) -> Hints:
        """The level's, which know every solution that is kept or that its file has."""
        level = self.level
        if level not in self._hints:
            self._hints[level] = Hints(level)
        for solution in (*(best.solution for best in self.progress.best(level)), *level.solutions):
            with suppress(MovesError):
                self._hints[level].learn(solution)
        return self._hints[level]
