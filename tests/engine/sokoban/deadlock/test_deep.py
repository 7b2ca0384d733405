import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.sokoban import Level, analyze, load_collection
from tests.engine.sokoban import oracle
from tests.engine.sokoban.deadlock import soundness

LESSONS = {level.title: level for level in load_collection("deadlocks").levels}


@pytest.mark.parametrize(
    ("title", "kind", "boxes", "goals", "words"),
    [
        ("Cut off", "cut_off", [(1, 2), (1, 3)], [(1, 1)], "no box can reach the goal at (1,1)"),
        ("Sealed goal", "sealed_goal", [(2, 3), (3, 3)], [(1, 3)], "no box can reach the goal at (1,3)"),
        ("Diagonal", "diagonal", [(2, 3), (3, 2), (3, 4), (4, 3)], [], "close a diagonal"),
        ("Corral", "corral", [(2, 1), (2, 2)], [], "shut out"),
        ("Pattern", "pattern", [(2, 1), (2, 3), (3, 2), (4, 3)], [], "every other box taken away"),
    ],
)
def test_each_kind_names_what_is_at_fault(title, kind, boxes, goals, words):
    (deadlock,) = analyze(LESSONS[f"{title}: lost"]).deadlocks
    assert (deadlock.kind, list(deadlock.boxes), list(deadlock.goals)) == (kind, boxes, goals)
    assert words in deadlock.reason


def test_every_dead_case_has_a_deadlock(reference):
    for level in load_collection(reference / "cases" / "deadlocks" / "dead.xsb").levels:
        assert analyze(level).deadlocks, level.title


def test_results_do_not_depend_on_earlier_or_concurrent_calls():
    levels = list(LESSONS.values())
    expected = {level: analyze(level).deadlocks for level in levels}
    shuffled = random.Random(1).sample(levels * 4, 4 * len(levels))
    with ThreadPoolExecutor(4) as pool:
        assert [each.deadlocks for each in pool.map(analyze, shuffled)] == [expected[at] for at in shuffled]


def test_a_level_too_large_for_the_solver_keeps_the_simpler_kinds():
    def room(side, *top):
        inner = [*top, " @ ..", *[""] * side]
        return Level(("#" * (side + 2), *(f"#{row:<{side}}#" for row in inner), "#" * (side + 2)))

    for side, kinds in [(20, ["corral"]), (100, [])]:
        level = room(side, " $   .", "$", "", ".", "   $$")
        assert [deadlock.kind for deadlock in analyze(level).deadlocks] == kinds
    assert analyze(room(100, "$", "  $")).deadlocks[0].kind == "corner"


def test_no_test_contradicts_exhaustive_search():
    chance, counts = random.Random(3), Counter()
    for _ in range(200):
        soundness.check_exhaustively(oracle.random_rows(chance, most_boxes=5), counts, most=300)
    assert all(
        counts[name] for name in ["positions pruned", "dead, detector: corral", "dead, analyze: cut_off"]
    )


def test_no_position_along_a_solution_is_dead():
    chance, counts = random.Random(4), Counter()
    for level in load_collection("microban").levels:
        if moves := analyze(level, model="ordered").moves:
            soundness.check_solution(level, moves, counts, chance)
    assert counts["positions"] > 100
