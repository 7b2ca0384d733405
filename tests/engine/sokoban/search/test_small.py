from random import Random

import pytest

from engine.sokoban import Level, load_collection
from engine.sokoban.search.exact import small
from tests.engine.sokoban import oracle
from tests.engine.sokoban.search.alone import answer_of, needs_a_search, team_for


def answer_for(rows, memory_bytes=1 << 26):
    level = Level(rows)
    return (
        answer_of(small.SmallSearch, team_for(level), memory_bytes=memory_bytes)
        if needs_a_search(level)
        else None
    )


@pytest.mark.parametrize("draw", [oracle.random_rows, oracle.crowded_room])
def test_it_agrees_with_exhaustive_search(draw, monkeypatch):
    monkeypatch.setattr(small, "_LEARNING_DIVISOR", 10**9)
    random, statuses = Random(5), []
    for _ in range(150):
        rows = draw(random)
        if not Level(rows).problems and (answer := answer_for(rows)):
            pushes = sum(map(str.isupper, answer.solution)) if answer.solution else None
            assert pushes == oracle.fewest(rows), rows
            assert pushes is None or oracle.solves(rows, answer.solution)
            statuses.append(answer.status)
    assert statuses.count("solved") > 10
    assert "unsolvable" in statuses


def test_running_out_of_memory_proves_nothing():
    rows = (
        "#########",
        "#@      #",
        "# $$ $$ #",
        "#       #",
        "# $   $ #",
        "#       #",
        "#...#...#",
        "#########",
    )
    assert answer_for(rows, 200_000).status == "memory"
    assert answer_for(rows).status == "solved"


def test_a_level_with_too_many_boxes_is_left_to_the_others():
    level = load_collection("sasquatch").level(5)
    assert not small.is_small(team_for(level))
