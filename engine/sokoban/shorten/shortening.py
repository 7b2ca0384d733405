"""The shortening of one solution, a slice at a time."""

from collections.abc import Iterator

from engine.sokoban.formats.lurd import MAX_MOVES
from engine.sokoban.kernels.core.maze import Maze
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.shorten.loop_cutter import LoopCutter
from engine.sokoban.kernels.shorten.move_buffer import MoveBuffer
from engine.sokoban.kernels.shorten.neighbourhood_search import NeighbourhoodSearch
from engine.sokoban.kernels.shorten.push_list import PushList
from engine.sokoban.kernels.shorten.walk_cutter import WalkCutter, most_work
from engine.sokoban.level import Level, Position
from engine.sokoban.rules import count_pushes, verify

# Work is counted in cells visited, some 200 million a second.
_SLICE = 500_000
_BRIEF_WORK = 200_000_000
_CLOSING_WORK = 30_000_000  # may be done after a stop or a time-out
_BRIEF_ROOMS = (1024, 4096)  # positions in one attempt
_THOROUGH_ROOMS = (1024, 4096, 16384, 65536)

# Bytes that are held outside the search's `Memory`.
_MOVE_BYTES = 3  # the given solution, the buffer, and a copy that reading or checking them leaves
_BOX_BYTES = 400  # a box and a goal in the level's sets
_CELL_BYTES = 40  # the level's grid, and what reading it leaves
_SEARCH_CELL_BYTES = 130  # two mazes with their walks, and the routes


class Shortening:
    """Cuts loops, searches, and cuts walks. It leaves out the search if that does not fit in memory.

    The searches get more room each time that they stop paying. A brief shortening also has a budget.
    """

    def __init__(
        self, level: Level, position: Position, solution: str, memory_bytes: int, *, brief: bool = False
    ) -> None:
        """The solution must be valid, with its pushes in upper case."""
        assert position.player is not None
        self._level, self._position, self._given, self._brief = level, position, solution, brief
        self._given_pushes = count_pushes(solution)
        grid = level.grid
        self._cells = len(grid.walls)
        held = len(solution) * _MOVE_BYTES + len(position.boxes) * _BOX_BYTES + self._cells * _CELL_BYTES
        self._spare_bytes = max(memory_bytes - held, 0)
        capacity = min(4 * len(solution) + 65_536, MAX_MOVES)  # fewer pushes can take more moves
        self._buffer = MoveBuffer(solution, capacity, grid.width, grid.cell(position.player))
        self._walks_come_last = True
        self.nodes = self.memory_bytes = 0
        self._slices = self._improve()
        self.advance()  # enough for the loops of a short solution, even if it is stopped at once

    def advance(self) -> bool:
        """Work for some milliseconds. False when there is nothing more to try."""
        return next(self._slices, False)

    def solution(self) -> str:
        """End the work, and give the best so far, replayed by the rules."""
        self._slices = iter(())  # frees the search's memory
        if self._walks_come_last:
            WalkCutter(self._buffer, self._maze()).advance(_CLOSING_WORK)
        moves = self._buffer.text()
        del self._buffer
        if (count_pushes(moves), len(moves)) >= (self._given_pushes, len(self._given)):
            return self._given
        replay = verify(self._level, moves, position=self._position)
        if not replay.valid:
            raise AssertionError(f"the shortened solution fails: {replay.problem}")
        return replay.solution

    def _improve(self) -> Iterator[bool]:
        yield from _in_slices(LoopCutter(self._buffer, self._given_pushes, self._spare_bytes))
        if most_work(self._buffer, self._cells) > _CLOSING_WORK:
            self._walks_come_last = False
            yield from _in_slices(WalkCutter(self._buffer, self._maze()))
        yield True
        yield from self._search()

    def _search(self) -> Iterator[bool]:
        spare_bytes = self._spare_bytes - self._cells * _SEARCH_CELL_BYTES
        if spare_bytes <= 0:
            return
        try:
            memory = Memory(spare_bytes)
            push_list = PushList(self._buffer, self._maze(), memory)
            search = NeighbourhoodSearch(push_list, self._level.grid.maze(), memory)
        except MemoryError:
            return
        rooms = list(_BRIEF_ROOMS if self._brief else _THOROUGH_ROOMS)
        patience = push_list.count * (2 if self._brief else 20)
        budget = (
            min(60 * push_list.count**2 * len(self._position.boxes), _BRIEF_WORK) if self._brief else None
        )
        work = min((budget or _SLICE * 16) // 16, _SLICE) + 1
        slices = 0
        while rooms and push_list.count and (spent := search.work / budget if budget else 0) < 1:
            slices += 1
            for_walks = slices % 4 == 0 or spent > 0.9
            search.improve(work, rooms[0] // 4 if for_walks else rooms[0], for_walks)
            if search.failures > patience and slices % 4 == 0:
                search.failures = 0
                del rooms[0]
            self.nodes, self.memory_bytes = search.nodes, search.memory_bytes
            yield True

    def _maze(self) -> Maze:
        grid = self._level.grid
        return grid.maze(boxes=grid.cells(filter(grid.is_floor, self._position.boxes)))


def _in_slices(cutter: LoopCutter | WalkCutter) -> Iterator[bool]:
    while cutter.advance(_SLICE):
        yield True
