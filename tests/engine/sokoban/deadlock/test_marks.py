from hypothesis import given, settings

from engine.sokoban import Level, analyze, load_collection
from tests.engine.sokoban import oracle


@given(oracle.small_levels(side=6))
def test_a_square_is_dead_just_when_a_lone_box_there_reaches_no_goal(rows):
    level = Level(rows)
    expected = set()
    for square in level.floor - level.goals:
        sides = {(square[0] + dr, square[1] + dc) for dr, dc in oracle.STEPS.values()} - level.walls
        if not any(level.goals & oracle.lone_box_pushes(level.walls, square, side).keys() for side in sides):
            expected.add(square)
    assert set(analyze(level).dead_squares) == expected


@settings(max_examples=400)
@given(oracle.small_levels())
def test_no_solvable_level_is_called_dead(rows):
    analysis, pushes = analyze(Level(rows)), oracle.fewest(rows)
    if pushes is not None:
        assert analysis.deadlocks == ()
        assert analysis.lower_bound <= pushes


def test_each_dead_square_has_its_kind():
    rows = ("##########", "#    #####", "#        #", "#    ### #", "######@$.#", "##########")
    marks = analyze(Level(rows)).dead_squares
    assert [marks[square] for square in [(1, 1), (1, 2), (2, 2)]] == ["corner", "wall", "dead_square"]


def test_the_living_cases_have_no_deadlock(reference):
    for level in load_collection(reference / "cases" / "deadlocks" / "alive.xsb").levels:
        assert analyze(level).deadlocks == (), level.title


def test_the_simple_dead_cases_are_named(reference):
    levels = load_collection(reference / "cases" / "deadlocks" / "dead.xsb").levels[:6]
    for level, kind in zip(levels, ["corner", "wall", "freeze", "freeze", "freeze", "matching"], strict=True):
        assert kind in [deadlock.kind for deadlock in analyze(level).deadlocks], level.title
