import random

import pytest

from engine.errors import LimitError
from engine.ruzzle import Board, Bonus, Rules, find_words, finder
from tests.engine.ruzzle import oracle

RUNS = ["a" * length for length in range(2, 65)]
ALIKE = Board(("a" * 8,) * 8)


@pytest.mark.parametrize("seed", range(40))
def test_word_by_word_search_agrees_with_the_oracle(seed, monkeypatch):
    monkeypatch.setattr(finder, "_WALK_STEPS", 0)
    chance, game = random.Random(seed), "ruzzle" if seed % 4 else "boggle"
    board = Board.from_letters("".join(chance.choices("aaauq", k=9)), columns=3)
    words = {"".join(chance.choices("aaauq", k=chance.randint(3, 7))) for _ in range(30)}
    bonus = {divmod(chance.randrange(9), 3): mark for mark in Bonus} if game == "ruzzle" else {}
    found = find_words(board, oracle.lexicon_of(words), rules=Rules(game=game), bonus=bonus)
    assert {word.text: word.points for word in found} == oracle.solve(board.rows, words, game, bonus=bonus)


def test_one_letter_all_over():
    bonus = {(0, 0): Bonus.TW, (7, 7): Bonus.DW}
    found = {len(word.text): word for word in find_words(ALIKE, oracle.lexicon_of(RUNS), bonus=bonus)}
    for length in range(2, 65):
        assert found[length].points == length * (6 if length >= 8 else 3) + 5 * max(length - 4, 0)
        assert len(set(found[length].path)) == length


def test_a_search_that_cannot_finish_says_so(monkeypatch):
    monkeypatch.setattr(finder, "_WALK_STEPS", 10)
    monkeypatch.setattr(finder, "_SEARCH_STEPS", 10)
    with pytest.raises(LimitError, match="too many paths"):
        find_words(ALIKE, oracle.lexicon_of(RUNS))
