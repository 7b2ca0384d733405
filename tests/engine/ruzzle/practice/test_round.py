import pytest
from hypothesis import given, settings, strategies as st

from engine.ruzzle import Board, Round, Rules, Verdict, deal_round, load_lexicon, parse_bonus
from tests.engine.ruzzle import oracle

BOARD = Board(("cat", "xxs", "qit"))
WORDS = oracle.lexicon_of(["cat", "cats", "at", "sit", "quit", "dog"])


def test_each_try_gets_its_verdict():
    played = Round(BOARD, WORDS)
    verdicts = [played.attempt(text).verdict for text in (" CÁT ", "cat", "c", "dog", "tac", "c[t")]
    assert verdicts == [
        "found",
        "already found",
        "too short",
        "not on the board",
        "not in the list",
        "not on the board",
    ]
    assert played.score == 6


@pytest.mark.parametrize(("game", "seconds"), [("ruzzle", 120), ("boggle", 180)])
def test_the_clock_runs_only_in_play(game, seconds):
    now = [0]
    played = Round(BOARD, WORDS, rules=Rules(game=game), clock=lambda: now[0])
    for step, wait in ((played.pause, 500), (played.start, 10), (played.pause, 500), (played.start, 5)):
        step()
        now[0] += wait
    assert (played.remaining, played.over) == (seconds - 15, False)
    now[0] += seconds - 15
    assert (played.attempt("cat").verdict, played.found) == (Verdict.TOO_LATE, [])


def test_qu_lights_from_its_first_letter_but_counts_as_two():
    played = Round(BOARD, WORDS, rules=Rules(game="boggle"))
    assert played.trace("q") == played.trace("qu") == ((2, 0),)
    assert [played.attempt(text).verdict for text in ("quit", "tiq")] == ["found", "not on the board"]


def test_published_points_and_common_words_first():
    board = Board(("trsn", "ohei", "cinv", "eade"))
    played = Round(
        board, load_lexicon("english"), bonus=parse_bonus("TL - - DL/DW TW - -/DW - - -/TL - - -", board)
    )
    assert played.attempt("cohesive").word.points == 224
    order = [(not word.common, -word.points) for word in played.missed()]
    assert order == sorted(order) and len(order) == len(played.words) - 1
    assert {rare for rare, _ in order} == {False, True}


@pytest.mark.parametrize("game", ["ruzzle", "boggle"])
def test_dealt_boards_are_playable(game):
    english, rules = load_lexicon("english"), Rules(game=game)
    for seed in range(5):
        board, bonus = deal_round(english, rules=rules, seed=seed)
        assert len(Round(board, english, rules=rules, bonus=bonus).words) > 100
        assert len(bonus) == (5 if game == "ruzzle" else 0)


def test_tracing_gives_up_on_endless_paths():
    board = Board(("aaaaaaaa",) * 7 + ("baaaaaac",))
    assert Round(board, WORDS).trace("a" * 30 + "bc") == ()


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("aqut", min_size=6, max_size=6), st.text("aqut", min_size=3, max_size=5), st.booleans())
def test_on_the_board_agrees_with_the_oracle(letters, text, boggle):
    board, game = Board.from_letters(letters, columns=3), "boggle" if boggle else "ruzzle"
    played = Round(board, WORDS, rules=Rules(game=game))
    paths = list(oracle.paths(board.rows, text, game))
    assert played.attempt(text).verdict is (Verdict.NOT_IN_LIST if paths else Verdict.NOT_ON_BOARD)
    assert not paths or played.trace(text) in paths


def test_a_language_keeps_its_own_tiles_and_unknown_values_give_no_points(tmp_path):
    path = tmp_path / "palabras.txt"
    path.write_text("año\nano\nasó\n", encoding="utf-8")
    played = Round(Board(("añ", "so")), load_lexicon(str(path), language="es"), rules=Rules(language="es"))
    assert [played.attempt(text).verdict for text in ("ano", "AÑO")] == ["not on the board", "found"]
    assert ([word.spelling for word in played.missed()], played.has_points) == (["asó"], False)
