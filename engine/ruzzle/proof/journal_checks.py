"""Whether what a journal says can be true of a problem."""

from collections.abc import Sequence
from itertools import starmap

from engine.ruzzle.board import Board
from engine.ruzzle.constraints import BoardSpace
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import Buckets, Classes
from engine.ruzzle.proof.closing import BestBoards
from engine.ruzzle.proof.journal_lines import JournalEntry
from engine.ruzzle.scoring import score_boards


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
    space = problem._space
    boards = [
        board
        for board in {board for best in claims for board in best.boards}
        if board.size == space.size and all(starmap(space.allows, enumerate(board.letters)))
    ]
    scores = score_boards(boards, problem.lexicon, rules=problem.rules, objective=problem.objective)
    values = dict(zip(boards, scores, strict=True))
    return [all(values.get(board) == best.value for board in best.boards) for best in claims]


def foreign_line(
    entries: Sequence[JournalEntry | None], problem: BoardProblem, buckets: Buckets
) -> int | None:
    """The index of the first entry that no proof of this problem can have written. None is a damaged one.

    A proof writes a threshold's boards before it closes a class at that threshold. So a class either has
    boards, which lie in it and can be scored, or it repeats the value of earlier boards.
    """
    classes, space = Classes(buckets, problem._space.symmetries), problem._space
    whole = [(index, entry) for index, entry in enumerate(entries) if entry]
    truths = is_true([entry.best for _, entry in whole], problem)
    # If the first line is damaged, the next must be trusted for the threshold that it gave.
    thresholds = {entry.best.value for index, entry in whole[:1] if index > 0}
    for (index, entry), true in zip(whole, truths, strict=True):
        number, best = entry.number, entry.best
        if not true or not (thresholds or number is None):
            return index
        if best.boards:
            thresholds.add(best.value)
        if best.value not in thresholds:
            return index
        if number is not None and not (
            classes.includes(number)
            and all(_lies_in(board, classes.letters(number), space) for board in best.boards)
        ):
            return index
    return None


def _lies_in(board: Board, letters: Sequence[str], space: BoardSpace) -> bool:
    tiles = board.letters
    return any(
        all(tiles[cell] in bucket for cell, bucket in zip(order, letters, strict=True))
        for order in space.symmetries
    )
