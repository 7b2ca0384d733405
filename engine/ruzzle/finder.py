"""Finds words on a board, each with its best path: a list's words, or one that a designer requires."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod

from engine.errors import LimitError
from engine.ruzzle.board import Board, Bonus, Square, neighbour_masks
from engine.ruzzle.errors import BoardError, RulesError
from engine.ruzzle.languages import fold
from engine.ruzzle.rules import MAX_WORD_LENGTH, Game, Rules, played_board
from engine.ruzzle.words.lexicon import COMMON, UNRATED, Lexicon, build_lexicon

_WALK_STEPS = 20_000_000  # far more paths than a board has with a natural language's list
_SEARCH_STEPS = 200_000_000
_MOST_BONUSES = 12  # the limit of BestPathSearch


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
        return self.size_class is not None and self.size_class <= COMMON


def find_words(
    board: Board,
    lexicon: Lexicon,
    *,
    rules: Rules | None = None,
    bonus: Mapping[Square, Bonus] | None = None,
) -> list[Word]:
    """Longest first, then alphabetical. Without `bonus`, Ruzzle plays the board's own bonus tiles."""
    from engine.ruzzle.kernels.words.path_walker import PathWalker

    board = played_board(board, lexicon.language, rules)
    rules = (rules or Rules(language=lexicon.language)).for_size(board.size)
    bonus = played_bonus(board, rules, bonus)
    if bonus and rules.game is not Game.RUZZLE:
        raise RulesError("bonus tiles belong to Ruzzle's rules; Boggle has none")
    squares = [divmod(cell, board.size[1]) for cell in range(len(board.letters))]
    marks = [bonus.get(square) for square in squares]
    tiles = [rules.spelling(tile) for tile in board.letters]
    values = [
        rules.tile_value(tile) * (mark.letter_factor if mark else 1)
        for tile, mark in zip(board.letters, marks, strict=True)
    ]
    factors = [mark.word_factor if mark else 1 for mark in marks]
    touching = neighbour_masks(board.size)
    codes = list(map(lexicon.encode, tiles))
    paths: Iterable[tuple[int, bytes]] | None
    paths = PathWalker(lexicon.links, lexicon.sizes, codes, values, factors, touching).walk(_WALK_STEPS)
    if paths is None:
        bonuses = [
            (cell, values[cell] - rules.tile_value(board.letters[cell]), factors[cell])
            for cell, mark in enumerate(marks)
            if mark
        ]
        paths = _search_each_word(board, lexicon, rules, touching, bonuses)
    unvalued, shortest = set(rules.unvalued(board.letters)), rules.shortest
    found: dict[str, Word] = {}
    for node, path in paths:
        text = "".join([tiles[cell] for cell in path])
        if len(text) >= shortest:
            points = sum([values[cell] for cell in path]) * prod([factors[cell] for cell in path])
            points = points + rules.length_points(len(text)) if unvalued.isdisjoint(text) else 0
            route, size = tuple([squares[cell] for cell in path]), lexicon.sizes[node]
            # The search word by word meets a word once for each way to cut it into tiles.
            if text not in found or points > found[text].points:
                found[text] = Word(
                    text, points, route, None if size == UNRATED else size, lexicon.spelling(text)
                )
    return sorted(found.values(), key=lambda word: (-len(word.text), word.text))


def played_bonus(board: Board, rules: Rules, bonus: Mapping[Square, Bonus] | None) -> Mapping[Square, Bonus]:
    """The layout that a caller gave, or else the board's own, which Boggle passes over."""
    if bonus is not None:
        return bonus
    return board.bonus if rules.game is Game.RUZZLE else {}


def _search_each_word(
    board: Board, lexicon: Lexicon, rules: Rules, touching: list[int], bonuses: list[tuple[int, int, int]]
) -> Iterator[tuple[int, bytes]]:
    """Each word's node and best path, for a board with too many paths to walk, as when tiles are alike."""
    from engine.ruzzle.kernels.words.best_path import BestPathSearch

    refusal = LimitError(f"board {board}: with {lexicon.name}, its words have too many paths to compare")
    if len(bonuses) > _MOST_BONUSES:
        raise refusal
    plain = BestPathSearch(touching, [], _SEARCH_STEPS)
    marked = BestPathSearch(touching, bonuses, _SEARCH_STEPS)
    places = dict.fromkeys(board.letters, 0)
    for cell, tile in enumerate(board.letters):
        places[tile] |= 1 << cell
    waiting = [(0, "")]
    while waiting:
        parent, prefix = waiting.pop()
        for tile, cells in places.items():
            node = lexicon.follow(parent, rules.spelling(tile))
            if node is None or prefix.count(tile) == cells.bit_count():
                continue
            word = prefix + tile
            route = [places[letter] for letter in word]
            path = plain.find(route, 0)
            if path and bonuses and lexicon.sizes[node]:
                path = marked.find(route, sum(map(rules.tile_value, word)))
            if min(plain.steps, marked.steps) < 0:
                raise refusal
            if path:
                waiting.append((node, word))
                if lexicon.sizes[node]:
                    yield node, path


def trace_word(spelling: str, board: Board, rules: Rules, bonus: Mapping[Square, Bonus]) -> Word:
    tiles = fold(spelling, rules.language)
    if not tiles.isalpha() or len(tiles) > MAX_WORD_LENGTH:
        raise BoardError(f"the required word {spelling!r} is not 1 to {MAX_WORD_LENGTH} letters")
    alone = build_lexicon("the required word", {tiles: UNRATED}, language=rules.language)
    if not (found := find_words(board, alone, rules=replace(rules, min_length=1), bonus=bonus)):
        raise BoardError(f"board {board} cannot spell the required word {spelling!r}")
    return replace(found[0], spelling=spelling)


def required_paths(words: Iterable[str], board: Board, rules: Rules) -> dict[str, tuple[Square, ...]]:
    """A path for each word, in the order given. Spellings with the same tiles are one word, the first."""
    traced: dict[str, Word] = {}
    for spelling in map(str.strip, words):
        if (tiles := fold(spelling, rules.language)) and tiles not in traced:
            traced[tiles] = trace_word(spelling, board, rules, {})
    return {word.spelling: word.path for word in traced.values()}
