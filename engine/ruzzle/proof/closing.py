"""The task of closing one class. It runs on any thread or machine that has the context.

Its cells are fixed in turn, and those that most words cross come first.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from engine.ruzzle.board import BLOCKED, Board, Size, neighbours
from engine.ruzzle.problem import BoardProblem
from engine.ruzzle.proof.classes import MOST_LETTERS, letter_pairs
from engine.ruzzle.words.lexicon import Lexicon

if TYPE_CHECKING:
    from engine.ruzzle.kernels.proof.branch_and_bound import BranchAndBound


_WALK_STEPS = 3
_INNER = 8  # neighbours
_UNSETTLED_SHARE = 0.3  # of a link's weight, which counts before the neighbour is fixed
# A correction costs a term, and pays only once its cell is fixed and has its letter.
_STAND_IN_RANKS = 8
_STAND_IN_PERCENT = 9
_HALVING_DECAY = 0.75  # a rank. The parts of a class repeat less work if they differ in an early cell

MOST_BOARDS = 1000  # listed; a tile that no word needs can tie thousands
_ROWS = attrgetter("rows")  # the order of boards, at C speed


class CellOrder:
    def __init__(self, size: Size, pairs: Counter[tuple[str, str]]) -> None:
        self._touching, self._pairs = neighbours(size), pairs
        self._letters = "".join({first for first, _ in pairs})
        self._weight = cache(self._count_pairs)

    def __call__(self, letters: Sequence[str]) -> list[int]:
        """Inner cells come first. A cell gains from touching those before it, as words are then complete."""
        links = self._links(letters)
        order: list[int] = []

        def priority(cell: int) -> tuple[bool, float]:
            settled = sum(weight for other, weight in links[cell].items() if other in order)
            return len(links[cell]) == _INNER, settled + _UNSETTLED_SHARE * sum(links[cell].values())

        while len(order) < len(letters):
            order.append(max((cell for cell in range(len(letters)) if cell not in order), key=priority))
        return order

    def _links(self, letters: Sequence[str]) -> list[dict[int, float]]:
        """By cell and neighbour: the short walks that begin so, weighed by how their buckets follow on."""
        weights = [1.0] * len(letters)
        for _ in range(_WALK_STEPS):
            links = [
                {other: weights[other] * self._affinity(letters[cell], letters[other]) for other in near}
                for cell, near in enumerate(self._touching)
            ]
            weights = [sum(each.values()) for each in links]
        return links

    def _affinity(self, one: str, other: str) -> float:
        """How often the buckets' letters are neighbours, over how often they would be by chance."""
        if BLOCKED in (one, other):
            return 0
        every = self._letters
        chance = self._weight(one, every) * self._weight(other, every) / self._weight(every, every)
        return self._weight(one, other) / chance

    def _count_pairs(self, one: str, other: str) -> int:
        return 1 + sum(self._pairs[first, second] for first in one for second in other)


