"""The annealing of one solution, a slice at a time. The kernel's .pxd explains the settings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from engine.sokoban.jobs.scheduler import SLICE
from engine.sokoban.kernels.core.maze import Maze
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.shorten.loop_cutter import LoopCutter
from engine.sokoban.kernels.shorten.move_buffer import MoveBuffer
from engine.sokoban.kernels.shorten.neighbourhood_search import NeighbourhoodSearch
from engine.sokoban.kernels.shorten.push_list import PushList
from engine.sokoban.kernels.shorten.walk_cutter import WalkCutter, most_work
from engine.sokoban.level import Level, Position
from engine.sokoban.lurd import MAX_MOVES
from engine.sokoban.results import Metric
from engine.sokoban.rules import count_pushes, verify

_CLOSING_WORK = 30_000_000  # may be done after a stop or a time-out
_PATIENCE = 40  # with no limit on its work: attempts without a gain, for each push

# Bytes that are held outside the search's `Memory`.
_MOVE_BYTES = 2  # the given solution, and a copy that reading or checking it leaves
SEARCH_CELL_BYTES = 130  # two mazes with their walks, and the routes

_MOVE = 16  # the cost of one; temperatures are in this unit
_BRIEF_WORK = 200_000_000
_COMMON = {"room": 1024, "longest": 8, "swaps": 16, "tolls": 100, "whole_trips": 60, "still_box": 10}
SETTINGS = {
    Metric.MOVES: {"push_cost": 6, "more_pushes": 6, "boxes": 52, "fewer_pushes": 0, "detours": 85},
    Metric.PUSHES: {"push_cost": 240, "more_pushes": 4, "boxes": 64, "fewer_pushes": 60, "detours": 70},
}
HOTTEST = {Metric.MOVES: 2.0, Metric.PUSHES: 8.0}  # in moves


@dataclass(frozen=True, kw_only=True)
class AnnealingSchedule:
    """What one run aims at, and how it cools."""

    metric: Metric = Metric.PUSHES
    work: int | None = None  # with none, it stays cold and ends when it stops gaining
    heat: float = 0.0  # at first, as a part of the hottest
    seed: int = 0

    def settings(self, spent: float | None) -> dict[str, int]:
        """When this part of the work is spent."""
        temperature = (
            0 if spent is None else int(_MOVE * HOTTEST[self.metric] * self.heat * max(0.9 - spent, 0))
        )
        settings = {**_COMMON, **SETTINGS[self.metric], "move_cost": _MOVE, "temperature": temperature}
        if self.metric is Metric.PUSHES and not temperature:
            settings["more_pushes"] = 0
        return settings


def brief(pushes: int, boxes: int) -> AnnealingSchedule:
    """For the solver's answers."""
    return AnnealingSchedule(work=min(60 * pushes**2 * boxes, _BRIEF_WORK) + 1)


class AnnealingRun:
    """Cuts loops and walks, and then searches. It leaves out the search if that does not fit in memory."""

    def __init__(
        self,
        level: Level,
        position: Position,
        solution: str,
        memory_bytes: int,
        schedule: AnnealingSchedule | None = None,
    ) -> None:
        """The solution must be valid, with its pushes in upper case."""
        assert position.player is not None
        self._level, self._position, self._given = level, position, solution
        self._schedule = schedule or AnnealingSchedule()
        grid = level.grid
        self._cells = len(grid.walls)
        capacity = min(4 * len(solution) + 65_536, MAX_MOVES)  # fewer pushes can take more moves
        self._spare_bytes = max(memory_bytes - capacity - len(solution) * _MOVE_BYTES, 0)
        self._buffer = MoveBuffer(solution, capacity, grid.width, grid.cell(position.player))
        self._push_list: PushList | None = None
        self._may_cut_walks_last = True
        self.nodes = self.memory_bytes = self.work = 0
        self._slices = self._improve()
        self.advance()  # enough for the loops of a short solution, even if it is stopped at once

    def advance(self) -> bool:
        """Work for some milliseconds. False when there is nothing more to try."""
        try:
            return next(self._slices, False)
        except MemoryError:
            return False

    def solution(self) -> str:
        """End the work, and give the best so far, replayed by the rules."""
        saved = self._push_list and self._push_list.saved()
        self._slices, self._push_list = iter(()), None  # frees the search's memory
        if self._may_cut_walks_last:
            with suppress(MemoryError):
                WalkCutter(self._buffer, self._maze()).advance(_CLOSING_WORK)
        moves = saved or self._buffer.text()
        del self._buffer
        if self._schedule.metric.score(moves) >= self._schedule.metric.score(self._given):
            return self._given
        replay = verify(self._level, moves, position=self._position)
        if not replay.valid:
            raise AssertionError(f"the shortened solution fails: {replay.problem}")
        return replay.solution

    def _improve(self) -> Iterator[bool]:
        yield from _in_slices(LoopCutter(self._buffer, count_pushes(self._given), self._spare_bytes))
        self._may_cut_walks_last = most_work(self._buffer, self._cells) <= _CLOSING_WORK
        yield True
        yield from _in_slices(WalkCutter(self._buffer, self._maze()))
        self._may_cut_walks_last = False
        yield from self._search()

    def _search(self) -> Iterator[bool]:
        spare_bytes = self._spare_bytes - self._cells * SEARCH_CELL_BYTES
        if spare_bytes <= 0:
            return
        schedule = self._schedule
        memory = Memory(spare_bytes)
        push_list = PushList(self._buffer, self._maze(), memory, moves_first=schedule.metric is Metric.MOVES)
        search = NeighbourhoodSearch(push_list, self._level.grid.maze(), memory, schedule.seed)
        self._push_list, budget = push_list, schedule.work
        work = min((budget or SLICE * 16) // 16, SLICE) + 1
        while push_list.count and (
            search.work < budget if budget else search.failures < _PATIENCE * push_list.count
        ):
            search.improve(work, schedule.settings(search.work / budget if budget else None))
            self.nodes, self.memory_bytes, self.work = search.nodes, search.memory_bytes, search.work
            yield True

    def _maze(self) -> Maze:
        grid = self._level.grid
        return grid.maze(boxes=grid.cells(filter(grid.is_floor, self._position.boxes)))


def _in_slices(cutter: LoopCutter | WalkCutter) -> Iterator[bool]:
    while cutter.advance(SLICE):
        yield True
