import random
from collections import Counter

import pytest

from engine.ruzzle import (
    DICE,
    Board,
    BoardError,
    Bonus,
    Constraints,
    Optimizer,
    Prover,
    Race,
    Round,
    Rules,
    RulesError,
    Verdict,
    deal_board,
    deal_round,
    explain_board,
    find_words,
    finder,
    parse_board,
    parse_locks,
    score_boards,
)
from tests.engine.ruzzle import oracle

BOGGLE = Rules(game="boggle")
FEW = oracle.lexicon_of(["the", "then", "hen", "ten", "net", "cohesive"])


@pytest.mark.parametrize("seed", range(24))
def test_the_finder_and_the_scorer_agree_with_the_oracle(seed, monkeypatch):
    if seed % 3 == 0:
        monkeypatch.setattr(finder, "_WALK_STEPS", 0)
    chance, game = random.Random(seed), "ruzzle" if seed % 2 else "boggle"
    tiles = ["t", "h", "u", "q", "th", "hu", "tt", "tq", "qh", "."]
    rows = [chance.choices(tiles, k=4) for _ in range(3)]
    board = Board(tuple("".join(f"({tile})" if tile[1:] else tile for tile in row) for row in rows))
    words = {"".join(chance.choices("tthhuq", k=chance.randint(2, 6))) for _ in range(200)}
    lexicon, rules = oracle.lexicon_of(words), Rules(game=game)
    bonus = {divmod(chance.randrange(12), 4): mark for mark in Bonus} if game == "ruzzle" else {}
    found = {word.text: word.points for word in find_words(board, lexicon, rules=rules, bonus=bonus)}
    assert found == oracle.solve(rows, words, game, rules.shortest, bonus) != {}
    plain = oracle.solve(rows, words, game, rules.shortest)
    boards = [board, parse_board("../.."), Board(board.rows, bonus=bonus)]
    assert score_boards(boards, lexicon, rules=rules) == [len(plain), 0, len(plain)]
    points = score_boards(boards, lexicon, rules=rules, objective="points")
    assert points == [sum(plain.values()), 0, sum(found.values())]


def test_a_board_keeps_the_bonuses_that_were_written_with_it():
    board = parse_board("t2rsn1o3h4eic3inve2ade")
    assert find_words(board, FEW)[0].points == Round(board, FEW).words[0].points == 224
    assert find_words(board, FEW, bonus={})[0].points == 37
    assert find_words(board, FEW, rules=BOGGLE)[0].points == 11


def test_a_round_takes_a_two_letter_tile_whole_and_crosses_no_block():
    played = Round(parse_board("(th)en/.../ent"), FEW, rules=BOGGLE)
    assert played.attempt("then").word.path == ((0, 0), (0, 1), (0, 2))
    for text in ("hen", "ten", "net", "e.e"):
        assert played.attempt(text).verdict is Verdict.NOT_ON_BOARD
    assert played.trace("net") == ((0, 2), (0, 1), (0, 0))  # lit while the H is still to come
    assert played.trace("e.") == ()
    assert Round(parse_board("(th)a/tc"), FEW).attempt("cat").verdict is Verdict.NOT_IN_LIST


def test_the_best_change_leaves_a_block_alone():
    insight = explain_board(parse_board(".(th)/ex"), FEW)
    assert (insight.value, insight.uses) == (1, ((0, 1), (1, 0)))
    assert (str(insight.best_change.board), insight.best_change.square) == (".(th)/en", (1, 1))


@pytest.mark.parametrize(("text", "what"), [("(th)e/ne", "two-letter tile Th")])
def test_searches_and_proofs_say_what_they_cannot_take(text, what):
    board = parse_board(text)
    for attempt in (
        lambda: Optimizer(FEW, start=board),
        lambda: Race(FEW, start=board),
        lambda: Prover(FEW, size=(2, 2), constraints=Constraints(locked={(0, 0): board[0, 0]})).run(),
        lambda: parse_locks(text),
    ):
        with pytest.raises(BoardError, match=what):
            attempt()


def test_each_set_has_six_faces_for_each_cell():
    for dice in DICE.values():
        assert list(map(len, dice.faces)) == [6] * dice.size[0] * dice.size[1]
    assert [dice.rules().shortest for dice in DICE.values()] == [3, 3, 4, 4]
    assert DICE["big"].rules(Rules(min_length=5)).shortest == 5


def test_a_roll_uses_each_die_once_and_puts_it_anywhere():
    boards = [deal_board(FEW, dice="new", seed=seed).letters for seed in range(1200)]
    # The later dice have F and K on one die only, and 11 E's among their 96 faces.
    assert max(board.count("f") + board.count("k") for board in boards) == 1
    assert Counter("".join(boards))["e"] / len(boards) == pytest.approx(11 / 6, rel=0.05)
    assert {board.find("k") for board in boards} == set(range(-1, 16))


def test_dice_set_the_size_and_the_rules_of_a_round():
    board, bonus = deal_round(FEW, dice="super-big", seed=1)
    assert (board.size, bonus) == ((6, 6), {})
    assert deal_round(FEW, dice="super-big", seed=1)[0] == board
    with pytest.raises(RulesError, match="choose from classic"):
        deal_round(FEW, dice="loaded")
    with pytest.raises(RulesError, match="A to Z"):
        deal_round(oracle.lexicon_of(["да"]), dice="new")
