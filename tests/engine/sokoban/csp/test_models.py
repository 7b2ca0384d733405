from itertools import permutations

import pytest
from hypothesis import given, settings

from engine.sokoban import Level, Techniques, analyze, load_collection
from tests.engine.sokoban import oracle

PLAIN = Techniques(forward_checking=False, mrv=False, ac3=False, backjumping=False, all_different=False)


@pytest.mark.parametrize(
    ("name", "model", "assigned"),
    [
        ("microban", "static", 23),
        ("xsokoban", "static", 0),
        ("microban", "sound", 155),
        ("xsokoban", "sound", 90),
    ],
)
def test_the_published_counts(reference, name, model, assigned):
    analyses = [
        analyze(level, model=model) for level in load_collection(reference / "levels" / f"{name}.xsb").levels
    ]
    assert sum(analysis.assignment is not None for analysis in analyses) == assigned
    assert not any(analysis.deadlocks or "unsolvable" in analysis.verdict for analysis in analyses)


@settings(max_examples=200)
@given(oracle.small_levels(side=6, most_boxes=5))
def test_the_sound_model_finds_the_cheapest_assignment_or_too_few_goals(rows):
    walls, goals, boxes, player = oracle.parse(rows)
    pushes = {box: oracle.lone_box_pushes(walls, box, player) for box in boxes}
    totals = [
        sum(pushes[box][goal] for box, goal in zip(boxes, order, strict=True))
        for order in permutations(goals)
        if all(goal in pushes[box] for box, goal in zip(boxes, order, strict=True))
    ]
    analysis = analyze(Level(rows))
    assert analysis.lower_bound == min(totals, default=None)
    assert bool(analysis.assignment) == bool(totals)
    for delivery in analysis.assignment or ():
        assert delivery.pushes == pushes[delivery.box][delivery.goal]
        assert set(delivery.domain) == goals & pushes[delivery.box].keys()
    for deadlock in analysis.deadlocks:
        if deadlock.kind == "matching":
            reachable = goals & {goal for box in deadlock.boxes for goal in pushes[box]}
            assert set(deadlock.goals) == reachable
            assert len(reachable) < len(deadlock.boxes)


@given(oracle.small_levels())
def test_ordered_moves_solve_the_level_and_pruning_loses_none(rows):
    pruned, plain = (analyze(Level(rows), model="ordered", techniques=each) for each in (Techniques(), PLAIN))
    assert pruned.outcome == plain.outcome
    for analysis in (pruned, plain):
        assert analysis.outcome == "none" or oracle.solves(rows, analysis.moves)


def test_ordered_fills_a_corridor_from_its_far_end():
    rows = ("#######", "#     #####", "# $ $  ..##", "#@    #####", "#######")
    analysis = analyze(Level(rows), model="ordered")
    assert [delivery.goal for delivery in analysis.assignment] == [(2, 8), (2, 7)]
    assert oracle.solves(rows, analysis.moves)
