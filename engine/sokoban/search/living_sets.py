"""On a small level, which sets of four boxes can be part of a solution. Every search prunes by them.

Searches that pull gain most, since few other deadlock tests work backwards.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, cast

from engine.sokoban.jobs.puzzle import Puzzle, floor_regions
from engine.sokoban.jobs.scheduler import Clock, Kernel
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.kernels.exact.breadth_first import BreadthFirst
from engine.sokoban.kernels.exact.quadruples import Quadruples
from engine.sokoban.kernels.exact.small_maze import MOST_PLACES, SmallMaze
from engine.sokoban.search.team import Team

_MOST_BOXES = 22
_ANYWHERE = 2**MOST_PLACES - 1


class SmallLevel(NamedTuple):
    """It refers to no team, or a cycle would keep the tables after the solver has ended."""

    puzzle: Puzzle
    maze: SmallMaze
    clock: Clock

    def search(self, positions: TranspositionTable, pulling: bool, boxes: int) -> BreadthFirst:
        """From every choice of so many boxes at its end."""
        search = BreadthFirst(self.maze, positions, pulling=pulling)
        players = _ANYWHERE if pulling else self.maze.bits_of([self.puzzle.player])
        for chosen in combinations(self.puzzle.goals if pulling else self.puzzle.boxes, boxes):
            search.start_from(self.maze.bits_of(chosen), players)
        return search

    def advance(self, search: BreadthFirst) -> bool:
        return self.clock.run(cast(Kernel[bool], search))  # its `work` is declared in the .pxd


def small_level(team: Team) -> SmallLevel | None:
    """None if the level is too large."""
    puzzle = team.puzzle
    if puzzle.is_large or len(puzzle.boxes) > _MOST_BOXES:
        return None
    dead = {*puzzle.forward.dead_cells(), *puzzle.backward.dead_cells()} - {*puzzle.boxes, *puzzle.goals}
    cells = [cell for cell, wall in enumerate(puzzle.grid.walls) if not wall and cell not in dead]
    regions = floor_regions(puzzle.layout, cells)
    if len(cells) + len(regions) > MOST_PLACES:
        return None
    return SmallLevel(puzzle, SmallMaze(puzzle.grid.width, cells, regions), team.clock)


class LivingSets:
    """The searches of a thread share it, and the work of learning."""

    def __init__(self, team: Team) -> None:
        self._level = level = team.shared(small_level)
        # Learning costs about this many positions. It is 0 if there is nothing to learn.
        self.cost = len(level.maze.cells) ** 4 // 24 if level and len(team.puzzle.boxes) > 4 else 0
        self.by_direction: list[Quadruples] = []  # indexed by whether it pulls; empty if memory was short
        self._learning: Iterator[None] | None = None

    def learn(self, memory: Memory) -> Iterator[None]:
        """It yields after each slice. The first to ask lends its spare memory, and pays for what is kept."""
        assert self._level is not None
        self._learning = self._learning or _learn(self._level, memory, self.by_direction)
        for _ in self._learning:  # `yield from` would close it for the other searches too
            yield


def _learn(level: SmallLevel, memory: Memory, by_direction: list[Quadruples]) -> Iterator[None]:
    spare = (memory.limit - memory.used) // 2
    memory.limit -= spare
    with suppress(MemoryError):
        pushed = yield from _reachable(level, True, spare)
        by_direction += [pushed, (yield from _reachable(level, False, spare - pushed.memory.used))]
    memory.limit += spare - sum(each.memory.used for each in by_direction)


def _reachable(level: SmallLevel, pulling: bool, memory_bytes: int) -> Generator[None, None, Quadruples]:
    """The sets that a search in this direction can reach, to which the other direction must keep."""
    layout = level.puzzle.layout
    learned = Quadruples(level.maze, layout.size, Memory(memory_bytes))
    memory = Memory(memory_bytes - learned.memory.used)
    search = level.search(TranspositionTable(layout, memory), pulling, 4)
    search.teach(learned)
    while search.waiting and not memory.exhausted:
        level.advance(search)
        yield None
    if memory.exhausted:
        raise MemoryError
    return learned
