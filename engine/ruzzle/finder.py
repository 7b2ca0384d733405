"""Lists a board's words, each with its best path."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.ruzzle.board import Board, Square, neighbours
from engine.ruzzle.bonus import Bonus
from engine.ruzzle.errors import RulesError
from engine.ruzzle.lexicon import UNRATED, Lexicon
from engine.ruzzle.rules import DEFAULT_RULES, Game, Rules

_COMMON = 35  # SCOWL's size class for a small dictionary


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # the tiles' letters
    points: int  # 0 if a tile's value is unknown; see `Rules.unvalued`
    path: tuple[Square, ...]
    size_class: int | None  # SCOWL's, from 10 (commonest) to 80; None if the list has none
    spelling: str  # as the list writes it, accents kept

    @property
    def common(self) -> bool:
        """Never true in a list that does not rate its words."""
        return self.size_class is not None and self.size_class <= _COMMON


def find_words(
    board: Board,
    lexicon: Lexicon,
    *,
    rules: Rules = DEFAULT_RULES,
    bonus: Mapping[Square, Bonus] | None = None,
) -> list[Word]:
    """Longest first, then alphabetical."""
    if bonus and rules.game is not Game.RUZZLE:
        raise RulesError("bonus tiles belong to Ruzzle's rules; Boggle has none")
    squares = [divmod(cell, board.size[1]) for cell in range(len(board.letters))]
    marks = [bonus.get(square) if bonus else None for square in squares]
    spellings = [rules.spelling(tile) for tile in board.letters]
    values = [
        rules.tile_value(tile) * (mark.letter_factor if mark else 1)
        for tile, mark in zip(board.letters, marks, strict=True)
    ]
    factors = [mark.word_factor if mark else 1 for mark in marks]
    touching, shortest = neighbours(board.size), rules.shortest
    unvalued = set(rules.unvalued(board.letters))
    best: dict[str, Word] = {}

    def keep(text: str, points: int, path: tuple[int, ...], size: int) -> None:
        points = 0 if unvalued and not unvalued.isdisjoint(text) else points
        if text not in best or points > best[text].points:
            route = tuple(squares[cell] for cell in path)
            best[text] = Word(text, points, route, None if size == UNRATED else size, lexicon.spelling(text))

    def extend(parent: int, prefix: str, path: tuple[int, ...], tile_sum: int, factor: int) -> None:
        for cell in touching[path[-1]] if path else range(len(squares)):
            if cell in path or (node := lexicon._follow(parent, spellings[cell])) is None:
                continue
            text, total, times = prefix + spellings[cell], tile_sum + values[cell], factor * factors[cell]
            if (size := lexicon._sizes[node]) and len(text) >= shortest:
                keep(text, total * times + rules.length_points(len(text)), (*path, cell), size)
            extend(node, text, (*path, cell), total, times)

    extend(0, "", (), 0, 1)
    return sorted(best.values(), key=lambda word: (-len(word.text), word.text))
