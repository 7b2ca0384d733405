"""On a small level, which sets of four boxes can be part of a solution. Every search prunes by them.

Searches that pull gain most, since few other deadlock tests work backwards.
"""

from collections.abc import Generator, Iterator
from itertools import combinations
from typing import cast

from engine.sokoban.jobs.puzzle import floor_regions
from engine.sokoban.jobs.scheduler import Kernel
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.kernels.exact.breadth_first import BreadthFirst
from engine.sokoban.kernels.exact.quadruples import Quadruples
from engine.sokoban.kernels.exact.small_maze import MOST_PLACES, SmallMaze
from engine.sokoban.search.team import Team

_MOST_BOXES = 22
_ANYWHERE = 2**MOST_PLACES - 1


def small_maze(team: Team) -> SmallMaze | None:
    """None if the level is too large."""
    puzzle = team.puzzle
    if puzzle.is_large or len(puzzle.boxes) > _MOST_BOXES:
        return None
    dead = {*puzzle.forward.dead_cells(), *puzzle.backward.dead_cells()} - {*puzzle.boxes, *puzzle.goals}
    cells = [cell for cell, wall in enumerate(puzzle.grid.walls) if not wall and cell not in dead]
    regions = floor_regions(puzzle.layout, cells)
    return SmallMaze(puzzle.grid.width, cells, regions) if len(cells) + len(regions) <= MOST_PLACES else None


def breadth_first(team: Team, positions: TranspositionTable, pulling: bool, boxes: int) -> BreadthFirst:
    """From every choice of so many boxes at its end. The level must be small."""
    puzzle, maze = team.puzzle, team.shared(small_maze)
    assert maze is not None
    search = BreadthFirst(maze, positions, pulling=pulling)
    players = _ANYWHERE if pulling else maze.bits_of([puzzle.player])
    for chosen in combinations(puzzle.goals if pulling else puzzle.boxes, boxes):
        search.start_from(maze.bits_of(chosen), players)
    return search


def advance(team: Team, search: BreadthFirst) -> bool:
    return team.clock.run(cast(Kernel[bool], search))  # its `work` is declared in the .pxd


class LivingSets:
    """The searches of a thread share it, and the work of learning."""

    def __init__(self, team: Team) -> None:
        self._team, self._maze = team, team.shared(small_maze)
        # Learning costs about this many positions. It is 0 if there is nothing to learn.
        self.cost = len(self._maze.cells) ** 4 // 24 if self._maze and len(team.puzzle.boxes) > 4 else 0
        self.by_direction: list[Quadruples] = []  # indexed by whether it pulls; empty if memory was short
        self._learning: Iterator[None] | None = None

    def learn(self, memory: Memory) -> Iterator[None]:
        """It yields after each slice. The first to ask lends its spare memory, and pays for what is kept."""
        self._learning = self._learning or self._learn(memory)
        for _ in self._learning:
            yield

    def _learn(self, memory: Memory) -> Iterator[None]:
        spare = (memory.limit - memory.used) // 2
        memory.limit -= spare
        try:
            pushed = yield from self._reachable(True, spare // 2)
            self.by_direction = [pushed, (yield from self._reachable(False, spare - pushed.memory.used))]
        except MemoryError:
            pass
        memory.limit += spare - sum(each.memory.used for each in self.by_direction)

    def _reachable(self, pulling: bool, memory_bytes: int) -> Generator[None, None, Quadruples]:
        """The sets that a search in this direction can reach, to which the other direction must keep."""
        layout = self._team.puzzle.layout
        learned = Quadruples(self._maze, layout.size, Memory(memory_bytes))
        memory = Memory(memory_bytes - learned.memory.used)
        search = breadth_first(self._team, TranspositionTable(layout, memory), pulling, 4)
        search.teach(learned)
        while search.waiting and not memory.exhausted:
            advance(self._team, search)
            yield None
        if memory.exhausted:
            raise MemoryError
        return learned
