import pytest

from engine.ruzzle import Constraints, Difficulty, Game, Objective
from engine.ruzzle.preferences import NO_LIMIT, Desk, PracticeOptions, Preferences, WordOrder
from engine.ruzzle.saved_goal import SavedGoal
from engine.store import Store


def test_damaged_settings_give_way_to_the_defaults():
    store = Store()
    for name, value in {
        "order": "size",
        "practice.time": 7,
        "practice.difficulty": "fiendish",
        "game": "chess",
        "size": "9x9",
        "min_length": -4,
        "lists": {"a": [], "b": "?"},
    }.items():
        store.set_setting(f"ruzzle.{name}", value)
    assert Preferences.load(store) == Preferences("english-game")
    options = PracticeOptions(store)
    assert (WordOrder.load(store), options.time, options.difficulty) == ("length", 0, "normal")
    store.close()


def test_choices_are_stored_under_the_released_names():
    store = Store()
    chosen, options = Preferences.load(store), PracticeOptions(store)
    chosen.source, chosen.game, chosen.size, chosen.min_length = "english", Game.BOGGLE, (3, 5), 4
    chosen.save(store)
    options.set_time(NO_LIMIT)
    options.set_family(False)
    options.set_difficulty(Difficulty.HARD)
    WordOrder.STEM.save(store)
    assert dict(store.read("SELECT name, value FROM settings")) == {
        "ruzzle.list": '"english"',
        "ruzzle.game": '"boggle"',
        "ruzzle.size": '"3x5"',
        "ruzzle.min_length": "4",
        "ruzzle.practice.time": "-1",
        "ruzzle.practice.family": "false",
        "ruzzle.practice.difficulty": '"hard"',
        "ruzzle.order": '"stem"',
    }
    assert (Preferences.load(store), WordOrder.load(store)) == (chosen, WordOrder.STEM)
    store.close()


GOAL_V1 = {"objective": "points", "size": "2x3", "locked": [[1, 2, "t"]], "excluded": "q", "required": ["at"]}


def test_the_board_and_the_goal_are_stored_in_format_2():
    store = Store()
    goal = SavedGoal(
        Objective.POINTS, Constraints(locked={(1, 2): "t"}, excluded="q", required=("at",)), (2, 3)
    )
    Desk(store).set_board("c3a/ts")
    Desk(store).set_goal(goal)
    saved = GOAL_V1 | {"format": 2, "forbidden": [], "between": None}
    assert (store.setting("ruzzle.board.v1", ""), store.setting("ruzzle.goal.v1", {})) == ("c3a/ts", saved)
    assert (Desk(store).board, Desk(store).goal) == ("c3a/ts", goal)
    store.close()


@pytest.mark.parametrize("name", GOAL_V1)
def test_a_damaged_goal_gives_way_to_the_default(name):
    store = Store()
    for value in None, 3, [4], [[2, 0, "a"]], [[0.0, 0, "a"]], [[0, 0, 1]], [[[], 0, "a"]]:
        store.set_setting("ruzzle.goal.v1", GOAL_V1 | {name: value})
        assert Desk(store).goal == SavedGoal()
    store.close()


def test_a_range_forbidden_words_and_blocked_cells_are_kept_and_older_goals_open():
    constraints = Constraints(locked={(0, 1): "."}, forbidden=("rat",), between=(40, 45))
    Desk(Store()).set_goal(SavedGoal(Objective.COMMON, constraints))
    assert Desk(Store()).goal == SavedGoal(Objective.COMMON, constraints)
    old = {"objective": "points", "size": "4x4", "locked": [], "excluded": "q", "required": ["cat"]}
    Store().set_setting("ruzzle.goal.v1", old)
    assert Desk(Store()).goal == SavedGoal(Objective.POINTS, Constraints(excluded="q", required=("cat",)))
