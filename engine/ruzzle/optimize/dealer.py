"""Makes the kernels that deal and change the boards of one problem, with its required words on them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from engine.ruzzle.board import neighbour_masks
from engine.ruzzle.errors import BoardError
from engine.ruzzle.finder import required_paths
from engine.ruzzle.optimize.placement import WordPlacer, check_forbidden, forbidden_tiles, required_tiles
from engine.ruzzle.optimize.strategies import StrategySettings
from engine.ruzzle.problem import BoardProblem

if TYPE_CHECKING:
    from engine.ruzzle.kernels.optimize.word_penalty import WordPenalty


_ANY_LETTER = b"\xff"  # in a layout, as Mutator reads it
_DEALT_LAYOUTS = 200  # for the strategies that only deal; a climb lays the words itself
_REPAIR_STEPS = 100_000

Layout = Mapping[int, str]  # letters by cell


class Fragment(NamedTuple):
    letters: bytes  # to be traced
    copies: int = 0  # if not 0, it asks instead for so many tiles with its one letter
    forbidden: bool = False  # then it asks that they cannot be traced


def word_fragments(words: Sequence[bytes]) -> list[Fragment]:
    """Each tile that the words need, their pairs of letters in a row, and the words: the simplest first.

    They tell a board that nearly has the words from one far off.
    """
    needed = reduce(or_, map(Counter, words), Counter[int]())
    tiles = [
        Fragment(bytes([letter]), copy + 1) for letter in sorted(needed) for copy in range(needed[letter])
    ]
    pairs = [word[at : at + 2] for word in words for at in range(len(word) - 1)]
    one_way = {min(run, run[::-1]) for run in (*pairs, *words)}  # a path can be traced from either end
    return tiles + [Fragment(run) for run in sorted(one_way, key=lambda run: (len(run), run))]


class Dealer:
    def __init__(self, problem: BoardProblem, settings: StrategySettings, repairs: int) -> None:
        """Raises BoardError if so many repairs find no board that meets the constraints."""
        self._problem = problem
        lexicon, space = problem.lexicon, problem.space
        self._weights = [
            (count if settings.weighted else 1) * (letter in space.letters)
            for letter, count in zip(lexicon.alphabet, lexicon.letter_counts, strict=True)
        ]
        words = required_tiles(problem.constraints.required, lexicon, problem.rules)
        self._words = list(map(lexicon.encode, words))
        forbidden = forbidden_tiles(problem.constraints.forbidden, lexicon, problem.rules)
        check_forbidden(forbidden, words, space, problem.rules)
        self._forbidden = list(map(lexicon.encode, forbidden))
        self._fragments = word_fragments(self._words)
        self._fragments += [Fragment(word, forbidden=True) for word in self._forbidden]
        self._layouts: Sequence[Layout] = [space.locked]
        if words:
            # The seeds are fixed, so that no search's seed decides whether the words are taken.
            placer = WordPlacer(space, words, problem.rules.language, Random(0))
            self._layouts = placer.layouts(1 if settings.changes else _DEALT_LAYOUTS) or self._repair(repairs)
            if not self._layouts:
                raise BoardError(
                    f"found no way to lay {placer.named} on this board; try fewer words or locks"
                )
        # A whole board with no forbidden word, if any is forbidden.
        self.fallback = self._find_board(repairs) if forbidden else b""
        if forbidden and not self.fallback:
            raise BoardError(
                "found no board without the forbidden words; try fewer words, locks or exclusions"
            )

    def kernels(self, seed: int) -> "WordPenalty":
        """For one thread. The penalty holds the others."""
        from engine.ruzzle.kernels.optimize.mutator import Mutator
        from engine.ruzzle.kernels.optimize.required_words import RequiredWords
        from engine.ruzzle.kernels.optimize.word_penalty import WordPenalty

        size, layouts = self._problem.size, b"".join(map(self._coded, self._layouts))
        mutator = Mutator(size, self._weights, self._problem.space.free, layouts, seed)
        return WordPenalty(
            RequiredWords(self._words, self._forbidden, neighbour_masks(size)), mutator, self._fragments
        )

    def _find_board(self, tries: int) -> bytes:
        """A random board that was changed until it had the right words, if one comes to have them."""
        penalty = self.kernels(seed=0)
        return next(filter(None, (penalty.find_board(_REPAIR_STEPS) for _ in range(tries))), b"")

    def _repair(self, tries: int) -> list[Layout]:
        if not (codes := self._find_board(tries)):
            return []
        problem, columns = self._problem, self._problem.size[1]
        board = problem.space.decode(codes)
        paths = required_paths(problem.constraints.required, board, problem.rules).values()
        laid = {row * columns + column: board[row, column] for path in paths for row, column in path}
        return [problem.space.locked | laid]

    def _coded(self, layout: Layout) -> bytes:
        encode, (rows, columns) = self._problem.lexicon.encode, self._problem.size
        return b"".join(
            encode(layout[cell]) if cell in layout else _ANY_LETTER for cell in range(rows * columns)
        )
