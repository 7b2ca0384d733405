"""The order in which to fill the targets: its sinks, its search, and its stages."""

from collections import Counter
from collections.abc import Collection, Generator, Sequence

from engine.sokoban.jobs.puzzle import floor_regions
from engine.sokoban.jobs.scheduler import Clock
from engine.sokoban.kernels.core.layout import Layout
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.fess.packing_order import MAX_STAGES, PackingOrder
from engine.sokoban.kernels.fess.packing_search import PackingSearch
from engine.sokoban.search.fess.precedence import PackingStage, precedences
from engine.sokoban.search.fess.settings import Planning, Sinks

_ROUTE_CELL_WORK = 16


def final_regions(layout: Layout) -> list[int]:
    """A cell of each region that the player can be in once every box is on a goal."""
    return [region[0] for region in floor_regions(layout, layout.goals)]


def find_order(
    targets: Targets,
    back: Targets,
    players: Sequence[int],
    planning: Planning,
    clock: Clock,
    *,
    slices: int,
    memory_bytes: int,
) -> Generator[None, None, PackingOrder]:
    """It searches for up to so many `slices`. `players` are where the player may be at the very end."""
    unordered: list[PackingStage] = [((), targets.cells)]
    if planning.sinks is Sinks.NONE:
        return PackingOrder(targets, unordered)
    origins = targets.layout.goals if targets.pulling else targets.layout.boxes
    sinks = sorted(set(origins) - set(targets.cells))
    if planning.sinks is Sinks.BASIN:
        sinks = yield from _main_basin(targets, sinks, clock)
    packing_search = PackingSearch(
        back, targets.cells, sinks, Memory(memory_bytes), shuns_repeats=planning.shuns_repeats
    )
    for player in players:
        packing_search.start_from(player)
    for _ in range(slices):
        finished = clock.run(packing_search)
        yield
        if finished:
            break
    stages = _stages(packing_search.history(), one_by_one=planning.one_by_one)
    if not 1 < len(stages) <= MAX_STAGES:
        return PackingOrder(targets, unordered)
    order = PackingOrder(targets, stages)
    if planning.partial:
        order.loosen((yield from precedences(targets, stages, set(sinks), clock)))
    return order


def _main_basin(targets: Targets, sources: Sequence[int], clock: Clock) -> Generator[None, None, list[int]]:
    """The largest group of sources whose boxes can all get to one cell without crossing a target."""
    routes = Routes(targets.layout.maze(), pulling=targets.pulling)
    routes.maze.set_boxes(targets.cells)
    dead, visits = set(targets.dead_cells()), Counter[int]()
    for count, source in enumerate(sources, 1):
        visits.update(cell for cell in routes.cells_from([source]) if cell not in dead)
        clock.work += _ROUTE_CELL_WORK * targets.layout.floor_count
        if count % 32 == 0:
            yield
    routes.pulling = not routes.pulling
    basin = set(routes.cells_from(cell for cell, _ in visits.most_common(1)))
    return [source for source in sources if source in basin]


def _stages(history: Sequence[tuple[list[int], list[int]]], *, one_by_one: bool) -> list[PackingStage]:
    """The packing search's steps in reverse. Boxes that it could not remove come first, in any order."""
    stages: list[PackingStage] = []
    after: Collection[int] = ()
    for step, (before, leaving) in enumerate(reversed(history)):
        settled = set(before) - set(leaving)
        if one_by_one and leaving and step:
            for cell in reversed(leaving):  # farthest from the sinks first
                stages.append((frozenset(settled), (cell,)))
                settled.add(cell)
        elif before:
            stages.append((settled if leaving else after, leaving))
        after = before
    return [*stages, (after, ())]
