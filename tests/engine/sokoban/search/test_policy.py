from functools import partial
from itertools import product
from random import Random
from unittest.mock import patch

import pytest

from engine.sokoban import Level, load_collection
from engine.sokoban.kernels.policy.network import SHAPE, WEIGHT_UNIT, Network
from engine.sokoban.kernels.policy.policy import RECORDED, Policy
from engine.sokoban.search.fess.guided import Guided, draw_planning, network
from engine.sokoban.search.fess.space import FeatureSpace
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of, needs_a_search, team_for


def policy_at_the_start(level, net, pulling=False, seed=0):
    space = FeatureSpace(team := team_for(level))
    space.join(1 << 26)
    list(space.preparation)
    end = space.ends[pulling]
    planning = end.plan(draw_planning(Random(seed), pulling), 3)
    with pytest.raises(StopIteration) as planned:
        while True:
            next(planning)
    return (
        Policy(net, space.table.positions, end.detector, *planned.value.value),
        end.roots[0],
        team.puzzle,
        space,
    )


@pytest.mark.parametrize("pulling", [False, True])
def test_it_finds_only_true_solutions_and_proves_nothing(pulling):
    random, solvable, solved, unsolvable = Random(11), 0, 0, 0
    for seed in range(200):
        if needs_a_search(level := Level(oracle.random_rows(random))):
            answer = answer_of(partial(Guided, pulling=pulling), team_for(level, seed), slices=40)
            assert answer is None or oracle.solves(level.rows, answer.solution)
            possible = oracle.fewest(level.rows) is not None
            solvable, solved, unsolvable = (
                solvable + possible,
                solved + bool(answer),
                unsolvable + (not possible),
            )
    assert solved == solvable >= 15 and unsolvable >= 5


@pytest.mark.parametrize(("number", "pulling"), list(product([3, 10, 25, 42], [False, True])))
def test_the_logits_are_the_plain_sums_of_the_recorded_rows(number, pulling):
    """So what is fitted is what the search uses."""
    weights = [Random(index).randrange(-60, 61) for index in range(SHAPE[0] * SHAPE[1] // 61)] * 62
    rows = [weights[start : start + SHAPE[1]] for start in range(0, SHAPE[0] * SHAPE[1], SHAPE[1])]
    net = Network(bytes(weight % 256 for row in rows for weight in row))
    policy, root, *_kept = policy_at_the_start(
        load_collection("sasquatch").level(number), net, pulling, number
    )
    net.start_recording()
    rated = policy.rated(root)
    recorded = iter(memoryview(net.recording()).cast("H"))

    def plus(total, count):
        return list(map(sum, zip(total, *(rows[next(recorded)] for _ in range(count)), strict=True)))

    sources = list(dict.fromkeys(move[0] for move, _ in rated))
    position = plus(rows[0], RECORDED[0])
    boxes, expected = [plus(position, RECORDED[1]) for _ in sources], []
    for source, box in zip(sources, boxes, strict=True):
        explored = plus(box, RECORDED[2])
        for _ in (move for move, _ in rated if move[0] == source):
            units = zip(plus(explored, RECORDED[3]), rows[2], strict=True)
            expected.append(16 * sum(max(unit, 0) * weight for unit, weight in units) // WEIGHT_UNIT**2)
    assert [logit for _, logit in rated] == expected != []
    assert next(recorded, None) is None


def test_its_first_choice_fills_the_far_end_of_a_dead_end_first():
    level = Level(("##########", "#    #####", "#  $  ...#", "# $$ #####", "#@   #####", "##########"))
    policy, root, puzzle, _space = policy_at_the_start(level, network(False))
    into_the_row = {
        puzzle.grid.square(move[1]): logit for move, logit in sorted(policy.rated(root), key=lambda m: m[1])
    }
    assert into_the_row[2, 8] > max(into_the_row[2, 7], into_the_row[2, 6])


def test_searches_that_end_at_once_are_given_no_longer_lives():
    """Or the life would grow until it overflows."""
    level, plans = Level(("########", "#@ $$..#", "########")), []
    begin = Guided._begin
    with patch.object(Guided, "_begin", lambda self, slices: plans.append(slices) or begin(self, slices)):
        assert answer_of(partial(Guided, pulling=False), team_for(level), slices=1000) is None
    assert len(plans) > 100 and set(plans) == {1}


def test_weights_for_other_features_are_refused():
    with pytest.raises(ValueError, match="other features"):
        Network(bytes(100))
