"""The objective that counts only common words."""

from itertools import product

import pytest
from hypothesis import given, strategies as st

from engine.errors import PuzzleError
from engine.jobs import Limits
from engine.ruzzle import (
    Board,
    BoardProblem,
    Leaderboard,
    Optimizer,
    Prover,
    RankedBoard,
    Rules,
    RulesError,
    find_words,
    load_lexicon,
    parse_board,
    score_boards,
)
from engine.ruzzle.proof.ranking import ProvenBest, SavedProof
from engine.ruzzle.words.lexicon import UNRATED, build_lexicon
from engine.store import Store
from tests.engine.ruzzle import oracle

SIZES = {
    "at": 10,
    "sat": 35,
    "sass": 20,
    "tat": 36,
    "eat": 50,
    "tea": 80,
    "ate": UNRATED,
    "eta": 70,
    "quat": 10,
}
COMMON = ["at", "sat", "sass", "quat"]
RATED = build_lexicon("rated", SIZES)
RERATED = build_lexicon("rerated", SIZES | {"sass": 50, "tat": 10})
LIMITS = Limits(threads=1, seed=1)


@given(st.text("aestqu", min_size=6, max_size=6), st.sampled_from(["ruzzle", "boggle"]))
def test_a_board_is_worth_its_common_words(letters, game):
    board, rules = Board.from_letters(letters, columns=3), Rules(game=game)
    expected = oracle.solve(board.rows, COMMON, game, rules.shortest)
    assert score_boards([board], RATED, rules=rules, objective="common") == [len(expected)]


@pytest.mark.parametrize("text", ["seropitslaneserg", "(th)es/ar./(in)gt"])
def test_it_agrees_with_the_word_list(text):
    board, english = parse_board(text), load_lexicon("english")
    common = [word for word in find_words(board, english) if word.common]
    assert (
        score_boards([board], english, objective="common") == [len(common)] != score_boards([board], english)
    )


def test_the_search_and_the_proof_find_what_brute_force_finds():
    boards = [Board.from_letters("".join(tiles), columns=2) for tiles in product(RATED.alphabet, repeat=4)]
    values = {board: len(oracle.solve(board.rows, COMMON)) for board in boards}
    best = max(values.values())
    question = {"size": (2, 2), "objective": "common"}
    proof = Prover(RATED, limits=LIMITS, **question).run()
    assert (proof.proven, proof.value) == (True, best)
    assert set(proof.boards) == {board.canonical() for board in boards if values[board] == best}
    found = Optimizer(RATED, limits=Limits(threads=1, seed=1, work=2000), **question).run()
    assert found.value == values[found.board] == best


def test_other_ratings_of_the_same_words_share_nothing(tmp_path):
    def problem(lexicon, objective="common"):
        return BoardProblem(lexicon, size=(2, 2), objective=objective)

    assert problem(RATED, "words") == problem(RERATED, "words")
    assert problem(RATED) == problem(build_lexicon("as common", SIZES | {"at": 20, "tea": 40}))
    store, board = Store(), Board(("as", "ts"))
    Leaderboard(store, problem(RATED)).add([RankedBoard(board, 2, 1)])
    SavedProof(store, problem(RATED)).write(ProvenBest(2, (board,), False))
    for lexicon, kept in ((RATED, True), (RERATED, False)):
        assert bool(Leaderboard(store, problem(lexicon)).read()) is kept
        assert bool(SavedProof(store, problem(lexicon)).read()) is kept
    Prover(problem(RATED), journal=tmp_path / "journal", limits=LIMITS).run()
    with pytest.raises(PuzzleError, match="another set of common words"):
        Prover(problem(RERATED), journal=tmp_path / "journal", limits=LIMITS).run()


@pytest.mark.parametrize(
    ("size", "cause"), [(UNRATED, "does not say which"), (50, "rates no word as common")]
)
def test_a_list_without_common_words_is_refused(size, cause):
    lexicon = build_lexicon("mine", {"at": size})
    for job in (Optimizer, Prover):
        with pytest.raises(RulesError, match=f"mine {cause}"):
            job(lexicon, objective="common")
    with pytest.raises(RulesError, match=cause):
        score_boards([Board(("at", "at"))], lexicon, objective="common")
