import random
from itertools import product
from statistics import mean

import pytest
from hypothesis import given, settings, strategies as st

from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    BoardError,
    Constraints,
    Optimizer,
    Rules,
    find_words,
    load_lexicon,
    parse_board,
    score_boards,
)
from engine.ruzzle.words.lexicon import UNRATED, build_lexicon
from tests.engine.ruzzle import oracle

SMALL = oracle.lexicon_of(["at", "ate", "eat", "east", "sat", "sea", "seat", "set", "state", "tea", "tests"])


def search(lexicon, words, work, seed=1, **options):
    limits = Limits(work=work, threads=1, seed=seed)
    return Optimizer(lexicon, constraints=Constraints(required=tuple(words)), limits=limits, **options).run()


def holds(board, words):
    return all(next(oracle.paths(board.rows, word, "ruzzle"), None) for word in words)


@pytest.fixture(scope="module")
def best_first():
    boards = [Board.from_letters("".join(tiles), columns=3) for tiles in product("aest", repeat=6)]
    return sorted(zip(score_boards(boards, SMALL, threads=1), boards, strict=True), reverse=True)


@settings(max_examples=15)
@given(st.text("aest", min_size=6, max_size=6), st.randoms(use_true_random=False))
def test_it_finds_what_brute_force_finds(best_first, letters, chance):
    source = Board.from_letters(letters, columns=3)
    runs = ["".join(run) for run in product(sorted(set(letters)), repeat=3) if holds(source, ["".join(run)])]
    words = chance.sample(runs, min(len(runs), 3))
    result = search(SMALL, words, 8000, size=(2, 3))
    assert result.value == next(value for value, board in best_first if holds(board, words))
    assert all(holds(ranked.board, words) for ranked in result.top)
    assert list(result.required_paths) == words
    for word, path in result.required_paths.items():
        assert path in oracle.paths(result.board.rows, word, "ruzzle")


def test_the_layout_of_words_that_fill_the_board_is_searched():
    english, words = load_lexicon("english"), ("planet", "star", "moon", "orbit", "comet")
    values = [search(english, words, 12_000, seed).value for seed in range(4)]
    assert mean(values) >= 740  # the best known is 863; climbs that keep their first layout stay far below


@pytest.mark.parametrize("strategy", ["anneal", "random"])
def test_many_words_that_share_their_tiles_are_laid(strategy):
    english = load_lexicon("english")
    on_one_board = [word.text for word in find_words(parse_board("mils/hare/konu/dytc"), english)]
    words = random.Random(1).sample([word for word in on_one_board if len(word) > 4], 12)
    assert holds(search(english, words, 10, strategy=strategy).board, words)


def test_paths_are_by_the_spelling_given_and_qu_is_one_tile():
    lexicon = oracle.lexicon_of(["quiet", "cafe"])
    result = search(lexicon, ["Quit", "café", "CAFE", " "], 10, rules=Rules(game="boggle"))
    spelled = {word: "".join(result.board[at] for at in path) for word, path in result.required_paths.items()}
    assert spelled == {"Quit": "qit", "café": "cafe"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"constraints": Constraints(required=("iki",), excluded="i")}, "need İ,"),
        ({"constraints": Constraints(required=("iki", "kış")), "size": (2, 2)}, "İKİ, KIŞ need 5"),
    ],
)
def test_errors_have_turkish_capitals(options, message):
    with pytest.raises(BoardError, match=message):
        Optimizer(build_lexicon("tr", {"iki": UNRATED, "kış": UNRATED}, language="tr"), **options)


@pytest.mark.parametrize(
    "options", [{"start": Board(("ki", "kk"))}, {"constraints": Constraints(locked={(0, 0): "i"})}]
)
def test_a_foreign_letter_has_its_turkish_capital(options):
    with pytest.raises(BoardError, match=r"the letter '?İ"):
        Optimizer(build_lexicon("tr", {"kış": UNRATED}, language="tr"), **options)


def test_words_that_fit_no_board_are_given_up(monkeypatch):
    """They fill the board, so A is on one tile, which cannot touch nine others."""
    monkeypatch.setattr(Optimizer, "_repairs", 1)
    with pytest.raises(BoardError, match="found no way to lay"):
        search(load_lexicon("english"), ["klmnop", *(f"a{letter}" for letter in "bcdefghij")], 1)
