"""The order in which to fill the targets: its sinks, its search, its stages, and what each slot awaits."""

from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Sequence

from engine.sokoban.jobs.puzzle import floor_regions
from engine.sokoban.jobs.scheduler import SLICE, Clock
from engine.sokoban.kernels.core.layout import Layout
from engine.sokoban.kernels.core.memory import Memory
from engine.sokoban.kernels.core.routes import Routes
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.fess.footprints import Footprints
from engine.sokoban.kernels.fess.packing_order import MAX_STAGES, PackingOrder
from engine.sokoban.kernels.fess.packing_search import PackingSearch
from engine.sokoban.search.fess.settings import Planning, Sinks

_ROUTE_CELL_WORK = 16
# The cells that must hold a box already, and the slots: the cells to fill next, in any order.
PackingStage = tuple[Collection[int], Collection[int]]
# The first stage in which a slot may be filled, and the numbers of the slots that must be filled before it.
Precedence = tuple[int, Sequence[int]]

_TRIP_CELL_WORK = 20  # for each floor cell, to find the footprint of one trip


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
    stages = _stages(packing_search.history())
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


def _stages(history: Sequence[tuple[list[int], list[int]]]) -> list[PackingStage]:
    """The packing search's steps in reverse. Boxes that it could not remove come first, in any order."""
    stages: list[PackingStage] = []
    after: Collection[int] = ()
    for before, leaving in reversed(history):
        if before:
            stages.append((set(before) - set(leaving) if leaving else after, leaving))
        after = before
    return [*stages, (after, ())]


def precedences(
    targets: Targets, stages: Sequence[PackingStage], sinks: Collection[int], clock: Clock
) -> Generator[None, None, list[Precedence]]:
    """Loosens an order to a partial one: a slot waits only for the trips that a box on it would block.

    So separate rooms, or the rows of one room, can be filled in whatever order their boxes come free.
    There is one for each slot, in the order of the stages. It yields after each slice of work.
    """
    footprints = Footprints(targets.layout.maze(), pulling=not targets.pulling)
    trip_work = _TRIP_CELL_WORK * targets.layout.floor_count
    trips_per_slice = max(SLICE // trip_work, 1)
    crossed_by: defaultdict[int, list[int]] = defaultdict(list)  # by cell: the slots whose trips need it free
    free_until: dict[int, int] = {}  # by cell: the stage after the last parking move that needs it free
    found: list[Precedence] = []
    for number, (settled, slots) in enumerate(stages[:-1]):
        after, first = set(stages[number + 1][0]), len(found)
        found += [(free_until.get(cell, 0), tuple(crossed_by[cell])) for cell in slots]
        for slot, cell in enumerate(slots, first):
            for crossed in footprints.of(cell, sinks, after - {cell}) or targets.cells:
                crossed_by[crossed].append(slot)
            clock.work += trip_work
            if (slot + 1) % trips_per_slice == 0:
                yield
        for cell in after.difference(settled, slots):
            footprint = footprints.of(cell, set(settled) - after, after - {cell})
            free_until |= dict.fromkeys(footprint or targets.cells, number + 1)
    return _parked_boxes_on_time(stages, found)


def _parked_boxes_on_time(stages: Sequence[PackingStage], found: Sequence[Precedence]) -> list[Precedence]:
    """A slot whose box must move on later is not filled early."""
    last_left: dict[int, int] = {}
    for number, (settled, slots) in enumerate(stages[:-1]):
        last_left |= dict.fromkeys({*settled, *slots}.difference(stages[number + 1][0]), number)
    slots_by_stage = [(number, cell) for number, (_, slots) in enumerate(stages) for cell in slots]
    return [
        (number if last_left.get(cell, -1) >= number else earliest, before)
        for (number, cell), (earliest, before) in zip(slots_by_stage, found, strict=True)
    ]
