"""A timed round: judges each try and sums up."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from engine.errors import LimitError
from engine.ruzzle.board import BLOCKED, Board, Bonus, Square, neighbours
from engine.ruzzle.errors import RulesError
from engine.ruzzle.finder import Word, find_words, played_bonus
from engine.ruzzle.languages import fold
from engine.ruzzle.rules import Game, Rules, played_board
from engine.ruzzle.words.lexicon import Lexicon

ROUND_SECONDS = {Game.RUZZLE: 120, Game.BOGGLE: 180}
_TRACE_STEPS = 20_000  # a board of one repeated letter has too many paths to try them all


class Verdict(StrEnum):
    FOUND = "found"
    REPEATED = "already found"
    TOO_SHORT = "too short"
    NOT_ON_BOARD = "not on the board"
    NOT_IN_LIST = "not in the list"
    TOO_LATE = "too late"


@dataclass(frozen=True, slots=True)
class Attempt:
    text: str
    verdict: Verdict
    word: Word | None = None  # if found, now or before


class Round:
    """The clock stands still until `start`. A word earns the points of its best path.

    `seconds` replaces the game's own time; with `math.inf` the round has no time limit.
    """

    def __init__(
        self,
        board: Board,
        lexicon: Lexicon,
        *,
        rules: Rules | None = None,
        bonus: Mapping[Square, Bonus] | None = None,
        clock: Callable[[], float] = time.monotonic,
        seconds: float | None = None,
    ) -> None:
        if seconds is not None and not seconds > 0:
            raise RulesError(f"a round's time must be above zero, not {seconds}")
        board = played_board(board, lexicon.language, rules)
        rules = rules or Rules(language=lexicon.language)
        self.board, self.rules, self.bonus = board, rules, dict(played_bonus(board, rules, bonus))
        self.seconds = seconds or ROUND_SECONDS[rules.game]
        self.has_points = not rules.unvalued(board.letters)
        self.found: list[Word] = []
        self.change_list(lexicon)
        self._clock, self._spent = clock, 0.0
        self._running_since: float | None = None
        self._ended = False

    def start(self) -> None:
        """Also resumes after `pause`."""
        if self._running_since is None and not self._ended:
            self._running_since = self._clock()

    def pause(self) -> None:
        self._spent, self._running_since = self.elapsed, None

    def end(self) -> None:
        self.pause()
        self._ended = True

    @property
    def elapsed(self) -> float:
        running = 0 if self._running_since is None else self._clock() - self._running_since
        return min(self._spent + running, self.seconds)

    @property
    def remaining(self) -> float:
        return self.seconds - self.elapsed

    @property
    def over(self) -> bool:
        return self._ended or self.remaining <= 0 or self.complete

    @property
    def complete(self) -> bool:
        """Nothing is left to find."""
        return 0 < len(self.found) == len(self.words)

    @property
    def rated(self) -> bool:
        """Whether any of its words is known to be common."""
        return any(word.common for word in self.words)

    @property
    def unaided(self) -> list[Word]:
        """The found words that show the player's skill."""
        return self.found

    @property
    def score(self) -> int:
        return sum(word.points for word in self.found)

    @property
    def possible(self) -> int:
        return sum(word.points for word in self.words)

    def rank(self, word: Word) -> tuple[int, int, str]:
        """A sort key that puts the best word first."""
        return -word.points if self.has_points else 0, -len(word.text), word.text

    def missed(self) -> list[Word]:
        """Common words first, then by points, then by length. With no ratings, the shorter first."""
        found = set(self.found)
        left = (word for word in self.words if word not in found)
        rated = self.rated
        return sorted(left, key=lambda word: (not word.common if rated else len(word.text), *self.rank(word)))

    def attempt(self, text: str) -> Attempt:
        text = self._tiles_of(text)
        if self.over:
            return Attempt(text, Verdict.TOO_LATE)
        if word := self._answers.get(text):
            if word in self.found:
                return Attempt(text, Verdict.REPEATED, word)
            self.found.append(word)
            return Attempt(text, Verdict.FOUND, word)
        if len(text) < self.rules.shortest:
            return Attempt(text, Verdict.TOO_SHORT)
        # Half of a two-letter tile is lit while it is typed, but it is not a word's path.
        on_board = self.spell(self.trace(text)) == text
        return Attempt(text, Verdict.NOT_IN_LIST if on_board else Verdict.NOT_ON_BOARD)

    def spell(self, path: Sequence[Square]) -> str:
        return "".join(self.rules.spelling(self.board[square]) for square in path)

    def trace(self, text: str) -> tuple[Square, ...]:
        """A path that spells the text, or none. It ignores the word list, so it gives no answer away."""
        text = self._tiles_of(text)
        half_done: tuple[Square, ...] = ()  # ends within a two-letter tile, so any other path is better
        with suppress(LimitError):
            for path in self._paths(text):
                if self.spell(path) == text:
                    return path
                half_done = half_done or path
        return half_done

    def _paths(self, text: str) -> Iterator[tuple[Square, ...]]:
        """With those that end within a two-letter tile. Raises LimitError after too many steps."""
        tiles = [self.rules.spelling(tile) for tile in self.board.letters]
        if BLOCKED in text or Counter(text) - Counter("".join(tiles)):
            return
        touching = neighbours(self.board.size)
        pending: list[tuple[tuple[int, ...], str]] = [((), text)]
        for _ in range(_TRACE_STEPS):
            if not pending:
                return
            path, rest = pending.pop()
            if not rest:
                yield tuple(divmod(cell, self.board.size[1]) for cell in path)
                continue
            for cell in reversed(touching[path[-1]] if path else range(len(tiles))):
                if cell not in path and (rest.startswith(tiles[cell]) or tiles[cell].startswith(rest)):
                    pending.append(((*path, cell), rest[len(tiles[cell]) :]))
        raise LimitError(f"{text} has too many paths on board {self.board}")

    def change_list(self, lexicon: Lexicon) -> None:
        """What was found stays found, if the new list has it."""
        self.lexicon = lexicon
        self.words: list[Word] = find_words(self.board, lexicon, rules=self.rules, bonus=self.bonus)
        self._answers = {word.text: word for word in self.words}
        self.found = [self._answers[word.text] for word in self.found if word.text in self._answers]

    def _tiles_of(self, text: str) -> str:
        return fold(text.strip(), self.lexicon.language)
