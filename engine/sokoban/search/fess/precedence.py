"""Loosens a packing order to a partial one: a slot waits only for the trips that a box on it would block.

So separate rooms, or the rows of one room, can be filled in whatever order their boxes come free.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Sequence

from engine.sokoban.jobs.scheduler import SLICE, Clock
from engine.sokoban.kernels.core.targets import Targets
from engine.sokoban.kernels.fess.footprints import Footprints

# The cells that must hold a box already, and the slots: the cells to fill next, in any order.
PackingStage = tuple[Collection[int], Collection[int]]
# The first stage in which a slot may be filled, and the numbers of the slots that must be filled before it.
Precedence = tuple[int, Sequence[int]]

_TRIP_CELL_WORK = 20  # for each floor cell, to find the footprint of one trip


def precedences(
    targets: Targets, stages: Sequence[PackingStage], sinks: Collection[int], clock: Clock
) -> Generator[None, None, list[Precedence]]:
    """One for each slot, in the order of the stages. It yields after each slice of work."""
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
