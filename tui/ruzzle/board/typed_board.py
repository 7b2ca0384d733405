"""The entry's text: a board in the engine's notation, whole or partly typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.ruzzle import Board, BoardEntry, Bonus, Game, Rules, Square, interpret_board, write_board
from engine.ruzzle.notation.entry import write_tiles


@dataclass(frozen=True)
class TypedBoard:
    entry: BoardEntry
    size: tuple[int, int]
    bonus: Mapping[Square, Bonus] = field(default_factory=dict)


def read_typed(text: str, rules: Rules, size: tuple[int, int]) -> TypedBoard:
    """Boggle passes over the bonus digits."""
    entry = interpret_board(text, rules=rules, size=size)
    bonus = entry.bonus if rules.game is Game.RUZZLE else {}
    return TypedBoard(entry, entry.board.size if entry.board else size, bonus)


def write_typed(board: Board, bonus: Mapping[Square, Bonus] | None, size: tuple[int, int]) -> str:
    unbroken = board.size == size and (size == (4, 4) or size[0] == 1)
    return write_tiles(board.letters, bonus or {}, size[1]) if unbroken else write_board(board, bonus or {})
