"""What counts as a word, and what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.ruzzle.errors import RulesError

MAX_WORD_LENGTH = 64


class Game(StrEnum):
    RUZZLE = "ruzzle"
    BOGGLE = "boggle"


class Objective(StrEnum):
    WORDS = "words"
    POINTS = "points"


# Ruzzle's maker publishes no values. These are from public solvers; see docs/ruzzle-commands.md.
_LETTERS_BY_VALUE = {
    "en": {1: "aeilnorst", 2: "du", 3: "gm", 4: "bcfhpvwy", 5: "k", 8: "x", 10: "jqz"},
    "es": {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"},
    "fr": {1: "aeinorstu", 2: "dglm", 3: "bcp", 4: "fh", 5: "v", 8: "jq", 10: "kwxyz"},
    "it": {1: "aeio", 2: "crst", 3: "lmnu", 4: "y", 5: "bdfkpv", 8: "ghz", 10: "jqwx"},
    "nl": {1: "aeno", 2: "dirstu", 3: "gklm", 4: "bfhjpv", 5: "cwz", 8: "xy", 10: "q"},
}
_TILE_VALUES = {
    language: {letter: value for value, letters in groups.items() for letter in letters}
    for language, groups in _LETTERS_BY_VALUE.items()
}
_BOGGLE_POINTS = (0, 1, 1, 1, 1, 2, 3, 5, 11)  # by length; 1 and 2 letters count only if allowed


def check_choice(kind: str, value: str, choices: Iterable[str]) -> None:
    if value not in (names := list(choices)):
        raise RulesError(f"unknown {kind} {value!r}: choose from {', '.join(names)}")


@dataclass(frozen=True, kw_only=True)
class Rules:
    game: Game = Game.RUZZLE
    min_length: int | None = None  # None is the game's own
    language: str = "en"

    def __post_init__(self) -> None:
        check_choice("game", self.game, Game)
        object.__setattr__(self, "game", Game(self.game))
        check_choice("language", self.language, _TILE_VALUES)
        if self.min_length is not None and not 1 <= self.min_length <= MAX_WORD_LENGTH:
            raise RulesError(f"the minimum length is 1 to {MAX_WORD_LENGTH}, not {self.min_length}")

    @property
    def shortest(self) -> int:
        return self.min_length or (3 if self.game is Game.BOGGLE else 2)

    def spelling(self, tile: str) -> str:
        return "qu" if tile == "q" and self.game is Game.BOGGLE else tile

    def tile_value(self, tile: str) -> int:
        """Zero in Boggle, and for a letter that the language gives no value."""
        return _TILE_VALUES[self.language].get(tile, 0) if self.game is Game.RUZZLE else 0

    def length_points(self, length: int) -> int:
        """What a word earns for its length, on top of its tiles."""
        return _BOGGLE_POINTS[min(length, 8)] if self.game is Game.BOGGLE else 5 * max(length - 4, 0)


DEFAULT_RULES = Rules()
