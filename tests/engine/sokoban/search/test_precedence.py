from random import Random

import pytest

from engine.sokoban import Level
from engine.sokoban.jobs.puzzle import Puzzle
from engine.sokoban.jobs.scheduler import Clock
from engine.sokoban.search.fess.packing import precedences
from tests.engine.sokoban import oracle

TWO_CORRIDORS = (
    "##########",
    "#...     #",
    "#### $$$ #",
    "####  @  #",
    "#### $$  #",
    "##..     #",
    "##########",
)
ROOM = (
    "###########",
    "#...      #",
    "#...  $$$ #",
    "#...  $$$ #",
    "####  $$$ #",
    "####    @ #",
    "###########",
)


def loosened(rows, layers, sinks=None):
    """By each slot's square: its earliest stage, and the squares that it follows.

    A layer is the squares to fill, or a parking move as {from: to}.
    """
    level = Level(rows)
    puzzle, stages, settled, slots = Puzzle(level, level.start), [], set(), []
    cells = puzzle.grid.cells
    for layer in layers:
        if isinstance(layer, dict):
            stages.append((cells(settled), ()))
            settled = settled - set(layer) | set(layer.values())
        else:
            stages.append((cells(settled), cells(layer)))
            settled, slots = settled | set(layer), [*slots, *layer]
    slices = precedences(
        puzzle.forward, [*stages, (cells(settled), ())], cells(sinks or level.start.boxes), Clock()
    )
    with pytest.raises(StopIteration) as end:
        while True:
            next(slices)
    return {
        square: (earliest, {slots[number] for number in before})
        for square, (earliest, before) in zip(slots, end.value.value, strict=True)
    }


def test_separate_corridors_do_not_wait_for_each_other():
    order = loosened(TWO_CORRIDORS, [[(1, 1)], [(1, 2), (5, 2)], [(1, 3), (5, 3)]])
    assert order == {
        (1, 1): (0, set()),
        (1, 2): (0, {(1, 1)}),
        (1, 3): (0, {(1, 1), (1, 2)}),
        (5, 2): (0, set()),
        (5, 3): (0, {(5, 2)}),
    }


def test_a_box_that_moves_on_keeps_to_its_stage_and_its_way_is_kept_free():
    order = loosened(TWO_CORRIDORS, [[(5, 2)], [(1, 4)], {(1, 4): (1, 1)}, [(1, 2), (5, 3)], [(1, 3)]])
    assert {square: earliest for square, (earliest, _) in order.items()} == {
        (5, 2): 0,
        (1, 4): 1,
        (1, 2): 3,
        (1, 3): 3,
        (5, 3): 0,
    }


def can_bring_a_box(walls, source, player, goal):
    seen, pending = set(), [(frozenset({source}), player)]
    while pending:
        position = pending.pop()
        if position not in seen:
            seen.add(position)
            pending += [after[1:] for after in oracle.successors(walls, *position)]
    return any(goal in boxes for boxes, _ in seen)


@pytest.mark.parametrize("seed", range(20))
def test_every_order_that_it_allows_can_be_carried_out(seed):
    source, player = (3, 7), (5, 8)
    order = loosened(ROOM, [[(row, column) for row in (1, 2, 3)] for column in (1, 2, 3)], [source])
    walls, filled, random = oracle.find(ROOM, "#"), set(), Random(seed)
    while ready := sorted(
        each for each, (_, before) in order.items() if before <= filled and each not in filled
    ):
        goal = random.choice(ready)
        assert can_bring_a_box(walls | filled, source, player, goal)
        filled.add(goal)
    assert len(filled) == 9
