import pickle

import pytest

from engine.jobs import Limits
from engine.ruzzle import (
    AccentWarning,
    Board,
    Constraints,
    Estimator,
    Leaderboard,
    Optimizer,
    Prover,
    Race,
    RankedBoard,
    Round,
    Rules,
    deal_round,
    explain_board,
    find_words,
    parse_board,
    parse_locks,
    score_boards,
)
from engine.ruzzle.words.lexicon import UNRATED, build_lexicon
from engine.store import Store

pytestmark = pytest.mark.filterwarnings("error")
SWEDISH = Rules(language="sv")
ONCE = Limits(work=1, threads=1, seed=1)


def lexicon(language, words):
    return build_lexicon("test", dict.fromkeys(words.split(), UNRATED), language=language)


@pytest.fixture
def swedish():
    return lexicon("sv", "stöd död öst söt ost")


COUNTS = [
    lambda board, words, **rules: len(find_words(board, words, **rules)),
    lambda board, words, **rules: score_boards([board], words, **rules)[0],
    lambda board, words, **rules: explain_board(board, words, **rules).value,
    lambda board, words, **rules: len(Round(board, words, **rules).words),
    lambda board, words, **rules: Optimizer(words, start=board, limits=ONCE, **rules).run().value,
]


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("text", ["st/öd", "S T\nO\u0308 D"])
def test_lost_accents_are_told_of_once_and_come_back_if_no_rules_are_given(swedish, count, text):
    assert count(parse_board(text, rules=SWEDISH), swedish) == 3
    for rules, expected in [({}, 3), ({"rules": Rules()}, 1), ({"rules": SWEDISH}, 1)]:
        with pytest.warns(AccentWarning, match="st/öd was read as st/od.*'sv'") as told:
            assert count(parse_board(text), swedish, **rules) == expected
        assert [warning.filename for warning in told] == [__file__]


def test_an_accent_that_the_language_drops_too_is_no_loss(swedish):
    assert [word.text for word in find_words(parse_board("st/ód"), swedish)] == ["ost"]
    assert [word.text for word in find_words(parse_board("st/öd"), lexicon("en", "dot"))] == ["dot"]


def test_a_board_that_lost_accents_is_an_ordinary_board():
    board, plain = parse_board("st/öd"), Board(("st", "od"))
    assert (board, hash(board), repr(board)) == (plain, hash(plain), repr(plain))
    assert pickle.loads(pickle.dumps(board)) == plain


def test_tile_values_are_the_languages(tmp_path):
    italian, board = lexicon("it", "gh"), Board(("gh",))  # 8 each, and in English 3 and 4
    points = {"size": (1, 2), "objective": "points"}
    limits = Limits(work=200, threads=1, seed=1)
    assert find_words(board, italian)[0].points == Round(board, italian).possible == 16
    assert score_boards([board], italian, objective="points") == [16]
    assert explain_board(board, italian, objective="points").value == 16
    assert [job(italian, limits=limits, **points).run().value for job in (Optimizer, Race, Prover)] == [
        16
    ] * 3
    assert Estimator(italian, **points).run().threshold == 16
    assert find_words(board, italian, rules=Rules())[0].points == 7
    store, best = Store(tmp_path / "store"), RankedBoard(board, 16, 1)
    Leaderboard(store, italian, **points).add([best])
    assert Leaderboard(store, italian, rules=Rules(language="it"), **points).read() == (best,)
    store.close()


def test_a_round_without_tile_values_has_no_bonus_tiles():
    assert deal_round(lexicon("sv", "ost"), seed=1)[1] == {}


@pytest.mark.parametrize("job", [Optimizer, Race, Prover])
def test_a_lock_keeps_its_accent_where_the_language_plays_it(swedish, job):
    size, locked = parse_locks("st/öd")
    options = {"size": size, "constraints": Constraints(locked=locked), "limits": ONCE}
    assert job(swedish, **options).run().value == 3
    assert job(lexicon("en", "dots"), **options).run().value == 1
