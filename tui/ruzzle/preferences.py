"""The list, rules and size that the user chose, kept between runs."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from engine.errors import PuzzleError
from engine.ruzzle import DEFAULT_LIST, DICE, Game, Rules, parse_size
from engine.ruzzle.words.catalog import CHOSEN_SETTING, OPENED_SETTING, opened_lists, players_list
from engine.store import Store


@dataclass
class Preferences:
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
        """A saved value that makes no sense gives way to the default."""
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
