"""Lays required words on a board, so that a climb can start from one that has them all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_
from random import Random

from engine.ruzzle.board import BLOCKED, neighbours
from engine.ruzzle.errors import BoardError
from engine.ruzzle.languages import capitals, fold
from engine.ruzzle.problem import BoardSpace
from engine.ruzzle.rules import Game, Rules
from engine.ruzzle.words.lexicon import Lexicon

_MOST_LETTERS = 400  # the search recurses once for each
_MOST_FORBIDDEN_LETTERS = 4_000  # each word is traced at every step of a search
_STEPS_PER_TRY = 2_000
_STEPS_IN_ALL = 12_000


class _OutOfSteps(Exception):
    pass


def required_tiles(words: Sequence[str], lexicon: Lexicon, rules: Rules) -> list[str]:
    """Each word as the tiles that spell it, longest first. It need not be in the list."""
    if sum(map(len, words)) > _MOST_LETTERS:
        raise BoardError(f"the required words may have {_MOST_LETTERS} letters in all")
    found = set()
    for written in words:
        tiles = fold(written.strip(), rules.language)
        if strays := set(tiles) - set(lexicon.alphabet):
            raise BoardError(f"cannot require {written!r}: no word in {lexicon.name} has {min(strays)!r}")
        if rules.game is Game.BOGGLE:
            if "q" in tiles.replace("qu", ""):
                raise BoardError(f"cannot require {written!r}: Boggle's Q tile is Qu")
            tiles = tiles.replace("qu", "q")
        found.add(tiles)
    return sorted(found - {""}, key=lambda tiles: (-len(tiles), tiles))


def forbidden_tiles(words: Sequence[str], lexicon: Lexicon, rules: Rules) -> list[str]:
    """Each word as the tiles that spell it, but for those that no board of this list's letters has."""
    if sum(map(len, words)) > _MOST_FORBIDDEN_LETTERS:
        raise BoardError(f"the forbidden words may have {_MOST_FORBIDDEN_LETTERS:,} letters in all")
    found = set()
    for written in filter(None, map(str.strip, words)):
        if not (letters := fold(written, rules.language)).isalpha():
            raise BoardError(f"cannot forbid {written!r}: a word has only letters")
        tiles = letters.replace("qu", "q") if rules.game is Game.BOGGLE else letters
        if set(tiles) <= set(lexicon.alphabet) and "".join(map(rules.spelling, tiles)) == letters:
            found.add(tiles)
    return sorted(found)


def check_forbidden(
    forbidden: Sequence[str], required: Sequence[str], space: BoardSpace, rules: Rules
) -> None:
    """Raises BoardError if the required words or the locks bring a forbidden word with them."""

    def named(tiles: str) -> str:
        return capitals("".join(map(rules.spelling, tiles)), rules.language)

    rows, columns = space.size
    locks = [space.locked.get(cell, BLOCKED) for cell in range(rows * columns)]
    touching = neighbours(space.size)

    def on_locks(rest: str, path: tuple[int, ...]) -> Iterator[bool]:
        """One answer for each step, so that the caller can give up."""
        yield not rest
        for cell in touching[path[-1]] if path else range(len(locks)):
            if locks[cell] == rest[:1] and cell not in path:
                yield from on_locks(rest[1:], (*path, cell))

    for word in forbidden:
        if holder := next((each for each in required if word in each or word in each[::-1]), None):
            way = "" if word in holder else ", backwards"
            raise BoardError(f"{named(word)} is forbidden, but every board with {named(holder)} has it{way}")
        if any(islice(on_locks(word, ()), _STEPS_PER_TRY)):
            raise BoardError(f"{named(word)} is forbidden, but the locked tiles spell it")


class WordPlacer:
    """A backtracking search. It is weak where many words share tiles, but can show that there is no way."""

    def __init__(self, space: BoardSpace, words: Sequence[str], language: str, random: Random) -> None:
        self._space, self._words, self._language, self._random = space, words, language, random
        self._touching = neighbours(space.size)
        self._tiles: dict[int, str] = {}
        self._steps = 0

    def layouts(self, most: int) -> list[dict[int, str]]:
        """Ways to lay every word, as letters by cell; none if it gave up. BoardError if none exists."""
        self._check_letters()
        found: list[dict[int, str]] = []
        spent = 0
        while len(found) < most and spent < _STEPS_IN_ALL:
            self._tiles, self._steps = dict(self._space.locked), _STEPS_PER_TRY + spent
            spent += self._steps
            try:
                next(self._lay(0, ()))
                found.append(self._tiles.copy())
            except StopIteration:
                raise BoardError(f"{self.named} cannot all lie on this board") from None
            except _OutOfSteps:
                continue
            spent -= self._steps
        return found

    @property
    def named(self) -> str:
        return capitals(", ".join(self._words), self._language)

    def _check_letters(self) -> None:
        needed = reduce(or_, map(Counter, self._words)) - Counter(self._space.locked.values())
        if barred := set(needed) - set(self._space.letters):
            letter = capitals(min(barred), self._language)
            raise BoardError(f"the required words need {letter}, which is excluded")
        if needed.total() > len(self._space.free):
            raise BoardError(
                f"{self.named} need {needed.total()} tiles, but {len(self._space.free)} are free"
            )

    def _lay(self, index: int, path: tuple[int, ...]) -> Iterator[None]:
        """Yields with `_tiles` holding this word, from the end of `path` on, and the words after it."""
        if index == len(self._words):
            yield
            return
        word = self._words[index]
        if len(path) == len(word):
            yield from self._lay(index + 1, ())
            return
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfSteps
        letter = word[len(path)]
        cells = [
            c for c in (self._touching[path[-1]] if path else range(len(self._touching))) if c not in path
        ]
        self._random.shuffle(cells)
        # Tiles that already have the letter first, which leaves room for the other words.
        for cell in [cell for cell in cells if self._tiles.get(cell) == letter]:
            yield from self._lay(index, (*path, cell))
        for cell in cells:
            if cell not in self._tiles and self._space.allows(cell, letter):
                self._tiles[cell] = letter
                yield from self._lay(index, (*path, cell))
                del self._tiles[cell]
