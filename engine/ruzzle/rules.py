"""What counts as a word, and what it is worth."""

import inspect
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from engine.ruzzle.board import Board, letters_on
from engine.ruzzle.errors import AccentWarning, RulesError
from engine.ruzzle.languages import LANGUAGES, PROFILES, TILE_VALUES, capitals, check_language, fold

MAX_WORD_LENGTH = 64
MAX_TILE_VALUE = 99


class Game(StrEnum):
    RUZZLE = "ruzzle"
    BOGGLE = "boggle"


class Objective(StrEnum):
    WORDS = "words"
    POINTS = "points"
    COMMON = "common"  # words, but only those for which `Word.common` is true

    @property
    def unit(self) -> str:
        """What it counts, in the singular."""
        return "common word" if self is Objective.COMMON else self.removesuffix("s")


_BOGGLE_POINTS = (0, 1, 1, 1, 1, 2, 3, 5, 11)  # by length; 1 and 2 letters count only if allowed
_SUPER_BIG_SIZE = (6, 6)


def check_choice(kind: str, value: str, choices: Iterable[str]) -> None:
    if value not in (names := list(choices)):
        raise RulesError(f"unknown {kind} {value!r}: choose from {', '.join(names)}")


@dataclass(frozen=True, kw_only=True)
class Rules:
    game: Game = Game.RUZZLE
    min_length: int | None = None  # None is the game's own
    language: str = "en"
    values: Mapping[str, int] = field(default_factory=dict, hash=False)  # these replace the language's own
    super_big: bool | None = None  # Boggle pays 2 a letter from nine letters; None is on a 6x6 board only

    def __post_init__(self) -> None:
        check_choice("game", self.game, Game)
        object.__setattr__(self, "game", Game(self.game))
        check_language(self.language)
        object.__setattr__(self, "values", dict(self.values))
        for tile, value in self.values.items():
            if len(tile) != 1 or tile != tile.lower() or not 0 <= value <= MAX_TILE_VALUE:
                raise RulesError(f"{tile!r} {value}: give a lower-case letter 0 to {MAX_TILE_VALUE} points")
        if self.min_length is not None and not 1 <= self.min_length <= MAX_WORD_LENGTH:
            raise RulesError(f"the minimum length is 1 to {MAX_WORD_LENGTH}, not {self.min_length}")

    @property
    def shortest(self) -> int:
        return self.min_length or (3 if self.game is Game.BOGGLE else 2)

    def for_size(self, size: tuple[int, int]) -> Self:
        """These rules as they score a board of this size."""
        if self.game is Game.BOGGLE and self.super_big is None and size == _SUPER_BIG_SIZE:
            return replace(self, super_big=True)
        return self

    def spelling(self, tile: str) -> str:
        """The letters that a tile adds to a word. A blocked cell gives its own sign, which no word has."""
        return "qu" if tile == "q" and self.game is Game.BOGGLE else letters_on(tile) or tile

    @property
    def knows_values(self) -> bool:
        """Whether every tile of the language can be scored. `unvalued` tells for one board."""
        return not self.unvalued(PROFILES[self.language].tiles or self.values or "a")

    def unvalued(self, tiles: Iterable[str]) -> str:
        """Those of the tiles whose value is unknown, each once. Boggle needs no values."""
        if self.game is Game.BOGGLE:
            return ""
        return "".join(
            sorted(set(letters_on("".join(tiles))).difference(TILE_VALUES[self.language], self.values))
        )

    def values_notice(self, tiles: Iterable[str]) -> str:
        """A sentence that says which values are unknown, or nothing if none is."""
        if not (unknown := self.unvalued(tiles)):
            return ""
        name = LANGUAGES[self.language] if PROFILES[self.language].tiles else "this language"
        if self.values or TILE_VALUES[self.language]:
            return (
                f"Ruzzle's tile value is unknown for {', '.join(capitals(unknown, self.language))} in {name}."
            )
        return f"Ruzzle's tile values are unknown for {name}."

    def tile_value(self, tile: str) -> int:
        """Zero in Boggle, and for a letter whose value is unknown. Two letters on a tile both count."""
        if self.game is Game.BOGGLE:
            return 0
        known = TILE_VALUES[self.language]
        return sum(self.values.get(letter, known.get(letter, 0)) for letter in letters_on(tile))

    def length_points(self, length: int) -> int:
        """What a word earns for its length, on top of its tiles. See `for_size`."""
        if self.game is Game.RUZZLE:
            return 5 * max(length - 4, 0)
        return 2 * length if self.super_big and length > 8 else _BOGGLE_POINTS[min(length, 8)]


DEFAULT_RULES = Rules()


def played_board(board: Board, language: str, rules: Rules | None) -> Board:
    """Warns if reading dropped accents that the list's language plays. Without `rules`, they come back."""
    if not board.typed:
        return board
    pairs = zip(board.letters, board.typed, strict=True)
    letters = "".join(was if not was.isascii() and fold(was, language) == was else now for now, was in pairs)
    if letters == board.letters:
        return board
    whole = replace(Board.from_letters(letters, columns=board.size[1]), bonus=board.bonus)
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("engine."):  # name the caller's line
        frame, level = frame.f_back, level + 1
    warnings.warn(
        f"board {whole} was read as {board}, by rules that drop its accents, and is played "
        f"{'without' if rules else 'with'} them; read it with rules=Rules(language={language!r})",
        AccentWarning,
        stacklevel=level,
    )
    return replace(board, typed="") if rules else whole
