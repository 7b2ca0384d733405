import random
from datetime import date, datetime

import pytest
from hypothesis import given, settings, strategies as st

from engine.ruzzle import DICE, LANGUAGES, Board, Bonus, Round, Rules, deal_round, load_lexicon
from engine.ruzzle.meanings import clue
from engine.ruzzle.meanings.definition import Definition
from engine.ruzzle.meanings.lookup import Meaning
from engine.ruzzle.practice.daily import deal_daily
from engine.ruzzle.practice.dealing import bonus_to_play
from engine.ruzzle.practice.leitner import missed_cards
from engine.ruzzle.practice.puzzle import Puzzle
from engine.ruzzle.practice.record import Deal, Origin, RoundRecord
from engine.ruzzle.practice.saved_puzzles import SavedPuzzles
from engine.ruzzle.words.lexicon import UNRATED, build_lexicon
from engine.store import Store
from tests.engine.ruzzle import oracle
from tests.engine.ruzzle.practice.rounds import BOARD, FEW

SIZES = {"cat": 10, "cats": 20, "sit": 10, "its": 70, "at": 70}
RATED = build_lexicon("rated", SIZES)


def test_the_common_words_solve_it_and_the_rest_are_a_bonus():
    puzzle = Puzzle(BOARD, RATED)
    for word in ("its", "cat", "cats"):
        puzzle.attempt(word)
    assert (puzzle.left_by_length(), puzzle.targets_found, puzzle.over) == ({3: 1, 4: 0}, 2, False)
    puzzle.attempt("sit")
    assert puzzle.over and [word.text for word in puzzle.missed()] == ["at"]


def test_a_hinted_word_earns_no_best_and_is_drilled():
    puzzle = Puzzle(BOARD, RATED)
    own = [puzzle.attempt(word).word for word in ("cat", "sit")]
    puzzle.take_hint()
    puzzle.attempt("cats")
    record = RoundRecord.of(
        puzzle, Deal(board=BOARD, bonus={}), source="", replay=False, ended=datetime.now()
    )
    assert puzzle.complete and (record.found, record.missed) == (("cat", "sit"), ("cats",))
    assert record.score == sum(word.points for word in own) < puzzle.score
    assert [card.word for card in missed_cards([record])] == ["cats"]


def test_with_no_ratings_the_shorter_words_lead():
    board = Board(("trsn", "ohei", "cinv", "eade"))
    words = [word.text for word in Round(board, load_lexicon("english")).words]
    puzzle = Puzzle(board, build_lexicon("plain", dict.fromkeys(words, UNRATED)))
    assert {word.text for word in puzzle.targets} == {word for word in words if len(word) <= 3}
    assert [len(word.text) for word in puzzle.missed()] == sorted(map(len, words))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text("aaqut.", min_size=9, max_size=9),
    st.lists(st.text("aqut", min_size=3, max_size=4), min_size=1, max_size=12),
    st.sampled_from(["ruzzle", "boggle"]),
)
def test_a_tile_is_spent_just_when_no_path_of_a_word_left_takes_it(letters, words, game):
    board = Board.from_letters(letters, columns=3)
    puzzle = Puzzle(board, oracle.lexicon_of(words), rules=Rules(game=game))
    tiles = {divmod(cell, 3) for cell, tile in enumerate(letters) if tile != "."}
    while left := [word.text for word in puzzle.left]:
        used = {square for word in left for path in oracle.paths(board.rows, word, game) for square in path}
        assert puzzle.spent_tiles() == tiles - used
        puzzle.attempt(left[0])


def test_endless_paths_dim_no_tile_that_is_needed():
    assert Puzzle(Board(("aaaaa",) * 4 + ("aaaab",)), oracle.lexicon_of(["a" * 12])).spent_tiles() == {(4, 4)}


@pytest.mark.parametrize(
    ("word", "steps"),
    [("at", "a a? at? at?"), ("cats", "c ca ca? cat? cats?"), ("planters", "p pl plan plan? plant?")],
)
def test_hints_come_in_steps(word, steps):
    puzzle, told = Puzzle(Board((word,)), oracle.lexicon_of([word])), []
    for _ in steps.split():
        puzzle.take_hint()
        told.append(puzzle.spell(puzzle.hint.path) + "?" * puzzle.hint.with_meaning)
    assert told == steps.split()
    puzzle.attempt(word)
    assert puzzle.hint is None


