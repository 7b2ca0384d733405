"""The list, rules and size that the user chose, kept between runs."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from engine.errors import PuzzleError
from engine.ruzzle import DEFAULT_LIST, LANGUAGES, Game, Rules, parse_size
from engine.store import Store


@dataclass
class Preferences:
    source: str = DEFAULT_LIST
    game: Game = Game.RUZZLE
    min_length: int | None = None
    size: tuple[int, int] = (4, 4)
    languages: dict[str, str] = field(default_factory=dict)  # of each list that has been used

    @classmethod
    def load(cls, store: Store) -> Self:
        """A saved value that makes no sense gives way to the default."""
        loaded = cls(store.setting("ruzzle.list", "") or DEFAULT_LIST)
        with suppress(ValueError):
            loaded.game = Game(store.setting("ruzzle.game", ""))
        with suppress(PuzzleError):
            loaded.min_length = Rules(min_length=store.setting("ruzzle.min_length", 0) or None).min_length
        with suppress(PuzzleError):
            loaded.size = parse_size(store.setting("ruzzle.size", ""))
        saved: dict[str, object] = store.setting("ruzzle.lists", {})
        loaded.languages = {
            source: code for source, code in saved.items() if isinstance(code, str) and code in LANGUAGES
        }
        return loaded

    def save(self, store: Store) -> None:
        store.set_setting("ruzzle.list", self.source)
        store.set_setting("ruzzle.game", self.game)
        store.set_setting("ruzzle.min_length", self.min_length or 0)
        store.set_setting("ruzzle.size", "{}x{}".format(*self.size))
        store.set_setting("ruzzle.lists", self.languages)

    def rules(self, language: str) -> Rules:
        return Rules(game=self.game, min_length=self.min_length, language=language)
