"""Searches for the fewest box changes: over a whole level, or over stretches of a solution.

A solution is a list of trips, each one box taken any distance. Work is that of `kernels/core/work.pxd`.
The generators yield between slices.
"""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass

from engine.sokoban.jobs.puzzle import Move, Puzzle, floor_regions
from engine.sokoban.kernels.core.layout import Layout
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.core.transposition_table import TranspositionTable
from engine.sokoban.kernels.exact.trip_search import TripSearch
from engine.sokoban.play.moves import pushes_in

_SLICE = 1_000_000
_SETUP_WORK = 40_000  # of one search, mostly in Python
_SETUP_CELL_WORK = 150
_SHORTEST_STRETCH = 4  # trips
_STRETCH_SHARE = 40  # one stretch may take so small a part of the work


@dataclass(frozen=True)
class Found:
    trips: list[Move] | None
    settled: bool  # no way is shorter than these trips; or, without them, than was asked
    work: int


def fewest_trips(
    layout: Layout, work: int, *, end: int | None = None, under: int | None = None
) -> Generator[None, None, Found]:
    """From the boxes to the goals in fewer trips than `under`, with the player left in reach of `end`."""
    memory = Memory()
    positions, dead = TranspositionTable(layout, memory), _dead_cells(layout)
    ends = [region[0] for region in floor_regions(layout, layout.goals)] if end is None else [end]
    forward = TripSearch(positions, [layout.player], dead, pulling=False)
    search = backward = TripSearch(positions, ends, dead, pulling=True)
    spent = setup = _SETUP_WORK + _SETUP_CELL_WORK * layout.size
    layers = 0
    while not search.met:
        search = min(forward, backward, key=lambda each: each.waiting)
        layers += 1
        if not search.waiting or layers == under:
            return Found(None, True, spent)
        finished = False
        while not finished:
            if spent >= work:
                return Found(None, False, spent)
            finished = search.advance(min(_SLICE, work - spent))
            spent = setup + forward.work + backward.work
            yield
        if memory.exhausted:
            raise MemoryError
    return Found(search.way(), True, spent)


def with_fewer_trips(puzzle: Puzzle, trips: list[Move], work: int) -> Generator[None, None, list[Move]]:
    """Ever longer stretches are searched, in each of which only the boxes that it moves may move."""
    left, length, searched = work, _SHORTEST_STRETCH, set()
    while left > 0:
        before, first, boxes = len(trips), 0, frozenset(puzzle.boxes)
        while first < len(trips) - 1 and left > 0:
            stretch = trips[first : first + length]
            player = trips[first - 1][2] if first else puzzle.player
            end = stretch[-1][2] if first + length < len(trips) else None
            if (key := (boxes, player, end, *stretch)) not in searched:
                searched.add(key)
                layout = _stretch_layout(puzzle, boxes, player, stretch)
                share = max(work // _STRETCH_SHARE, 1)
                found = yield from fewest_trips(layout, share, end=end, under=len(stretch))
                left -= found.work
                if found.trips is not None:
                    trips = [*trips[:first], *found.trips, *trips[first + length :]]
                    continue
            if end is None:
                break
            boxes = _after(boxes, stretch[: length // 3])
            first += length // 3
        if len(trips) == before:
            if length >= len(trips):
                break
            length += length // 2
    return trips


def trips_of(puzzle: Puzzle, solution: str) -> list[Move]:
    trips: list[Move] = []
    for _, push in pushes_in(puzzle.start, solution):
        box, target = puzzle.grid.cells((push.box, push.target))
        source = trips.pop()[0] if trips and trips[-1][1] == box else box
        trips.append((source, target, box))
    return trips


def _after(boxes: Iterable[int], trips: Sequence[Move]) -> frozenset[int]:
    cells = set(boxes)
    for source, target, _ in trips:
        cells.remove(source)
        cells.add(target)
    return frozenset(cells)


def _stretch_layout(puzzle: Puzzle, boxes: frozenset[int], player: int, stretch: Sequence[Move]) -> Layout:
    moving = boxes & {source for source, _, _ in stretch}
    walls = bytearray(puzzle.grid.walls)
    for cell in boxes - moving:
        walls[cell] = 1
    return Layout(puzzle.grid.width, bytes(walls), sorted(moving), sorted(_after(moving, stretch)), player)


def _dead_cells(layout: Layout) -> list[int]:
    """Those that lie on no lone box's way from any start to any goal."""
    maze = layout.maze()
    ahead = Routes(maze).cells_from(layout.boxes)
    behind = Routes(maze, pulling=True).cells_from(layout.goals)
    alive = set(ahead).intersection(behind)
    return [cell for cell, wall in enumerate(layout.walls) if not wall and cell not in alive]