def test_a_clue_gives_away_no_form_of_its_word(monkeypatch):
    senses = ("Run", 'a running, or to run; "she ran"')
    monkeypatch.setattr(clue, "look_up", lambda *_, **__: Meaning((Definition("run", "", senses),), "", ()))
    assert clue.clue_for("ran", "en") == "a ___, or to ___"


def test_a_puzzle_is_kept_for_its_own_list_alone_and_two_copies_lose_no_word():
    deal = Deal(board=BOARD, bonus={(0, 0): Bonus.TW}, origin=Origin.DAILY, day=date(2027, 1, 1))
    for word in ("cat", "sit"):
        puzzle = Puzzle(BOARD, RATED)
        puzzle.attempt(word)
        puzzle.take_hint()
        SavedPuzzles(Store(), RATED).keep(puzzle, deal)
    (saved,) = SavedPuzzles(Store(), RATED).waiting()
    assert (saved.deal, saved.deal.day, saved.found, saved.hints) == (
        deal,
        deal.day,
        ("cat", "sit"),
        {"cat": 1},
    )
    assert not SavedPuzzles(Store(), RATED.edited(["dog"])).waiting()


def test_format_1_opens_and_a_damaged_entry_is_passed_over():
    entry = {"board": "cat/.(th)s", "bonus": [[0, 1, "DL"]], "origin": "dealt", "difficulty": "plain"}
    entry |= {"dice": "", "drilled": "", "day": None, "rules": {"game": "ruzzle", "min_length": 3}}
    entry |= {"found": "cat", "hints": {"cats": 2}, "elapsed": 9.5, "left": 1, "saved": 1.0}
    damaged = {name: entry | {name: [7]} for name in entry.keys() - {"dice"}}
    Store().set_setting(f"ruzzle.puzzles.v1.en.{FEW.fingerprint}", damaged | {"sound": entry, "odd": 3})
    (saved,) = SavedPuzzles(Store(), FEW).waiting()
    puzzle = Puzzle(saved.deal.board, FEW, rules=saved.rules, bonus=saved.deal.bonus)
    puzzle.restore(saved.found, saved.hints, saved.elapsed)
    assert (puzzle.spell(puzzle.hint.path), puzzle.score, puzzle.elapsed) == ("ca", 7, 9.5)


def test_the_daily_board_never_changes_and_needs_no_random(monkeypatch):
    monkeypatch.delattr(random, "Random")
    deal = deal_daily(load_lexicon("english-game"), date(2027, 1, 1))
    assert str(deal.board) == "etns/riis/dksi/icbe"
    assert deal.bonus == {(1, 1): "DL", (1, 2): "DL", (1, 3): "TL", (2, 2): "DW", (2, 3): "TW"}


def test_the_daily_board_follows_the_day_but_not_ratings_or_order():
    unrated = build_lexicon("other", dict.fromkeys(sorted(SIZES), UNRATED))
    first, second = date(2027, 5, 1), date(2027, 5, 2)
    assert deal_daily(RATED, first) == deal_daily(unrated, first) != deal_daily(RATED, second)


def test_a_plain_roll_is_the_first_and_only_one():
    for seed in range(5):
        roll = DICE["new"].roll(random.Random(seed).getrandbits(64))
        assert deal_round(FEW, dice="new", difficulty="plain", seed=seed)[0] == roll


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_round_has_bonus_tiles_whenever_it_has_points(language):
    lexicon, rules = build_lexicon("few", SIZES, language=language), Rules(language=language)
    board, dealt = deal_round(lexicon, difficulty="plain", seed=1)
    for bonus in (dealt, bonus_to_play(board, rules, {})):
        assert bool(bonus) == Round(board, lexicon).has_points
    assert bonus_to_play(board, rules, {(0, 0): Bonus.TW}) == {(0, 0): Bonus.TW}
