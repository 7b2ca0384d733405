"""A round with no clock, worked as a puzzle: its targets are to be found, and other words are a bonus."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from engine.errors import LimitError
from engine.ruzzle.board import BLOCKED, Board, Bonus, Square
from engine.ruzzle.finder import Word
from engine.ruzzle.practice.round import Round
from engine.ruzzle.rules import Rules
from engine.ruzzle.words.lexicon import Lexicon

_FEWEST_UNRATED = 30  # with no ratings, whole lengths become targets until there are this many


@dataclass(frozen=True)
class Hint:
    """What has been told of a word: its first tile, a second, half of them, its meaning, then the rest."""

    word: Word
    step: int  # from 1

    @property
    def _meaning_step(self) -> int:
        tiles = len(self.word.path)
        return 2 if tiles < 3 else 3 if tiles < 6 else 4

    @property
    def with_meaning(self) -> bool:
        return self.step >= self._meaning_step

    @property
    def at_meaning(self) -> bool:
        """The meaning is all that this step adds."""
        return self.step == self._meaning_step

    @property
    def path(self) -> tuple[Square, ...]:
        """The tiles that are given away."""
        if self.step < min(self._meaning_step, 3):
            return self.word.path[: self.step]
        half = max(len(self.word.path) // 2, self._meaning_step - 1)
        return self.word.path[: half + max(self.step - self._meaning_step, 0)]


class Puzzle(Round):
    """The targets are the common words, or the shorter ones if none is common, and any that are `wanted`."""

    def __init__(
        self,
        board: Board,
        lexicon: Lexicon,
        *,
        rules: Rules | None = None,
        bonus: Mapping[Square, Bonus] | None = None,
        clock: Callable[[], float] = time.monotonic,
        wanted: Collection[str] = (),
    ) -> None:
        self.hints: dict[str, int] = {}  # the steps taken for each word
        self._wanted = wanted
        self._tiles_used: dict[str, set[Square]] = {}
        super().__init__(board, lexicon, rules=rules, bonus=bonus, clock=clock, seconds=math.inf)

    def change_list(self, lexicon: Lexicon) -> None:
        super().change_list(lexicon)
        shortest_first = sorted(self.words, key=lambda word: (len(word.text), word.size_class or 0))
        longest = max((len(word.text) for word in shortest_first[:_FEWEST_UNRATED]), default=0)
        rated = self.rated
        self.targets = [
            word
            for word in shortest_first
            if word.text in self._wanted or (word.common if rated else len(word.text) <= longest)
        ]
        for word in self.targets:
            if word.text not in self._tiles_used:
                self._tiles_used[word.text] = self._on_any_path(word.text)

    def restore(self, found: Collection[str], hints: Mapping[str, int], elapsed: float) -> None:
        """Goes on from an earlier sitting. A word that has been blocked since is left out."""
        self.found = [self._answers[text] for text in dict.fromkeys(found) if text in self._answers]
        self.hints, self._spent = dict(hints), elapsed

    @property
    def left(self) -> list[Word]:
        """The targets not yet found, shortest first."""
        found = {word.text for word in self.found}
        return [word for word in self.targets if word.text not in found]

    @property
    def unaided(self) -> list[Word]:
        return [word for word in self.found if word.text not in self.hints]

    @property
    def complete(self) -> bool:
        return bool(self.targets) and not self.left

    @property
    def targets_found(self) -> int:
        return len(self.targets) - len(self.left)

    def left_by_length(self) -> dict[int, int]:
        """Shortest first, with 0 for a length that is done."""
        left = Counter(len(word.text) for word in self.left)
        return {len(word.text): left[len(word.text)] for word in self.targets}

    def spent_tiles(self) -> set[Square]:
        """Those that no target left can use, by any of its paths."""
        return set(self._squares()).difference(*(self._tiles_used[word.text] for word in self.left))

    @property
    def hint(self) -> Hint | None:
        """It stands until its word is found."""
        word = next((word for word in self.left if word.text in self.hints), None)
        return Hint(word, self.hints[word.text]) if word else None

    def take_hint(self) -> None:
        """One step more for the word in hand, or the first for the shortest word left."""
        if hint := self.hint:
            self.hints[hint.word.text] += hint.path != hint.word.path or not hint.with_meaning
        elif left := self.left:
            self.hints[left[0].text] = 1

    def _squares(self) -> list[Square]:
        columns = self.board.size[1]
        return [divmod(cell, columns) for cell, tile in enumerate(self.board.letters) if tile != BLOCKED]

    def _on_any_path(self, text: str) -> set[Square]:
        try:
            return {square for path in self._paths(text) if self.spell(path) == text for square in path}
        except LimitError:  # better to leave a tile lit than to dim one that is needed
            return {square for square in self._squares() if self.spell([square]) in text}
