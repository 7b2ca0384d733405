"""Whether what a journal says can be true of a problem."""

from collections.abc import Sequence
from itertools import accumulate, starmap
from operator import mul

from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem, BoardSpace
from engine.ruzzle.proof.classes import Buckets, Classes
from engine.ruzzle.proof.closing import MOST_BOARDS, BestBoards
from engine.ruzzle.proof.journal_format import JournalLine

_VALUE_LIMIT = 2**31 - 1  # of the kernels


def divides(buckets: Buckets, space: BoardSpace) -> bool:
    """Whether each cell's letters lie in one bucket each, alike in the cells that a symmetry swaps."""
    letters = [sorted(space.locked.get(cell, space.letters)) for cell in range(space.size[0] * space.size[1])]
    return (
        isinstance(buckets, list)
        and all(isinstance(cell, list) and all(cell) for cell in buckets)
        and [sorted("".join(cell)) for cell in buckets] == letters
        and all([buckets[cell] for cell in order] == buckets for order in space.symmetries)
    )


def is_true(claims: Sequence[BestBoards], problem: BoardProblem) -> list[bool]:
    """Whether each one's boards are allowed and have its value. A false threshold proves a false answer."""
    space = problem.space
    boards = [
        board
        for board in {board for best in claims for board in best.boards}
        if board.size == space.size and all(starmap(space.allows, enumerate(board.letters)))
    ]
    scores = problem.values(boards)
    values = dict(zip(boards, scores, strict=True))
    return [all(values.get(board) == best.value for board in best.boards) for best in claims]


def false_line(
    lines: Sequence[JournalLine], problem: BoardProblem, classes: Classes
) -> tuple[int, str] | None:
    """The place of the first line that is wrong in itself, and why."""
    space = problem.space
    for line, true in zip(lines, is_true([line.best for line in lines], problem), strict=True):
        number, best = line.number, line.best
        if not true or not 0 <= best.value < _VALUE_LIMIT:
            return line.place, f"its boards are not worth {best.value:,} in this problem"
        if len(best.boards) > MOST_BOARDS or any(board != space.canonical(board) for board in best.boards):
            return line.place, "its boards are not listed as a proof lists them"
        if number is not None and not classes.includes(number):
            return line.place, f"there is no class {number}"
        if number is not None and any(class_of(board, classes, space) != number for board in best.boards):
            return line.place, f"its boards do not lie in class {number}"
    return None


def foreign_line(lines: Sequence[JournalLine], problem: BoardProblem, buckets: Buckets) -> int | None:
    """The place of the first line that 0.1.0 cannot have written for this problem.

    A proof writes a threshold's boards before it closes a class at that threshold. So a class either has
    boards, which lie in it and can be scored, or it repeats the value of earlier boards.
    """
    fault = false_line(lines, problem, Classes(buckets, problem.space.symmetries))
    # If the line after the header is damaged, the next must be trusted for the threshold that it gave.
    thresholds = {line.best.value for line in lines[:1] if line.place > 2}
    for line in lines:
        if fault and line.place == fault[0]:
            break
        if not thresholds and line.number is not None:
            return line.place
        if line.best.boards:
            thresholds.add(line.best.value)
        if line.best.value not in thresholds:
            return line.place
    return fault[0] if fault else None


def class_of(board: Board, classes: Classes, space: BoardSpace) -> int:
    """The class that has this board, turned or mirrored. The space must allow the board."""
    digits = [
        next(digit for digit, bucket in enumerate(buckets) if tile in bucket)
        for tile, buckets in zip(board.letters, classes.buckets, strict=True)
    ]
    places = list(accumulate(map(len, classes.buckets[:-1]), mul, initial=1))
    numbers = (sum(map(mul, places, (digits[cell] for cell in order))) for order in space.symmetries)
    return next(filter(classes.includes, numbers))
