"""What is kept of a round."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

from engine.ruzzle.board import Board, Bonus, Size, Square
from engine.ruzzle.practice.dealing import Difficulty
from engine.ruzzle.practice.round import Round
from engine.ruzzle.rules import Rules

SHORTEST_STUDIED = 3  # two-letter words are on every board, and would crowd out the rest


class Origin(StrEnum):
    """Where a round's board came from."""

    DEALT = "dealt"
    DRILL = "drill"
    DAILY = "daily"
    GIVEN = "given"  # typed in the tab, or shared


@dataclass(frozen=True, kw_only=True)
class Category:
    """Rounds whose scores can be compared. A list counts by its name, so allowing a word resets no best."""

    list_name: str
    rules: Rules
    size: Size
    seconds: float  # infinite without a clock
    origin: Origin
    difficulty: Difficulty | None  # None for a given board
    dice: str = ""


@dataclass(frozen=True, kw_only=True)
class Deal:
    """A board to play, and how it came about."""

    board: Board
    bonus: dict[Square, Bonus] = field(hash=False)
    origin: Origin = Origin.GIVEN
    difficulty: Difficulty | None = None
    dice: str = ""
    drilled: tuple[str, ...] = ()  # the words that a drill laid on it
    day: date | None = field(default=None, compare=False)  # of a daily board; the history does not keep it

    def stored(self) -> dict[str, object]:
        """As the history and the saved puzzles have it, so a change here needs a migration."""
        return {
            "board": str(self.board),
            "bonus": [[*square, bonus] for square, bonus in sorted(self.bonus.items())],
            "origin": self.origin,
            "difficulty": self.difficulty,
            "dice": self.dice,
            "drilled": " ".join(self.drilled),
        }

    @classmethod
    def from_stored(cls, saved: Mapping[str, Any], day: date | None = None) -> Self:
        return cls(
            board=Board.from_stored(saved["board"]),
            bonus={(int(row), int(column)): Bonus(name) for row, column, name in saved["bonus"]},
            origin=Origin(saved["origin"]),
            difficulty=Difficulty(saved["difficulty"]) if saved["difficulty"] else None,
            dice=str(saved["dice"]),
            drilled=tuple(str.split(saved["drilled"])),  # refuses bytes
            day=day,
        )


@dataclass(frozen=True, kw_only=True)
class RoundRecord:
    ended: datetime  # in local time
    deal: Deal
    replay: bool  # the board had been played before, perhaps turned or mirrored
    source: str  # the word list's name or path
    list_name: str
    fingerprint: str
    rules: Rules
    seconds: float
    elapsed: float
    found: tuple[str, ...]  # in the order of finding
    missed: tuple[str, ...]  # those worth studying: the commonest first, and then as the review has them
    word_count: int
    score: int | None  # None if a tile's value is unknown
    possible: int | None

    @classmethod
    def of(cls, played: Round, deal: Deal, *, source: str, replay: bool, ended: datetime) -> Self:
        """A word that needed a hint is missed, so that it sets no best and can be drilled."""
        lexicon, rated, found = played.lexicon, played.rated, played.unaided
        missed = [*sorted(set(played.found).difference(found), key=played.rank), *played.missed()]
        return cls(
            ended=ended,
            deal=deal,
            replay=replay,
            source=source,
            list_name=lexicon.name,
            fingerprint=lexicon.fingerprint,
            rules=played.rules,
            seconds=played.seconds,
            elapsed=played.elapsed,
            found=tuple(word.text for word in found),
            missed=tuple(
                word.text
                for word in sorted(missed, key=lambda word: word.size_class or 0)
                if word.text in deal.drilled
                or (len(word.text) >= SHORTEST_STUDIED and (word.common or not rated))
            ),
            word_count=len(played.words),
            score=sum(word.points for word in found) if played.has_points else None,
            possible=played.possible if played.has_points else None,
        )

    @property
    def counts(self) -> bool:
        """Whether it shows the player's skill. A replay's words were seen; an empty round was given up."""
        return bool(self.found) and not self.replay

    @cached_property
    def category(self) -> Category:
        return Category(
            list_name=self.list_name,
            rules=replace(self.rules, min_length=self.rules.shortest).for_size(self.deal.board.size),
            size=self.deal.board.size,
            seconds=self.seconds,
            origin=self.deal.origin,
            difficulty=self.deal.difficulty,
            dice=self.deal.dice,
        )
