"""Lines up two solutions of a level by the positions that they share, to show where one wastes moves.

The shared positions are a longest common subsequence, found as Hunt and Szymanski do. Between two of them
either solution's moves can stand for the other's, so each stretch is a gain or a loss by itself.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from operator import eq
from random import Random

from engine.sokoban.level import MAX_SIDE, Level
from engine.sokoban.results import Metric
from engine.sokoban.rules import STEPS, require_solution, walk_end

_MOST_POSITIONS = 50_000  # held at once; longer lines are first cut at a sample of theirs
_MOST_VISITS = 8  # to one position that are matched; all of them would make pacing to and fro quadratic
_PASSES = 3  # each looks between the positions that the last one matched
_STEPS = {letter: rows * 2 * MAX_SIDE + columns for letter, (rows, columns) in STEPS.items()}

_Keys = defaultdict[int, int]


@dataclass(frozen=True)
class Stretch:
    """Two ways from one position to another. A last stretch may win with the player on two squares."""

    start: int  # the moves that the solution has made before it
    moves: str  # the solution's
    other_start: int
    other: str

    def gain(self, metric: Metric) -> int:
        """What the other way saves; negative where it is the longer."""
        return metric.score(self.moves)[0] - metric.score(self.other)[0]


def align(level: Level, solution: str, other: str) -> list[Stretch]:
    """Where the two part, in order. Raises MovesError if either is no solution."""
    whole = Stretch(0, require_solution(level, solution).solution, 0, require_solution(level, other).solution)
    draw = partial(Random(0).getrandbits, 128)
    keys = _Keys(draw), _Keys(draw)
    stretches = [_trimmed(whole)] if whole.moves != whole.other else []
    for _ in range(_PASSES):
        stretches = [part for stretch in stretches for part in _parts(stretch, *keys)]
    return [part for stretch in stretches for part in _loops_apart(stretch, *keys)]


def _parts(whole: Stretch, box_keys: _Keys, player_keys: _Keys) -> Iterator[Stretch]:
    moves, other = whole.moves, whole.other
    one_in = 1 + max(len(moves), len(other)) // _MOST_POSITIONS
    lines = (_positions(each, box_keys, player_keys, one_in) for each in (moves, other))
    return _cut(whole, _shared(*lines))


def _loops_apart(whole: Stretch, box_keys: _Keys, player_keys: _Keys) -> Iterator[Stretch]:
    """A round trip from either end is a waste of its own."""

    def inner(moves: str) -> tuple[int, int]:
        left, end = 0, player_keys[0]
        for made, end in _positions(moves, box_keys, player_keys):
            left = made if end == player_keys[0] else left
        arrivals = (made for made, key in _positions(moves, box_keys, player_keys) if key == end)
        return left, next((made for made in arrivals if made >= left), left)

    (left, arrived), (other_left, other_arrived) = inner(whole.moves), inner(whole.other)
    cuts = [(left, other_left), (arrived, other_arrived)]
    return _cut(whole, cuts if _rejoins(whole) else cuts[:1])


def _cut(whole: Stretch, shared: list[tuple[int, int]]) -> Iterator[Stretch]:
    moves, other = whole.moves, whole.other
    for (start, other_start), (end, other_end) in pairwise([(0, 0), *shared, (len(moves), len(other))]):
        here, there = moves[start:end], other[other_start:other_end]
        if here != there:
            yield _trimmed(Stretch(whole.start + start, here, whole.other_start + other_start, there))


def _positions(moves: str, box_keys: _Keys, player_keys: _Keys, one_in: int = 1) -> Iterator[tuple[int, int]]:
    """The moves made and the Zobrist key, after each move. A key tells only what differs from the start."""
    player = boxes = 0
    for made, letter in enumerate(moves, 1):
        player += (step := _STEPS[letter.lower()])
        if letter.isupper():
            boxes ^= box_keys[player] ^ box_keys[player + step]
        key = boxes ^ player_keys[player]
        if key % one_in == 0:  # by the key, so that both lines keep the same positions
            yield made, key


def _shared(line: Iterator[tuple[int, int]], other: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
    """The moves that each has made, at the most positions that both pass in the same order."""
    visits = defaultdict[int, list[int]](list)
    for made, key in other:
        if len(visits[key]) < _MOST_VISITS:
            visits[key].append(made)
    ends: list[int] = []  # for each length of chain, the earliest place in `other` where one ends
    tips = [-1]  # and its last link, after that of the empty chain
    links: list[tuple[int, int, int]] = []  # two places, and the link before
    for made, key in line:
        for other_made in reversed(visits.get(key, ())):
            length = bisect_left(ends, other_made)
            if length == len(ends) or other_made < ends[length]:
                ends[length : length + 1] = [other_made]
                tips[length + 1 : length + 2] = [len(links)]
                links.append((made, other_made, tips[length]))
    chain, link = [], tips[-1]
    while link >= 0:
        made, other_made, link = links[link]
        chain.append((made, other_made))
    return chain[::-1]


def _trimmed(stretch: Stretch) -> Stretch:
    """Without the moves with which both ways begin, or end."""
    head = _alike(stretch.moves, stretch.other)
    moves, other = stretch.moves[head:], stretch.other[head:]
    tail = _alike(moves[::-1], other[::-1]) if _rejoins(stretch) else 0
    moves, other = moves[: len(moves) - tail], other[: len(other) - tail]
    return Stretch(stretch.start + head, moves, stretch.other_start + head, other)


def _rejoins(stretch: Stretch) -> bool:
    return walk_end((0, 0), stretch.moves.lower()) == walk_end((0, 0), stretch.other.lower())


def _alike(moves: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, moves, other)))
