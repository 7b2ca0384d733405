"""The open level, its game, and what has been found out about it."""

import re
from contextlib import suppress

from engine.sokoban.coach.hints import Hints
from engine.sokoban.csp.results import Analysis
from engine.sokoban.deadlock.kinds import Deadlock
from engine.sokoban.game import Game
from engine.sokoban.grid import Square
from engine.sokoban.level import Level, Position
from engine.sokoban.library.records.progress import Progress
from engine.sokoban.library.records.reverse_games import ReverseGames
from engine.sokoban.library.records.table import Records
from engine.sokoban.library.settings import Settings
from engine.sokoban.lurd import MovesError
from engine.sokoban.play.moves import Push, copy_of, play_pasted
from engine.sokoban.play.routing import Router, losing_push
from engine.sokoban.results import SolveResult
from engine.sokoban.reverse.meeting import Meeting, meet
from engine.sokoban.rules import neighbour
from engine.sokoban.snapshot import Snapshot
from engine.store import Store

_OPENING_JUMP = re.compile(r"\s*\[[lurdLURD\d\s()]*\]")


class PlayState:
    level: Level
    game: Game | None = None  # None if the level is not playable
    analysis: Analysis | None = None  # of the game's position

    def __init__(self, store: Store) -> None:
        self.store = store
        self.progress = Progress(store)
        self.settings = Settings(store)
        self.reverse_games = ReverseGames(store)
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
    def newcomer(self) -> bool:
        """Whether the player has yet to win a level."""
        return not Records(self.store).player_has_solved()

    @property
    def in_progress(self) -> bool:
        """Whether there is a game that is not won yet."""
        return self.playable and not self.won

    @property
    def lost(self) -> bool:
        """Whether the analysis proves the position lost."""
        return bool(self.analysis and self.analysis.deadlocks)

    def refusal(self, moves: str) -> Deadlock | None:
        """Why the moves are refused, if they are. Once the game is lost, no push loses it."""
        refusing = self.settings.refusing and not self.lost
        return losing_push(self.level, self.position, moves) if refusing else None

    def make_push(self, push: Push) -> None:
        walk = Router(self.level, self.position).walk(neighbour(push.box, push.letter, -1))
        assert walk is not None
        self.require_game().play(walk + push.letter)

    def pasted(self, text: str) -> Game | Snapshot:
        """The game that pasted moves would make, or their snapshot if they are played backwards."""
        if not self.game:
            raise MovesError("this level cannot be played")
        if _OPENING_JUMP.match(text):
            return Snapshot.from_text(text)
        game = copy_of(self.game)
        play_pasted(game, text)
        return game

    def hints(self) -> Hints:
        """The level's, which know every solution that is kept or that its file has."""
        level = self.level
        if level not in self._hints:
            self._hints[level] = Hints(level)
        for solution in (*(best.solution for best in self.progress.best(level)), *level.solutions):
            with suppress(MovesError):
                self._hints[level].learn(solution)
        return self._hints[level]


class MeetingWatch:
    """Follows a level's forward game, until it meets the unfinished reverse game."""

    def __init__(self, level: Level, reverse_games: ReverseGames) -> None:
        self.level, self._reverse = level, reverse_games.unfinished(level)
        self._boxes: frozenset[Square] | None = None  # as last checked
        self._met: Meeting | None = None

    def new_meeting(self, game: Game) -> Meeting | None:
        """Going on along the same line makes no more."""
        if not self._reverse or game.position.boxes is self._boxes:
            return None
        self._boxes, meeting = game.position.boxes, meet(self._reverse, game)
        if not meeting or (self._met and self._met.pushes <= meeting.pushes):
            return None
        self._met = meeting
        return meeting
