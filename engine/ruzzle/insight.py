"""Why a board is good: which tiles its words use, and which one change helps it most."""

from collections import Counter
from dataclasses import dataclass

from engine.ruzzle.board import BLOCKED, Board, Square
from engine.ruzzle.finder import find_words
from engine.ruzzle.rules import Objective, Rules, played_board
from engine.ruzzle.scoring import score_boards
from engine.ruzzle.words.lexicon import Lexicon


@dataclass(frozen=True, kw_only=True)
class TileChange:
    square: Square
    board: Board  # after the change
    value: int


@dataclass(frozen=True, kw_only=True)
class BoardInsight:
    value: int
    uses: tuple[tuple[int, ...], ...]  # by row and column: the words whose best path takes the tile
    best_change: TileChange | None  # None if no other letter on any one tile is better


def explain_board(
    board: Board, lexicon: Lexicon, *, rules: Rules | None = None, objective: Objective = Objective.WORDS
) -> BoardInsight:
    board = Board(played_board(board, lexicon.language, rules).rows)  # without its bonus tiles
    rows, columns = board.size
    uses = Counter(square for word in find_words(board, lexicon, rules=rules) for square in word.path)
    letters = board.letters
    cells = [cell for cell, tile in enumerate(letters) if tile != BLOCKED] or [0]
    changed = [
        Board.from_letters(letters[:cell] + letter + letters[cell + 1 :], columns=columns)
        for cell in cells
        for letter in lexicon.alphabet
    ]
    value, *values = score_boards([board, *changed], lexicon, rules=rules, objective=objective)
    best = values.index(max(values))
    square = divmod(cells[best // len(lexicon.alphabet)], columns)
    change = TileChange(square=square, board=changed[best], value=values[best])
    return BoardInsight(
        value=value,
        uses=tuple(tuple(uses[row, column] for column in range(columns)) for row in range(rows)),
        best_change=change if change.value > value else None,
    )
