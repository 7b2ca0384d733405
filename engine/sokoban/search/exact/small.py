"""Breadth-first search from both ends, for a level so small that a set of boxes is one word.

Such a level is often too tight for any guide to help, and here a position costs far less than elsewhere.
"""

import math
from collections.abc import Sequence

from engine.sokoban.jobs.scheduler import OUT_OF_MEMORY, Answer, Search, Slices
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.living_sets import LivingSets, small_level
from engine.sokoban.search.team import Team

_MOST_BOXES = 16
_LEARNING_DIVISOR = 4  # learning which four boxes are dead waits until the search has cost about as much
_POSITIONS_PER_NODE = 16  # they cost about so many times less


def is_small(team: Team) -> bool:
    return len(team.puzzle.boxes) <= _MOST_BOXES and team.shared(small_level) is not None


class SmallSearch(Search[Team]):
    """Its solutions have the fewest pushes. The level must not be solved already."""

    def run(self) -> Slices:
        depth = 0  # no solution has so few pushes
        team = self.team
        positions = TranspositionTable(team.puzzle.layout, self.memory)
        level, sets = team.shared(small_level), team.shared(LivingSets)
        assert level is not None
        searches = [level.search(positions, pulling, len(team.puzzle.boxes)) for pulling in (False, True)]
        learn_at = math.ceil(sets.cost / _LEARNING_DIVISOR)
        while not self.memory.exhausted:
            search = min(searches, key=lambda each: each.waiting)
            if not search.waiting:
                return Answer(Status.UNSOLVABLE)
            if 0 < learn_at < positions.count:
                learn_at = 0
                yield from sets.learn(self.memory)
                for each, living in zip(searches, sets.by_direction, strict=False):
                    each.keep_to(living)
            finished = False
            while not finished:
                finished = level.advance(search)
                self.nodes, self.memory_bytes = positions.count // _POSITIONS_PER_NODE, self.memory.used
                if search.met:
                    lines = search.moves_to_meeting()
                    return self._answer(*(lines if search is searches[0] else lines[::-1]))
                depth += finished and not self.memory.exhausted
                team.bounds.raise_to(depth + 1)
                yield None
        return OUT_OF_MEMORY

    def _answer(self, pushes: Sequence[tuple[int, int]], pulls: Sequence[tuple[int, int]]) -> Answer:
        puzzle, steps = self.team.puzzle, self.team.puzzle.grid.steps
        trips = [(box, box + steps[direction]) for box, direction in pushes]
        trips += [(box + steps[direction], box) for box, direction in reversed(pulls)]
        return Answer(Status.SOLVED, puzzle.grid.moves(puzzle.boxes, puzzle.player, trips), Metric.PUSHES)