def stand_in_weights(lexicon: Lexicon, letters: str, rank: int) -> dict[int, int]:
    """By code, a cell's letters that are likely enough to be worth a correction, and how much."""
    counts = {code: lexicon.letter_counts[code] for code in lexicon.encode(letters)}
    shares = {code: 100 * count // sum(counts.values()) for code, count in counts.items()}
    return {
        code: share * (2 * _STAND_IN_RANKS - rank)
        for code, share in shares.items()
        if share >= _STAND_IN_PERCENT and rank < _STAND_IN_RANKS
    }


def mirror_images(
    letters: Sequence[str], order: Sequence[int], symmetries: Iterable[Sequence[int]]
) -> tuple[int, set[int]]:
    """The first cell that a symmetry of the class moves, and where they take it.

    Some turned copy of each board has no earlier letter on those cells, so only such copies are searched.
    """
    own = [turn for turn in symmetries if [letters[cell] for cell in turn] == list(letters)]
    first = next((cell for cell in order if any(turn[cell] != cell for turn in own)), 0)
    return first, {turn[first] for turn in own}


def cell_to_halve(letters: Sequence[str], open_cells: Sequence[int]) -> int:
    """Of a class that is too large. The cells are in the order in which they are fixed."""
    return max(
        (len(letters[cell]) > MOST_LETTERS, len(letters[cell]) * _HALVING_DECAY**rank, cell)
        for rank, cell in enumerate(open_cells)
    )[-1]


@dataclass(frozen=True)
class BestBoards:
    """A value, and the boards known to have it. With no boards it is only a threshold."""

    value: int
    boards: frozenset[Board] = frozenset()
    more_boards: bool = False

    def join(self, other: "BestBoards") -> "BestBoards":
        if self.value != other.value:
            return self if self.value > other.value else other
        if other.boards <= self.boards and other.more_boards <= self.more_boards:
            return self
        boards = self.boards | other.boards
        if len(boards) > MOST_BOARDS:
            return BestBoards(self.value, frozenset(sorted(boards, key=_ROWS)[:MOST_BOARDS]), True)
        return BestBoards(self.value, boards, self.more_boards or other.more_boards)

    @property
    def threshold(self) -> int:
        """What a board must reach to be news. Once the list of ties is full, it must be better."""
        return self.value + (self.more_boards and len(self.boards) >= MOST_BOARDS)


@dataclass(frozen=True)
class ClassTask:
    number: int
    letters: tuple[str, ...]  # by cell
    threshold: int


@dataclass(frozen=True)
class ClosedClass:
    best: BestBoards  # no board of the class is worth more
    cpu_seconds: float


@dataclass
class ProofContext:
    """What every class of one proof needs. It crosses to a Dask worker without its kernels."""

    problem: BoardProblem
    memory_bytes: int  # for each thread
    _kernels: threading.local = field(default_factory=threading.local, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return ProofContext, (self.problem, self.memory_bytes)

    def __post_init__(self) -> None:
        self.lexicon, self.space = self.problem.lexicon, self.problem.space

    @cached_property
    def pairs(self) -> Counter[tuple[str, str]]:
        return letter_pairs(self.lexicon)

    @cached_property
    def order(self) -> CellOrder:
        return CellOrder(self.space.size, self.pairs)

    def search(self) -> "BranchAndBound":
        from engine.ruzzle.kernels.proof.branch_and_bound import BranchAndBound

        if not hasattr(self._kernels, "search"):
            self._kernels.search = BranchAndBound(self.problem.scorer(), self.memory_bytes)
        search: BranchAndBound = self._kernels.search
        return search

    def best_of(self, value: int, boards: Iterable[Board], more_boards: bool = False) -> BestBoards:
        return BestBoards(value).join(
            BestBoards(value, frozenset(map(self.space.canonical, boards)), more_boards)
        )


def close_class(context: ProofContext, task: ClassTask, cancelled: Callable[[], bool]) -> ClosedClass | None:
    """None if it was cancelled. A class too large for the memory is halved until its parts fit."""
    search, lexicon = context.search(), context.lexicon
    began, best, parts = time.thread_time(), BestBoards(task.threshold), [task.letters]
    order = context.order(task.letters)
    first, images = mirror_images(task.letters, order, context.space.symmetries)
    while parts:
        part = parts.pop()
        letter_sets = [sum(1 << code for code in lexicon.encode(letters.strip(BLOCKED))) for letters in part]
        open_cells = [cell for cell in order if len(part[cell]) > 1]
        stand_ins = [stand_in_weights(lexicon, part[cell], rank) for rank, cell in enumerate(open_cells)]
        mirrors = [first if cell in images else cell for cell in open_cells]
        closed = search.close(letter_sets, open_cells, stand_ins, mirrors, best.value, cancelled)
        if cancelled():
            return None
        if closed:
            found, more = search.boards()
            best = best.join(context.best_of(search.value, map(context.space.decode, found), more))
        else:
            cell = cell_to_halve(part, open_cells)
            parts += [(*part[:cell], half, *part[cell + 1 :]) for half in (part[cell][::2], part[cell][1::2])]
    return ClosedClass(best, time.thread_time() - began)
