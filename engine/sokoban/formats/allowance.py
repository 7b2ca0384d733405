"""What one file may hold in all, so that a few bytes of run lengths cannot stand for gigabytes of boards."""

from engine.errors import LimitError

MAX_LEVELS = 100_000
MAX_SQUARES = 32_000_000
MAX_CODED_MOVES = 100_000_000
MAX_LINES = 2_000_000


class Allowance:
    def __init__(self) -> None:
        self._levels = self._squares = self._moves = 0

    def count_level(self, line: int) -> None:
        self._levels += 1
        if self._levels > MAX_LEVELS:
            raise LimitError(f"line {line}: more than the limit of {MAX_LEVELS:,} levels in one file")

    def count_squares(self, squares: int, line: int) -> None:
        self._squares += squares
        if self._squares > MAX_SQUARES:
            raise LimitError(f"line {line}: the boards have more than the limit of {MAX_SQUARES:,} squares")

    def count_moves(self, moves: int, line: int) -> None:
        self._moves += moves
        if self._moves > MAX_CODED_MOVES:
            raise LimitError(
                f"line {line}: run lengths make more than the limit of {MAX_CODED_MOVES:,} moves"
            )
