"""Boggle on 6x6 pays 2 a letter from nine letters, and what was scored otherwise stays apart."""

import json
from dataclasses import replace

import pytest

from engine.jobs import Limits
from engine.ruzzle import (
    DICE,
    Board,
    BoardProblem,
    Constraints,
    Prover,
    Rules,
    find_words,
    merge_journals,
    score_boards,
)
from engine.ruzzle.optimize.leaderboard import Leaderboard
from engine.ruzzle.optimize.optimizer import RankedBoard
from engine.ruzzle.practice.history import History
from engine.ruzzle.proof.ranking import SavedProof
from engine.store import Store
from tests.engine.ruzzle.oracle import lexicon_of
from tests.engine.ruzzle.practice.rounds import played

WORDS = ["abcdefg", "abcdefgh", "abcdefghi", "abcdefghij"]
LEXICON = lexicon_of(WORDS)
BOGGLE = Rules(game="boggle")
ORDINARY = replace(BOGGLE, super_big=False)
SIX = Board(("abcdef", "aajihg", *["aaaaaa"] * 4))
PAIRED = Board(("(ab)cdefg", "aaajih", *["aaaaaa"] * 4))
FIVE = Board(("abcde", "jihgf", *["aaaaa"] * 3))
POINTS = {SIX: [20, 18, 11, 5], FIVE: [11, 11, 11, 5], PAIRED: [20, 18, 11, 5]}


@pytest.fixture
def store():
    yield (store := Store())
    store.close()


def problem(rules, **options):
    return BoardProblem(LEXICON, rules=rules, size=(6, 6), objective="points", **options)


def test_every_scorer_goes_by_the_boards_size(cli, tmp_path):
    for board, points in POINTS.items():
        assert [word.points for word in find_words(board, LEXICON, rules=BOGGLE)] == points
    totals = list(map(sum, POINTS.values()))
    assert score_boards(POINTS, LEXICON, rules=BOGGLE, objective="points") == totals
    (words := tmp_path / "words.txt").write_text("\n".join(WORDS))
    (boards := tmp_path / "boards.txt").write_text(f"{SIX}\n" * 300 + f"{FIVE}\n" * 300)
    options = "--dict", words, "--rules", "boggle", "--objective", "points", "--json"
    lines = cli("ruzzle", "score", boards, *options)[1].splitlines()
    assert [json.loads(line)["value"] for line in lines] == [totals[0]] * 300 + [totals[1]] * 300


def test_only_one_set_of_dice_has_the_table():
    nine = {name: dice.rules().length_points(9) for name, dice in DICE.items()}
    assert nine == {"classic": 11, "new": 11, "big": 11, "super-big": 18}


def test_boards_ranked_by_the_ordinary_table_stay_apart(store):
    Leaderboard(store, problem(ORDINARY)).add([RankedBoard(SIX, 38, 1)])
    assert store.read("SELECT rules FROM top_boards") == [("boggle 3" + " 0" * 10,)]
    assert Leaderboard(store, problem(BOGGLE)).read() == ()


def test_a_proof_saved_for_the_ordinary_table_is_no_answer(store):
    short = Board(("abcdef", "aaaahg", *["aaaaaa"] * 4))  # worth the same by both
    old = SavedProof(store, problem(ORDINARY))
    store.set_setting(old._old_name, {"value": 16, "boards": [str(short)], "more_boards": False})
    assert (old.read().value, SavedProof(store, problem(BOGGLE)).read()) == (16, None)


@pytest.mark.parametrize(("rules", "value"), [(BOGGLE, 54), (ORDINARY, 38)])
def test_a_journal_is_read_by_its_own_table(rules, value):
    locked = {divmod(cell, 6): tile for cell, tile in enumerate(SIX.letters) if cell != 8}
    asked = problem(rules, constraints=Constraints(locked=locked))
    prover = Prover(asked, limits=Limits(threads=1, seed=1))
    assert prover.run().value == merge_journals([prover.journal], LEXICON).value == value


def test_older_rounds_keep_their_scores_in_a_category_of_their_own(store):
    history = History(store)
    for board in (SIX, FIVE):
        history.add(played(WORDS[2], lexicon=LEXICON, board=board, rules=ORDINARY))
    store.write(("UPDATE rounds SET rules = json_remove(rules, '$.super_big')", ()))
    for board in (SIX, FIVE):
        history.add(played(WORDS[2], lexicon=LEXICON, board=board, rules=BOGGLE))
    old_six, old_five, six, five = rounds = history.rounds()
    assert [each.score for each in rounds] == [11, 11, 18, 11]
    assert (old_six.category == six.category, old_five.category == five.category) == (False, True)
