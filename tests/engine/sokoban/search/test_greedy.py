from random import Random

from engine.sokoban import Level
from engine.sokoban.search.parts.packer import GreedyPacker
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import GOAL_ROOM, answer_of, needs_a_search, team_for


def test_it_fills_a_goal_room_with_one_door():
    rows = GOAL_ROOM
    assert Level(rows).box_count == 143
    assert oracle.solves(rows, answer_of(GreedyPacker, team_for(Level(rows))).solution)


def test_it_solves_small_levels_or_gives_up_and_proves_nothing():
    random, statuses = Random(2), []
    for seed in range(100):
        if needs_a_search(level := Level(oracle.random_rows(random))):
            answer = answer_of(GreedyPacker, team_for(level, seed))
            assert answer.status == "timeout" or oracle.solves(level.rows, answer.solution)
            statuses.append(answer.status)
    assert statuses.count("solved") >= 8 and "timeout" in statuses
