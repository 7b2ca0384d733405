"""Breadth-first search from both ends, for a level so small that a set of boxes is one word.

Such a level is often too tight for any guide to help, and here a position costs far less than elsewhere.
"""

import math
from collections.abc import Generator, Sequence
from itertools import combinations
from typing import cast

from engine.sokoban.jobs.puzzle import floor_regions
from engine.sokoban.jobs.scheduler import OUT_OF_MEMORY, Answer, Kernel, Search, Slices
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.kernels.exact.breadth_first import BreadthFirst
from engine.sokoban.kernels.exact.quadruples import Quadruples
from engine.sokoban.kernels.exact.small_maze import MOST_PLACES, SmallMaze
from engine.sokoban.results import Metric, Status
from engine.sokoban.search.team import Team

_MOST_BOXES = 16
_LEARNING_DIVISOR = 100  # learning which four boxes are dead waits until the search has cost about as much
_ANYWHERE = 2**MOST_PLACES - 1
_POSITIONS_PER_NODE = 16  # they cost about so many times less


def small_maze(team: Team) -> SmallMaze | None:
    """None if the level is too large."""
    puzzle = team.puzzle
    if puzzle.is_large or len(puzzle.boxes) > _MOST_BOXES:
        return None
    dead = {*puzzle.forward.dead_cells(), *puzzle.backward.dead_cells()} - {*puzzle.boxes, *puzzle.goals}
    cells = [cell for cell, wall in enumerate(puzzle.grid.walls) if not wall and cell not in dead]
    regions = floor_regions(puzzle.layout, cells)
    return SmallMaze(puzzle.grid.width, cells, regions) if len(cells) + len(regions) <= MOST_PLACES else None


class SmallSearch(Search[Team]):
    """Its solutions have the fewest pushes. The level must not be solved already."""

    def __init__(self, team: Team, memory_bytes: int) -> None:
        super().__init__(team, memory_bytes)
        maze = team.shared(small_maze)
        assert maze is not None
        self._puzzle, self._maze = team.puzzle, maze

    def run(self) -> Slices:
        depth = 0  # no solution has so few pushes
        positions = TranspositionTable(self._puzzle.layout, self.memory)
        searches = [self._search(positions, pulling, len(self._puzzle.boxes)) for pulling in (False, True)]
        learn_at = (
            len(self._maze.cells) ** 4 // _LEARNING_DIVISOR if len(self._puzzle.boxes) > 4 else math.inf
        )
        while not self.memory.exhausted:
            search = min(searches, key=lambda each: each.waiting)
            if not search.waiting:
                return Answer(Status.UNSOLVABLE)
            if positions.count > learn_at:
                learn_at = math.inf
                for pulling, each in enumerate(searches):
                    each.keep_to((yield from self._quadruples(not pulling)))
            finished = False
            while not finished:
                finished = self._advance(search)
                self.nodes, self.memory_bytes = positions.count // _POSITIONS_PER_NODE, self.memory.used
                if search.met:
                    lines = search.moves_to_meeting()
                    return self._answer(*(lines if search is searches[0] else lines[::-1]))
                depth += finished and not self.memory.exhausted
                self.team.bounds.raise_to(depth + 1)
                yield None
        return OUT_OF_MEMORY

    def _advance(self, search: BreadthFirst) -> bool:
        return self.team.clock.run(cast(Kernel[bool], search))  # its `work` is declared in the .pxd

    def _search(self, positions: TranspositionTable, pulling: bool, boxes: int) -> BreadthFirst:
        """From every choice of so many boxes at its end."""
        puzzle, maze = self._puzzle, self._maze
        search = BreadthFirst(maze, positions, pulling=pulling)
        players = _ANYWHERE if pulling else maze.bits_of([puzzle.player])
        for chosen in combinations(puzzle.goals if pulling else puzzle.boxes, boxes):
            search.start_from(maze.bits_of(chosen), players)
        return search

    def _quadruples(self, pulling: bool) -> Generator[None, None, Quadruples]:
        """The sets that a search in this direction can reach."""
        learned = Quadruples(self._maze, self.memory)
        memory = Memory(max(self.memory.limit - self.memory.used, 0))
        search = self._search(TranspositionTable(self._puzzle.layout, memory), pulling, 4)
        search.teach(learned)
        while search.waiting and not memory.exhausted:
            self._advance(search)
            yield None
        if memory.exhausted:
            raise MemoryError
        return learned

    def _answer(self, pushes: Sequence[tuple[int, int]], pulls: Sequence[tuple[int, int]]) -> Answer:
        puzzle, steps = self._puzzle, self._puzzle.grid.steps
        trips = [(box, box + steps[direction]) for box, direction in pushes]
        trips += [(box + steps[direction], box) for box, direction in reversed(pulls)]
        return Answer(Status.SOLVED, puzzle.grid.moves(puzzle.boxes, puzzle.player, trips), Metric.PUSHES)
