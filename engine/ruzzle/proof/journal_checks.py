"""Whether what a journal says can be true of a problem."""

from collections.abc import Sequence
from itertools import accumulate, starmap
from operator import mul

from engine.ruzzle.board import Board
from engine.ruzzle.problem import BoardProblem, BoardSpace
from engine.ruzzle.proof.classes import Buckets, Classes
from engine.ruzzle.proof.closing import MOST_BOARDS, BestBoards
from engine.ruzzle.proof.journal_format import JournalEntry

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
    entries: Sequence[JournalEntry | None], problem: BoardProblem, classes: Classes
) -> tuple[int, str] | None:
    """The index of the first entry that is wrong in itself, and why. None is a damaged one."""
    space = problem.space
    whole = [(index, entry) for index, entry in enumerate(entries) if entry]
    truths = is_true([entry.best for _, entry in whole], problem)
    for (index, entry), true in zip(whole, truths, strict=True):
        number, best = entry.number, entry.best
        if not true or not 0 <= best.value < _VALUE_LIMIT:
            return index, f"its boards are not worth {best.value:,} in this problem"
        if len(best.boards) > MOST_BOARDS or any(board != space.canonical(board) for board in best.boards):
            return index, "its boards are not listed as a proof lists them"
        if number is not None and not classes.includes(number):
            return index, f"there is no class {number}"
        if number is not None and any(class_of(board, classes, space) != number for board in best.boards):
            return index, f"its boards do not lie in class {number}"
    return None


def foreign_line(
    entries: Sequence[JournalEntry | None], problem: BoardProblem, buckets: Buckets
) -> int | None:
    """The index of the first entry that 0.1.0 cannot have written for this problem. None is a damaged one.

    A proof writes a threshold's boards before it closes a class at that threshold. So a class either has
    boards, which lie in it and can be scored, or it repeats the value of earlier boards.
    """
    fault = false_line(entries, problem, Classes(buckets, problem.space.symmetries))
    whole = [(index, entry) for index, entry in enumerate(entries[: fault[0] if fault else None]) if entry]
    # If the first line is damaged, the next must be trusted for the threshold that it gave.
    thresholds = {entry.best.value for index, entry in whole[:1] if index > 0}
    for index, entry in whole:
        if not thresholds and entry.number is not None:
            return index
        if entry.best.boards:
            thresholds.add(entry.best.value)
        if entry.best.value not in thresholds:
            return index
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
