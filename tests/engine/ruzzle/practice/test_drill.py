from datetime import timedelta
from statistics import median

import pytest

from engine.ruzzle import BoardError, Difficulty, Rules, deal_round, load_lexicon, score_boards
from engine.ruzzle.practice.drill import deal_drill
from engine.ruzzle.practice.endings import ending_of, missed_endings
from engine.ruzzle.practice.leitner import LEARNED, Card, due_words, missed_cards
from tests.engine.ruzzle.oracle import lexicon_of, solve
from tests.engine.ruzzle.practice.rounds import FEW, FIRST_DAY, played


def due(rounds, day):
    return due_words(missed_cards(rounds), (FIRST_DAY + timedelta(day)).date())


def box(rounds, word="cats"):
    return next(card.box for card in missed_cards(rounds) if card.word == word)


def test_a_word_that_is_found_comes_back_ever_later_until_it_is_learned():
    rounds, days = [played("at"), played("at")], []
    for day in range(60):
        if "cats" in due(rounds, day):
            days.append(day)
            rounds.append(played("cats", day=day, drilled=("cats",)))
    assert (days, box(rounds)) == ([0, 1, 4, 11, 25], LEARNED)
    assert box([*rounds, played("at", day=60)]) == LEARNED - 1
    assert box([*rounds, played("at", day=60, drilled=("cats",))]) == 1


def test_cramming_replays_and_empty_rounds_move_nothing():
    rounds = [played("at"), played("cats"), played("cats")]
    rounds += [played("cats", day=5, replay=True), played("at", day=5, replay=True), played("", day=5)]
    assert box(rounds) == 2
    assert {card.word: card.missed for card in missed_cards(rounds)} == {
        "cats": 1,
        "cat": 3,
        "sit": 3,
        "its": 3,
    }


def test_reviews_take_turns_with_the_most_missed():
    rounds = [played("its"), played("its"), played("cat"), played("cats cat", drilled=("cats",))]
    assert due(rounds, 0) == ["sit", "its"]
    assert due(rounds, 1) == ["cats", "sit", "cat", "its"]


def test_a_longer_word_needs_fewer_misses_to_come_first():
    cards = [Card("cat", missed=3), Card("cats", missed=2), Card("its", missed=5)]
    assert due_words(cards, FIRST_DAY.date()) == ["its", "cats", "cat"]


def test_endings():
    words = {"rat", "rats", "rated", "rate", "rating", "casa", "at"}
    expected = {"rats": "s", "rated": "ed", "rating": "ing", "casa": "sa", "rat": "", "ate": ""}
    assert {word: ending_of(word, words) for word in expected} == expected
    rounds = [played("cat"), played("sit"), played("cats"), played("cat", replay=True)]
    assert missed_endings(rounds) == [("s", 2, 1, ("cats",))]


@pytest.mark.parametrize(("game", "size", "count"), [("ruzzle", (4, 4), 5), ("boggle", (3, 4), 4)])
def test_a_drill_holds_the_first_words_that_can_be_played(game, size, count):
    words = ["xyzzyx", "quiet", "counterrevolutionaries", "tries", "rent", "stein", "nest", "lane"]
    deal = deal_drill(words, load_lexicon("english"), rules=Rules(game=game), size=size, seed=1)
    assert deal.drilled == ("quiet", "tries", "rent", "stein", "nest")[:count]
    assert set(solve(deal.board.rows, deal.drilled, game)) == set(deal.drilled)
    assert (deal.board.size, bool(deal.bonus)) == (size, game == "ruzzle")


def test_a_word_that_does_not_fit_gives_way_to_the_next():
    lexicon = lexicon_of(["jumbo", "waltz", "mob"])
    deal = deal_drill(["jumbo", "waltz", "mob"], lexicon, rules=Rules(), size=(2, 3), seed=1)
    assert deal.drilled == ("jumbo", "mob")
    with pytest.raises(BoardError, match="no word"):
        deal_drill(["cats"], FEW, rules=Rules(), size=(1, 3))


def test_the_difficulties_differ():
    english = load_lexicon("english")
    hard, normal, easy = (
        median(score_boards([deal_round(english, difficulty=level, seed=n)[0] for n in range(7)], english))
        for level in (Difficulty.HARD, Difficulty.NORMAL, Difficulty.EASY)
    )
    assert 2 * hard < normal < easy / 1.25


def test_a_hard_board_has_a_word_if_any_deal_had():
    boards = [deal_round(FEW, size=(1, 3), difficulty="hard", seed=seed)[0] for seed in range(5)]
    assert all(score_boards(boards, FEW))
