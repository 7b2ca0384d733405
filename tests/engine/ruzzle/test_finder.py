import csv
import itertools
import random

import pytest
from hypothesis import given, strategies as st

from engine.ruzzle import (
    Board,
    Bonus,
    Rules,
    RulesError,
    find_words,
    load_lexicon,
    parse_board,
    parse_bonus,
    score_boards,
)
from tests.engine.ruzzle import oracle


@st.composite
def games(draw):
    height, width = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    rows = draw(st.lists(st.text("aqukz", min_size=width, max_size=width), min_size=height, max_size=height))
    words = draw(st.sets(st.text(draw(st.sampled_from(["aquk", "aqk"])), min_size=1, max_size=6), min_size=1))
    rules = Rules(game=draw(st.sampled_from(["ruzzle", "boggle"])), min_length=draw(st.integers(1, 3)))
    return Board(tuple(rows)), words, rules


@given(games())
def test_finder_and_scorer_agree_with_the_oracle(game):
    board, words, rules = game
    lexicon = oracle.lexicon_of(words)
    expected = oracle.solve(board.rows, words, rules.game, rules.shortest)
    found = find_words(board, lexicon, rules=rules)
    assert {word.text: word.points for word in found} == expected
    assert [word.text for word in found] == sorted(expected, key=lambda text: (-len(text), text))
    assert score_boards([board], lexicon, rules=rules) == [len(expected)]
    assert score_boards([board], lexicon, rules=rules, objective="points") == [sum(expected.values())]


@given(games(), st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.sampled_from(Bonus)))
def test_each_word_takes_its_best_path(game, bonus):
    board, words, _ = game
    found = find_words(board, oracle.lexicon_of(words), bonus=bonus)
    assert {word.text: word.points for word in found} == oracle.solve(board.rows, words, bonus=bonus)
    for word in found:
        assert word.path in oracle.paths(board.rows, word.text, "ruzzle")
        assert oracle.points(board.rows, word.text, word.path, "ruzzle", bonus) == word.points


def test_every_expected_board(reference):
    lexicons = {name: load_lexicon(reference / "words" / f"{name}.txt") for name in ("twl06", "enable2k")}
    rows = list(csv.DictReader((reference / "expected/boards.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        board, lexicon, rules = parse_board(row["board"]), lexicons[row["dict"]], Rules(game=row["rules"])
        expected = [int(row["words"]), int(row["points"])]
        bonus = parse_bonus(row["bonus"], board) if row["bonus"] else None
        found = find_words(board, lexicon, rules=rules, bonus=bonus)
        assert [len(found), sum(word.points for word in found)] == expected, row
        if not bonus:
            scored = [
                score_boards([board], lexicon, rules=rules, objective=o)[0] for o in ("words", "points")
            ]
            assert scored == expected, row


def test_many_more_paths_than_one_batch():
    words = [
        "".join(letters) for length in range(2, 6) for letters in itertools.product("abcde", repeat=length)
    ]
    lexicon = oracle.lexicon_of(words)
    board = Board.from_letters("".join(random.Random(1).choices("abcde", k=64)), columns=8)
    assert score_boards([board], lexicon) == [len(find_words(board, lexicon))]


def test_a_word_over_all_64_tiles_and_32_letters():
    word = "".join(map(chr, range(ord("а"), ord("я") + 1))) * 2
    rows = [word[start : start + 8] for start in range(0, 64, 8)]
    board = Board(tuple(row[::-1] if number % 2 else row for number, row in enumerate(rows)))
    lexicon = oracle.lexicon_of([word])
    assert len(lexicon.alphabet) == 32
    assert score_boards([board], lexicon) == [1]
    assert [found.text for found in find_words(board, lexicon)] == [word]


def test_threads_and_mixed_sizes_keep_the_order():
    boards = [Board(("at", "ea")), Board(("tea",)), Board(("zz",))] * 900
    assert score_boards(boards, oracle.lexicon_of(["at", "tea", "eat"]), threads=3) == [3, 1, 0] * 900


def test_boggle_has_no_bonus_tiles():
    with pytest.raises(RulesError, match="Boggle has none"):
        find_words(
            Board(("at",)), oracle.lexicon_of(["at"]), rules=Rules(game="boggle"), bonus={(0, 0): Bonus.DW}
        )
