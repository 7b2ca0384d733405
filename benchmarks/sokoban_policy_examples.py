"""Turns a solution into what the solver's policy learns from: at each move, the choices and the good ones."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from itertools import pairwise
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from engine.sokoban import Level
from engine.sokoban.jobs.puzzle import Move, Puzzle
from engine.sokoban.kernels.policy.network import SHAPE, Network
from engine.sokoban.kernels.policy.policy import RECORDED, Policy
from engine.sokoban.search.fess.guided import draw_planning
from engine.sokoban.search.fess.space import FeatureSpace
from engine.sokoban.search.team import Team, trips_of

_FEWEST_TRIPS, _MOST_TRIPS = 10, 1500  # a shorter solution has little to teach, and a longer one wanders
_MOST_CHOICES = 600
_MOST_LEEWAY = 20  # trips
_PLANNING = 4  # slices
_MEMORY = 100 << 20
_RECORDER = Network(bytes(SHAPE[0] * SHAPE[1]))

_Result = TypeVar("_Result")
Trip = list[int]
State = tuple[int, int]  # the free cells as bits, and the player


class Example(NamedTuple):
    """The rows of weights that describe each part of one choice."""

    position: np.ndarray
    boxes: np.ndarray
    all_moves: np.ndarray  # by box
    moves: np.ndarray
    move_counts: np.ndarray  # by box
    chosen: np.ndarray  # the moves that the solution could make next if it were reordered, the soonest first


def examples(level: Level, solution: str, random: Random) -> Iterator[tuple[bool, Example]]:
    """Each with whether it pulls."""
    puzzle = Puzzle(level, level.start)
    trips = [list(trip) for trip in trips_of(puzzle.pushes(solution))]
    if puzzle.is_large or len(trips) > _MOST_TRIPS or len(trips := _tidied(puzzle, trips)) < _FEWEST_TRIPS:
        return
    for pulling, line in enumerate([trips, [trip[::-1] for trip in reversed(trips)]]):
        leeways = _leeways(puzzle, trips, later=bool(pulling))[:: -1 if pulling else 1]
        yield from ((bool(pulling), each) for each in _along(puzzle, line, leeways, bool(pulling), random))


def _along(
    puzzle: Puzzle, trips: Sequence[Trip], leeways: Sequence[int], pulling: bool, random: Random
) -> Iterator[Example]:
    """Once towards the true targets, and once towards a position on the way, as the searches aim."""
    with closing(FeatureSpace(Team(puzzle))) as space:
        space.join(_MEMORY)
        _finish(space.preparation)
        end, positions = space.ends[pulling], space.table.positions
        last = space.table.follow(end.detector, trips, 1)
        nodes, moves = positions.line(last), positions.trail(last)
        for aim in (0, random.choice(nodes[len(nodes) // 3 :])):
            guide, order = _finish(end.plan(draw_planning(random, pulling), _PLANNING, aim))
            policy = Policy(_RECORDER, positions, end.detector, guide, order)
            count = nodes.index(aim or last)
            for now, node in enumerate(nodes[:count]):
                soon = range(now, min(now + _MOST_LEEWAY + 1, count))
                if example := _example(policy, node, [moves[at] for at in soon if at - leeways[at] <= now]):
                    yield example


def _example(policy: Policy, node: int, right: Sequence[Move]) -> Example | None:
    """None if there was no choice, or if pruning has left the move out."""
    _RECORDER.start_recording()
    moves = [move for move, _ in policy.rated(node)]
    chosen = []
    for made in right:
        alike = [index for index, move in enumerate(moves) if move[:2] == made[:2]]
        chosen += alike if len(alike) == 1 else [index for index in alike if moves[index] == made]
    if not chosen or not 1 < len(moves) <= _MOST_CHOICES:
        return None
    rows = np.frombuffer(_RECORDER.recording(), np.uint16)
    of_position, of_box, of_all, of_move = RECORDED
    counts = np.unique([move[0] for move in moves], return_counts=True, return_index=True)
    move_counts = counts[2][np.argsort(counts[1])]
    position, boxes, rest = np.split(rows, [of_position, of_position + of_box * len(move_counts)])
    starts = (np.cumsum(move_counts) - move_counts) * of_move + np.arange(len(move_counts)) * of_all
    shared = starts[:, None] + np.arange(of_all)
    own = np.delete(rest, shared).reshape(len(moves), of_move)
    return Example(
        position.copy(), boxes.reshape(-1, of_box).copy(), rest[shared], own, move_counts, np.array(chosen)
    )


def _finish(steps: Generator[None, None, _Result]) -> _Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def _start(puzzle: Puzzle) -> State:
    floor = (cell for cell, wall in enumerate(puzzle.grid.walls) if not wall)
    return sum(1 << cell for cell in floor if cell not in puzzle.boxes), puzzle.player


def _leeways(puzzle: Puzzle, trips: Sequence[Trip], *, later: bool) -> list[int]:
    """For each trip, past how many others it can be moved with the solution still legal."""
    width, start = puzzle.grid.width, _start(puzzle)
    states, leeways = [start, *_played(start, trips, width)], [0] * len(trips)
    for at, trip in enumerate(trips):
        state = states[at]
        for other in (range(at + 1, len(trips)) if later else range(at - 1, -1, -1))[:_MOST_LEEWAY]:
            following = other + 1 + (other + 1 == at)
            swapped = [trips[other], trip] if later else [trip, trips[other]]
            swapped += trips[following : following + 1]
            if len(after := _played(state if later else states[other], swapped, width)) < len(swapped):
                break
            state, leeways[at] = after[0], leeways[at] + 1
    return leeways


def _tidied(puzzle: Puzzle, trips: list[Trip]) -> list[Trip]:
    """Joins two trips of a box wherever the trips between allow it, so that no needless stop is learned."""
    width, start = puzzle.grid.width, _start(puzzle)
    states, count = [start, *_played(start, trips, width)], 0
    while count != len(trips):
        count, first = len(trips), 0
        while first < len(trips):
            for end, joined in _joinings(trips, first):
                if len(after := _played(states[first], joined, width)) == len(joined):
                    trips[first:end], states[first + 1 : end + 1] = joined, after
                    break
            else:
                first += 1
    return trips


def _joinings(trips: list[Trip], first: int) -> Iterator[tuple[int, list[Trip]]]:
    """What might replace the trips from `first` up to an end. One more is included, to test the player."""
    second = next((at for at in range(first + 1, len(trips)) if trips[at][0] == trips[first][-1]), None)
    if second is None:
        return
    whole, direct = trips[first] + trips[second][1:], list[int]()
    for cell in whole:
        direct = direct[: direct.index(cell) + 1] if cell in direct else [*direct, cell]
    between, following = trips[first + 1 : second], trips[second + 1 : second + 2]
    for trip in [[]] if len(direct) == 1 else [[direct], [whole]]:
        yield second + 2, between + trip + following
        yield second + 2, trip + between + following


def _played(state: State, trips: Sequence[Trip], width: int) -> list[State]:
    """The state after each trip, as far as they are legal."""
    (free, player), states = state, list[State]()
    for trip in trips:
        for source, target in pairwise(trip):
            reach, grown = 0, 1 << player
            while grown != reach and not grown >> 2 * source - target & 1:
                reach, grown = (
                    grown,
                    (grown | grown << 1 | grown >> 1 | grown << width | grown >> width) & free,
                )
            if grown == reach or free >> source & 1 or not free >> target & 1:
                return states
            free, player = free ^ 1 << source ^ 1 << target, source
        states.append((free, player))
    return states
