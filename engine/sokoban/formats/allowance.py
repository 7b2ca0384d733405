"""What one file may hold in all, so that a few bytes of run lengths cannot stand for gigabytes of boards."""

from engine.errors import LimitError
from engine.storage.files import MEGABYTE

MAX_LEVELS = 100_000
MAX_SQUARES = 32_000_000
MAX_CODED_MOVES = 100_000_000
MAX_LINES = 2_000_000
IMPORT_SCALE = 10  # an export has a whole library in one file, so an import takes this many times as much
_BYTES_FOR_A_SHARE = 2 * MEGABYTE


def earned_scale(size: int, most: int) -> int:
    """How many times the limits a file of this size gets. A small one gets no more than any other."""
    return min(1 + size // _BYTES_FOR_A_SHARE, most)


class Allowance:
    def __init__(self, scale: int = 1) -> None:
        self._most_levels, self._most_squares = scale * MAX_LEVELS, scale * MAX_SQUARES
        self._levels = self._squares = self._moves = 0

    def count_level(self, line: int) -> None:
        self._levels += 1
        if self._levels > self._most_levels:
            raise LimitError(f"line {line}: more than the limit of {self._most_levels:,} levels in one file")

    def count_squares(self, squares: int, line: int) -> None:
        self._squares += squares
        if self._squares > self._most_squares:
            raise LimitError(
                f"line {line}: the boards have more than the limit of {self._most_squares:,} squares"
            )

    def count_moves(self, moves: int, line: int) -> None:
        self._moves += moves
        if self._moves > MAX_CODED_MOVES:
            raise LimitError(
                f"line {line}: run lengths make more than the limit of {MAX_CODED_MOVES:,} moves"
            )
