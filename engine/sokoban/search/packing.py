"""Chooses the sinks for a packing order, and turns the planner's line into stages."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.sokoban.kernels.layout import Layout
from engine.sokoban.kernels.plan import MAX_STAGES
from engine.sokoban.kernels.routes import Routes
from engine.sokoban.kernels.targets import Targets

# The cells that must hold a box already, and the cells to fill next in any order.
Stage = tuple[Collection[int], Collection[int]]


def final_regions(layout: Layout) -> list[int]:
    """A cell of each region that the player can be in once every box is on a goal."""
    yard = layout.yard()
    yard.set_boxes(layout.goals)
    taken, regions = set(layout.goals), []
    for cell, wall in enumerate(layout.walls):
        if not wall and cell not in taken:
            regions.append(cell)
            taken.update(yard.walkable(cell))
    return regions


def every_source(targets: Targets) -> list[int]:
    """Where the boxes that are not on a target start."""
    origins = targets.layout.goals if targets.pulling else targets.layout.boxes
    return sorted(set(origins) - set(targets.cells))


def main_basin(targets: Targets) -> list[int]:
    """The largest group of sources whose boxes can all get to one cell without crossing a target."""
    routes = Routes(targets.layout.yard(), pulling=targets.pulling)
    routes.yard.set_boxes(targets.cells)
    reach = {source: set(routes.cells_from([source])) for source in every_source(targets)}
    dead = set(targets.dead_cells())
    visits = Counter(cell for cells in reach.values() for cell in cells - dead)
    return [source for cell, _ in visits.most_common(1) for source, cells in reach.items() if cell in cells]


def unordered(targets: Targets) -> list[Stage]:
    return [((), targets.cells)]


def stages(history: Sequence[tuple[list[int], list[int]]], *, one_by_one: bool) -> list[Stage]:
    """The planner's steps in reverse. Within a layer, one by one means farthest from the sinks first."""
    found: list[Stage] = []
    after: Collection[int] = ()
    for before, leaving in reversed(history):
        settled = set(before) - set(leaving)
        if not leaving:
            found += [(after, ())] if before else []
        elif one_by_one and not (before is leaving or (before == leaving and not found)):
            for cell in reversed(leaving):
                found.append((frozenset(settled), (cell,)))
                settled.add(cell)
        else:
            found.append((settled, leaving))
        after = before
    return [*found, (after, ())] if len(found) < MAX_STAGES else []
