"""What a player has chosen, kept between runs. A saved value that makes no sense gives way to the default."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from engine.errors import PuzzleError
from engine.ruzzle import (
    DEFAULT_LIST,
    DICE,
    ROUND_SECONDS,
    Difficulty,
    Game,
    Rules,
    parse_size,
)
from engine.ruzzle.saved_goal import SavedGoal, read_goal, write_goal
from engine.ruzzle.words.catalog import CHOSEN_SETTING, OPENED_SETTING, opened_lists, players_list
from engine.store import Store

GAMES_OWN, NO_LIMIT = 0, -1
TIMES = (GAMES_OWN, 30, 60, 120, 180, 300, 600, NO_LIMIT)
_TIME, _DIFFICULTY = "ruzzle.practice.time", "ruzzle.practice.difficulty"
_FAMILY, _ORDER = "ruzzle.practice.family", "ruzzle.order"
_BOARD, _GOAL = "ruzzle.board.v1", "ruzzle.goal.v1"


class WordOrder(StrEnum):
    LENGTH = "length"
    POINTS = "points"
    ALPHABET = "alphabet"
    STEM = "stem"
    TILE = "tile"

    @classmethod
    def load(cls, store: Store) -> "WordOrder":
        return cls(saved) if (saved := store.setting(_ORDER, "")) in list(cls) else cls.LENGTH

    def save(self, store: Store) -> None:
        store.set_setting(_ORDER, self)


@dataclass
class Preferences:
    """The list, the rules and the size."""

    source: str = DEFAULT_LIST
    game: Game = Game.RUZZLE
    min_length: int | None = None
    size: tuple[int, int] = (4, 4)
    dice: str | None = None  # a name in DICE
    languages: dict[str, str] = field(default_factory=dict)  # of each list that has been used
    _saved: dict[str, object] = field(default_factory=dict, init=False, compare=False)
    _saved_languages: dict[str, str] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def load(cls, store: Store) -> Self:
        loaded = cls()
        with suppress(ValueError):
            loaded.game = Game(store.setting("ruzzle.game", ""))
        with suppress(PuzzleError):
            loaded.min_length = Rules(min_length=store.setting("ruzzle.min_length", 0) or None).min_length
        with suppress(PuzzleError):
            loaded.size = parse_size(store.setting("ruzzle.size", ""))
        loaded.dice = store.setting("ruzzle.dice", "")
        loaded.drop_unfit_dice()
        loaded.languages = opened_lists(store)
        loaded.source, _ = players_list(None, store)
        loaded._saved, loaded._saved_languages = loaded._settings(), dict(loaded.languages)
        return loaded

    def save(self, store: Store) -> None:
        """Only what has changed, so that defaults never replace what a locked store could not give."""
        settings = self._settings()
        for name, value in settings.items():
            if value != self._saved.get(name):
                store.set_setting(name, value)
        for source in self._saved_languages | self.languages:
            if self.languages.get(source) != self._saved_languages.get(source):
                store.set_entry(OPENED_SETTING, source, self.languages.get(source))
        self._saved, self._saved_languages = settings, dict(self.languages)

    def _settings(self) -> dict[str, object]:
        return {
            CHOSEN_SETTING: self.source,
            "ruzzle.game": self.game,
            "ruzzle.min_length": self.min_length or 0,
            "ruzzle.size": "{}x{}".format(*self.size),
            "ruzzle.dice": self.dice or "",
        }

    def choose_dice(self, name: str | None) -> None:
        self.dice = name
        if name:
            self.game, self.size = Game.BOGGLE, DICE[name].size

    def drop_unfit_dice(self) -> None:
        """Dice go with Boggle in their own size."""
        dice = DICE.get(self.dice or "")
        if not (dice and self.game is Game.BOGGLE and self.size == dice.size):
            self.dice = None

    def rules(self, language: str) -> Rules:
        rules = Rules(game=self.game, min_length=self.min_length, language=language)
        return DICE[self.dice].rules(rules) if self.dice else rules


class Desk:
    """The board and the search's goal, as the player left them. Each is written only when it changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.board = store.setting(_BOARD, "")  # as it was typed
        self.goal = SavedGoal()
        with suppress(KeyError, TypeError, ValueError, PuzzleError):
            self.goal = read_goal(store.setting(_GOAL, {}))

    def set_board(self, text: str) -> None:
        if text != self.board:
            self.board = text
            self._store.set_setting(_BOARD, text)

    def set_goal(self, goal: SavedGoal) -> None:
        if not goal.constraints.locked:
            goal = goal._replace(size=SavedGoal().size)  # a change of size alone is no change of goal
        if goal != self.goal:
            self.goal = goal
            self._store.set_setting(_GOAL, write_goal(goal))


class PracticeOptions:
    """The time, the difficulty and the family filter of the rounds to come."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.time = saved if (saved := store.setting(_TIME, GAMES_OWN)) in TIMES else GAMES_OWN
        self.family = store.setting(_FAMILY, True)
        self.difficulty = Difficulty.NORMAL
        with suppress(ValueError):
            self.difficulty = Difficulty(store.setting(_DIFFICULTY, ""))

    def seconds(self, rules: Rules) -> float:
        return math.inf if self.time == NO_LIMIT else self.time or ROUND_SECONDS[rules.game]

    def set_time(self, time: int) -> None:
        self.time = time
        self._store.set_setting(_TIME, time)

    def set_family(self, family: bool) -> None:
        self.family = family
        self._store.set_setting(_FAMILY, family)

    def set_difficulty(self, difficulty: Difficulty) -> None:
        self.difficulty = difficulty
        self._store.set_setting(_DIFFICULTY, difficulty)
