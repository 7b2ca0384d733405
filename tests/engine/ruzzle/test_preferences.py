from engine.ruzzle import Difficulty, Game
from engine.ruzzle.preferences import NO_LIMIT, PracticeOptions, Preferences, WordOrder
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
