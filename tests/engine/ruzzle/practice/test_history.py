import math
from dataclasses import replace

import pytest

from engine.ruzzle import Board, Bonus, Difficulty, Round, Rules, RulesError
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.record import Origin
from engine.ruzzle.practice.trend import Measure, Trend, moving_average
from engine.ruzzle.words.lexicon import build_lexicon
from engine.store import Store
from tests.engine.ruzzle.practice.rounds import BOARD, FEW, played


def test_rounds_come_back_whole():
    records = [
        played("sit cat", bonus={(0, 0): Bonus.TW}, source="/lists/it's \udcff.txt"),
        played("cats", rules=Rules(game="boggle", min_length=4), seconds=math.inf, replay=True),
        played("", origin=Origin.DRILL, difficulty=Difficulty.HARD, drilled=("cat", "sit"), seconds=30),
        played("cat", board=Board(("cat", "(th).s")), origin=Origin.DEALT, dice="super-big"),
        played("at", rules=Rules(language="sv", values={"å": 4})),
    ]
    for record in records:
        History(Store()).add(record)
    first, *_, last = kept = History(Store()).rounds()
    assert kept == records
    assert (first.found, first.missed, first.word_count) == (("sit", "cat"), ("its", "cats"), 5)
    assert (first.score, last.score) == (3 + 6 * 3, None)


@pytest.mark.parametrize(
    "damage",
    ["board = 'a/bc'", "bonus = '[1]'", "rules = '7'", "ended = 1e300", "found = x'61'", "score = 'x'"],
)
def test_a_damaged_round_hides_no_other(damage):
    history = History(store := Store())
    history.add(played("cat"))
    history.add(played("sit"))
    store.write((f"UPDATE rounds SET {damage} WHERE id = 1", ()))
    assert history.rounds() == [played("sit")]


def test_a_turned_board_has_been_played_too():
    history = History(Store())
    history.add(played(""))
    assert history.has_played(Board(("qxc", "ixa", "tst")))
    history.add(played("", board=Board(("ca", "ts", "xx"))))
    assert history.has_played(Board(("xtc", "xsa")))
    assert not history.has_played(Board(("act", "xxs", "qit")))


def test_only_common_words_are_studied_where_the_list_rates_them():
    rated = build_lexicon("rated", {"cat": 10, "at": 10, "cats": 70, "sit": 35, "its": 80})
    assert set(played("cat", lexicon=rated, drilled=("its",)).missed) == {"sit", "its"}


def test_bests_come_from_first_plays_of_one_category():
    everything = "cats cat sit its at"
    first, second, tie = played("cats"), played("sit its", rules=Rules(min_length=2)), played("cats", day=1)
    others = [
        played(everything, replay=True),
        played(everything, seconds=math.inf),
        played(everything, origin=Origin.DRILL),
        played(everything, rules=Rules(values={"c": 50})),
        replace(played(everything), list_name="another"),
        played(""),
    ]
    trend = Trend([first, *others, second, tie], first.category)
    assert trend.rounds == [first, second, tie]
    assert [trend.best(measure) for measure in Measure] == [(first, 7), (second, 2), (second, 40)]
    assert trend.longest_word() == (first, "cats")
    assert not any(map(trend.beaten_by, [tie, *others]))
    assert trend.beaten_by(played("cats cat")) == [Measure.POINTS]
    assert Trend([], first.category).beaten_by(first) == []


def test_the_moving_average():
    assert moving_average([2, 4, 9, 1], 2) == [2, 3, 6.5, 5]


def test_a_chosen_time_or_none():
    now = [0]
    short, endless = (Round(BOARD, FEW, seconds=each, clock=lambda: now[0]) for each in (30, math.inf))
    short.start()
    endless.start()
    now[0] = 10**6
    assert (short.over, short.elapsed, endless.over, endless.elapsed) == (True, 30, False, 10**6)
    for bad in (0, -1, math.nan):
        with pytest.raises(RulesError, match="above zero"):
            Round(BOARD, FEW, seconds=bad)
