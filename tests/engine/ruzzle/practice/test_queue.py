from dataclasses import replace

from engine.ruzzle import Board, find_words, load_lexicon
from engine.ruzzle.practice.leitner import missed_cards
from tests.engine.ruzzle.practice.rounds import played

RICH = Board(("sero", "pits", "lane", "serg"))


def rich_round(elapsed):
    return replace(played("pit", board=RICH, lexicon=load_lexicon()), elapsed=elapsed)


def queued(*rounds):
    return {card.word for card in missed_cards(rounds)}


def test_a_round_queues_the_best_five_of_its_commonest_words():
    words = [word for word in find_words(RICH, load_lexicon()) if word.size_class == 10]
    points = {word.text: word.points for word in words}
    assert sorted(points[word] for word in queued(rich_round(120))) == sorted(points.values())[-5:]


def test_a_word_that_was_missed_before_goes_first_with_all_its_misses():
    first = replace(rich_round(120), missed=("aaa", "bbb", "ccc", "ddd", "eee", "again"))
    second = replace(first, missed=("fff", "ggg", "hhh", "iii", "jjj", "again"))
    assert queued(first, second) - queued(first) == {"again", "fff", "ggg", "hhh", "iii"}
    assert missed_cards([first, second])[0].missed == 2


def test_a_round_given_up_at_once_queues_nothing():
    assert (len(queued(rich_round(4))), len(queued(rich_round(20)))) == (0, 5)
